//! The symbol and colour of each actor.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gantry_engine::Name;

use super::canvas::{Rgb, Style, Symbol};
use super::gather::Item;
use super::kind::Kind;

/// For the commonest classes that are of no particular kind.
const CLASS_COLOURS: [Rgb; 6] = [
    [96, 190, 255],
    [240, 130, 230],
    [170, 230, 80],
    [150, 140, 255],
    [60, 220, 200],
    [235, 195, 140],
];

pub(super) struct Palette {
    classes: Vec<Name>,
}

impl Palette {
    pub(super) fn new<'a>(items: impl Iterator<Item = &'a Item>) -> Self {
        let mut counts = BTreeMap::<_, usize>::new();
        items
            .filter(|it| it.kind == Kind::Other)
            .for_each(|it| *counts.entry(&it.class).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| Reverse(*count));
        let commonest = counts.into_iter().take(CLASS_COLOURS.len());
        Self { classes: commonest.map(|(class, _)| class.clone()).collect() }
    }

    pub(super) fn style(&self, item: &Item) -> Style {
        self.entry(item).2
    }

    /// The name, style and count of each sort that is among the items.
    pub(super) fn legend<'a>(
        &self,
        items: impl Iterator<Item = &'a Item>,
    ) -> Vec<(&str, Style, usize)> {
        let mut rows = BTreeMap::new();
        for item in items {
            let (rank, name, style) = self.entry(item);
            rows.entry((item.kind, rank)).or_insert((name, style, 0)).2 += 1;
        }
        rows.into_values().collect()
    }

    fn entry(&self, item: &Item) -> (usize, &str, Style) {
        let rank = self.classes.iter().position(|class| *class == item.class);
        let (name, symbol, colour) = match (item.kind, rank) {
            (Kind::Start, _) => ("Player start", Symbol::Triangle, [74, 222, 128]),
            (Kind::Pawn, _) => ("Pawn", Symbol::Disc, [251, 113, 133]),
            (Kind::Other, Some(rank)) => {
                let class = self.classes[rank].as_str();
                (class.strip_suffix("_C").unwrap_or(class), Symbol::Diamond, CLASS_COLOURS[rank])
            }
            (Kind::Other, None) => ("Other classes", Symbol::Diamond, [225, 230, 240]),
            (Kind::Camera, _) => ("Camera", Symbol::Triangle, [200, 150, 255]),
            (Kind::Light, _) => ("Light", Symbol::Disc, [253, 224, 71]),
            (Kind::Sound, _) => ("Sound", Symbol::Ring, [45, 212, 191]),
            (Kind::Volume, _) => ("Volume", Symbol::Square, [251, 146, 60]),
            (Kind::Mesh, _) => ("Mesh", Symbol::Square, [180, 192, 208]),
            (Kind::Ambient, _) => ("Sky and settings", Symbol::Ring, [140, 146, 170]),
        };
        let rank = rank.filter(|_| item.kind == Kind::Other).unwrap_or(usize::MAX);
        (rank, name, Style { symbol, colour })
    }
}
