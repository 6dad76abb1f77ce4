//! Symbols for the actors that a footprint does not explain.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use gantry_engine::{Transform, Vector};

use super::canvas::{Canvas, Point, Style};
use super::chart::Placed;
use super::frame::Frame;
use super::kind::Kind;
use super::labels::Labels;

const ARROW: f32 = 18.0;
/// With more markers of one style than this, they shrink to dots.
const CROWD: usize = 1000;

pub(super) struct Marker {
    at: Point,
    kind: Kind,
    style: Style,
    is_dot: bool,
    facing: Option<Point>,
}

impl Marker {
    /// One for each style in each spot, with the most telling kinds last and so on top.
    pub(super) fn all(frame: &Frame, shown: &[Placed]) -> Vec<Self> {
        let (mut spots, mut counts, mut markers) =
            (HashSet::new(), HashMap::<_, usize>::new(), Vec::new());
        for placed in shown.iter().filter(|it| !it.has_footprint || it.is_marked_at_pivot()) {
            let (item, style, at) = (placed.item, placed.style, placed.spot(frame).at);
            if spots.insert((style, at.map(|it| (it / 2.0) as i32))) {
                *counts.entry(style).or_default() += 1;
                let facing = item.faces.then(|| facing(&item.at)).flatten();
                markers.push(Self { at, kind: item.kind, style, is_dot: false, facing });
            }
        }
        for marker in markers.iter_mut().filter(|marker| counts[&marker.style] > CROWD) {
            (marker.is_dot, marker.facing) = (true, None);
        }
        markers.sort_by_key(|marker| (!marker.is_dot, Reverse(marker.kind)));
        markers
    }

    pub(super) fn reserve(&self, labels: &mut Labels) {
        if !self.is_dot {
            labels.keep_clear(self.at, [2.0 * self.radius(); 2]);
        }
        if let Some(to) = self.facing {
            labels
                .keep_clear([0, 1].map(|axis| self.at[axis] + to[axis] * (ARROW - 4.0)), [8.0; 2]);
        }
    }

    pub(super) fn draw(&self, map: &mut Canvas) {
        if self.is_dot {
            return map.rectangle(self.at.map(|it| it - 1.0), [2.0; 2], self.style.colour, 0.4);
        }
        if let Some(to) = self.facing {
            map.arrow(self.at, to, ARROW, self.style.colour);
        }
        map.marker(self.at, self.style, self.radius());
    }

    fn radius(&self) -> f32 {
        if self.kind == Kind::Mesh { 3.5 } else { 4.5 }
    }
}

/// None for what points nearly straight up or down.
fn facing(at: &Transform) -> Option<Point> {
    let turn = Transform { rotation: at.rotation, ..Transform::default() }.placer();
    let Vector { x, y, .. } = turn(Vector { x: 1.0, y: 0.0, z: 0.0 });
    let length = x.hypot(y);
    (length > 0.2).then(|| [(x / length) as f32, (y / length) as f32])
}
