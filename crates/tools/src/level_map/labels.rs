//! Puts labels where they cover neither each other nor a marker.

use super::canvas::{Canvas, GROUND, LINE_HEIGHT, Point, Rgb, can_write, text_width};
use super::gather::Item;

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

    pub(super) fn keep_clear(&mut self, [x, y]: Point, radius: f32) {
        self.take([x - radius, y - radius], [2.0 * radius; 2]);
    }

    /// The label goes on `at` if it fits in `room` there, else beside it, else nowhere.
    pub(super) fn place(&mut self, item: &Item, at: Point, room: Point, colour: Rgb) {
        let text = text_of(item);
        let size = [text_width(&text) + 6.0, LINE_HEIGHT + 1.0];
        let fits = size[0] < room[0] && size[1] < room[1];
        let around = REACHES.into_iter().flat_map(|reach| DIRECTIONS.map(|to| (reach, to)));
        for (reach, to) in fits.then_some((0.0, [0.0; 2])).into_iter().chain(around) {
            let near = [0, 1].map(|axis| at[axis] + to[axis] * reach);
            let corner =
                [0, 1].map(|axis| near[axis] + (to[axis].round() - 1.0) * size[axis] / 2.0);
            if self.is_free(corner, size) {
                self.take(corner, size);
                let leader =
                    (reach > REACHES[0] || reach > 0.0 && room != [0.0; 2]).then_some((at, near));
                self.placed.push(Label { text, colour, corner, size, leader });
                return;
            }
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

/// A label that the font cannot write gives way to the actor's name. A long one loses its middle,
/// since labels mostly differ in their ends.
fn text_of(item: &Item) -> String {
    let text = if can_write(&item.label) { item.label.as_str() } else { item.name.as_str() };
    let chars: Vec<_> = text.chars().collect();
    match chars.len() {
        ..=MAX_CHARS => text.to_owned(),
        len => chars[..MAX_CHARS - 11].iter().chain(&['…']).chain(&chars[len - 10..]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use gantry_engine::{Object, Transform};

    use super::*;
    use crate::level_map::kind::Kind;

    fn item(label: &str) -> Item {
        let (name, label, at) = ("Actor_7".into(), label.to_owned(), Transform::default());
        Item { name, label, class: Object(0), kind: Kind::Other, faces: false, at, solids: vec![] }
    }

    #[test]
    fn a_crowd_gets_labels_that_stay_apart_and_inside() {
        let mut labels = Labels::new([300, 200]);
        for n in 0..200 {
            let at = [(n * 37 % 300) as f32, (n * 11 % 200) as f32];
            labels.place(&item(&format!("Crate{n}")), at, [0.0; 2], GROUND);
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
