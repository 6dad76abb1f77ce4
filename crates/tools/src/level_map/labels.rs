//! Puts labels where they cover neither each other nor a marker.

use super::canvas::{Canvas, GROUND, LINE_HEIGHT, Point, Rgb, can_write, shorten, text_width};
use super::gather::Item;
use super::kind::Kind;

const MAX_CHARS: usize = 32;
/// The side of a square of pixels that is taken or free as one.
const CELL: f32 = 3.0;
/// How far from its actor a label may stand. Beyond the first, a line joins them.
const REACHES: [f32; 5] = [8.0, 20.0, 34.0, 50.0, 68.0];
const DIRECTIONS: [Point; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, 1.0],
    [0.0, -1.0],
    [0.7, -0.7],
    [0.7, 0.7],
    [-0.7, -0.7],
    [-0.7, 0.7],
];

/// The middle of a footprint, then its corners.
const INSIDE: [Point; 5] = [[0.0, 0.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
/// Labels keep off a footprint of fewer pixels across.
pub(super) const SMALL: f32 = 64.0;

/// Where an actor is on the map, and the size of its footprint around there.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) at: Point,
    pub(super) room: Point,
}

pub(super) struct Labels {
    taken: Vec<bool>,
    cells: [usize; 2],
    placed: Vec<Label>,
}

struct Label {
    text: String,
    colour: Rgb,
    corner: Point,
    size: Point,
    leader: Option<(Point, Point)>,
}

impl Labels {
    pub(super) fn new(size: [u32; 2]) -> Self {
        let cells = size.map(|side| (side as f32 / CELL) as usize);
        Self { taken: vec![false; cells[0] * cells[1]], cells, placed: Vec::new() }
    }

    pub(super) fn count(&self) -> usize {
        self.placed.len()
    }

    pub(super) fn keep_clear(&mut self, centre: Point, size: Point) {
        self.take([0, 1].map(|axis| centre[axis] - size[axis] / 2.0), size);
    }

    /// Takes the first free place: inside the footprint, beside the actor or, if it `may_stray`,
    /// farther off.
    pub(super) fn place(&mut self, item: &Item, spot: Spot, colour: Rgb, may_stray: bool) {
        let (Spot { at, room }, text) = (spot, text_of(item));
        let size = [text_width(&text) + 6.0, LINE_HEIGHT + 1.0];
        let slack = [0, 1].map(|axis| (room[axis] - size[axis]) / 2.0 - CELL);
        // A volume's middle belongs to what it holds.
        let inside = INSIDE.iter().skip(usize::from(item.kind == Kind::Volume));
        let inside = inside.filter(|_| slack.iter().all(|it| *it >= 0.0)).map(|to| {
            ([0, 1].map(|axis| at[axis] + to[axis] * slack[axis] - size[axis] / 2.0), None)
        });
        let reaches = &REACHES[..if may_stray { REACHES.len() } else { 1 }];
        let around = reaches.iter().flat_map(|reach| DIRECTIONS.map(|to| (*reach, to)));
        let around = around.map(|(reach, to)| {
            let half = |axis: usize| if room[axis] < SMALL { room[axis] / 2.0 } else { 0.0 };
            let near = [0, 1].map(|axis| at[axis] + to[axis] * (reach + half(axis)));
            let corner =
                [0, 1].map(|axis| near[axis] + (to[axis].round() - 1.0) * size[axis] / 2.0);
            (corner, (reach > REACHES[0]).then_some((at, near)))
        });
        if let Some((corner, leader)) = inside.chain(around).find(|it| self.is_free(it.0, size)) {
            self.take(corner, size);
            self.placed.push(Label { text, colour, corner, size, leader });
        }
    }

    pub(super) fn draw_leaders(&self, canvas: &mut Canvas) {
        for label in &self.placed {
            label.leader.inspect(|(from, to)| canvas.line(*from, *to, label.colour, 0.35));
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        for Label { text, colour, corner, size, .. } in &self.placed {
            canvas.rectangle(*corner, *size, GROUND, 0.72);
            canvas.text([corner[0] + 3.0, corner[1]], text, *colour);
        }
    }

    fn is_free(&self, corner: Point, size: Point) -> bool {
        let is_inside = |axis: usize| {
            corner[axis] >= 0.0 && corner[axis] + size[axis] < self.cells[axis] as f32 * CELL
        };
        is_inside(0)
            && is_inside(1)
            && self.rows(corner, size).all(|row| !self.taken[row].contains(&true))
    }

    fn take(&mut self, corner: Point, size: Point) {
        self.rows(corner, size).for_each(|row| self.taken[row].fill(true));
    }

    fn rows(
        &self,
        corner: Point,
        size: Point,
    ) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let [columns, rows] = [0, 1].map(|axis| {
            let cell = |pixel: f32| (pixel as usize).min(self.cells[axis]);
            cell(corner[axis] / CELL)..cell(((corner[axis] + size[axis]) / CELL).ceil())
        });
        let width = self.cells[0];
        rows.map(move |row| row * width + columns.start..row * width + columns.end)
    }
}

/// A label that the font cannot write gives way to the actor's name.
pub(super) fn text_of(item: &Item) -> String {
    shorten(if can_write(&item.label) { &item.label } else { &item.name }, MAX_CHARS)
}

#[cfg(test)]
mod tests {
    use gantry_engine::Transform;

    use super::*;

    fn item(label: &str) -> Item {
        let (name, label, at) = ("Actor_7".into(), label.to_owned(), Transform::default());
        Item {
            name,
            label,
            class: "Actor".into(),
            kind: Kind::Other,
            faces: false,
            at,
            solids: vec![],
        }
    }

    #[test]
    fn a_crowd_gets_labels_that_stay_apart_and_inside() {
        let mut labels = Labels::new([300, 200]);
        for n in 0..200 {
            let at = [(n * 37 % 300) as f32, (n * 11 % 200) as f32];
            labels.place(&item(&format!("Crate{n}")), Spot { at, room: [0.0; 2] }, GROUND, true);
        }
        assert!((20..200).contains(&labels.count()));
        let end = |label: &Label, axis: usize| label.corner[axis] + label.size[axis];
        for (index, a) in labels.placed.iter().enumerate() {
            assert!(
                a.corner.iter().all(|it| *it >= 0.0) && end(a, 0) <= 300.0 && end(a, 1) <= 200.0
            );
            for b in &labels.placed[..index] {
                assert!(
                    (0..2).any(
                        |axis| end(a, axis) <= b.corner[axis] || end(b, axis) <= a.corner[axis]
                    )
                );
            }
        }
    }

    #[test]
    fn labels_are_shortened_or_give_way_to_names() {
        assert_eq!(text_of(&item("Дверь é")), "Дверь é");
        assert_eq!(text_of(&item("立方体 🧊")), "Actor_7");
        let long = text_of(&item(&format!("{}_42", "é".repeat(100))));
        assert_eq!((long.chars().count(), long.ends_with("_42")), (MAX_CHARS, true));
    }
}
