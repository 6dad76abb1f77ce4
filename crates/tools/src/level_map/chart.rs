//! Draws the map: footprints, grid, markers and labels.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use gantry_engine::{Transform, Vector};

use super::canvas::{Canvas, GROUND, Point, Rgb, mix, polygon};
use super::frame::{Area, Frame};
use super::gather::{Item, Solid};
use super::kind::Kind;
use super::labels::Labels;
use super::outline::clip;
use super::surround::{self, AXES, Legend, ORIGIN};
use super::{LevelMap, Survey};
use crate::function::Picture;

const LOW: Rgb = [44, 54, 72];
const HIGH: Rgb = [150, 168, 194];
/// A footprint of fewer pixels across shows as a marker.
const MIN_FOOTPRINT: f64 = 4.0;
/// These three bound the work, whatever the level holds. The largest footprints are drawn, and
/// filled until they have covered the map so many times.
const MAX_FOOTPRINTS: usize = 20_000;
const MAX_OVERDRAW: f64 = 40.0;
const MAX_LABELS_TRIED: usize = 3000;
/// With more markers than this, they shrink to dots.
const CROWD: usize = 1500;
const OUTSIDE_EXAMPLES: usize = 5;

struct Placed<'a> {
    item: &'a Item,
    /// Its footprints or, with none, its pivot.
    area: Area,
    has_footprint: bool,
}

struct Footprint<'a> {
    owner: usize,
    solid: &'a Solid,
    /// How many pixels of the map its box covers.
    pixels: f64,
    top: f64,
}

pub(super) fn draw(survey: &Survey) -> LevelMap {
    let placed: Vec<_> = survey.items.iter().map(Placed::new).collect();
    let frame = Frame::new(survey.region.unwrap_or_else(|| framing(&placed)), survey.size);
    let (mut shown, outside): (Vec<_>, Vec<_>) =
        placed.into_iter().partition(|it| it.area.meets(frame.area));
    let (mut map, mut labels) = (Canvas::new(frame.size, GROUND), Labels::new(frame.size));
    let heights = draw_footprints(&mut map, &frame, &mut shown);
    draw_grid(&mut map, &frame);
    let markers = markers(&frame, &shown);
    markers.iter().for_each(|marker| marker.reserve(&mut labels));
    place_labels(&mut labels, &frame, &shown, survey.max_labels);
    labels.draw_leaders(&mut map);
    markers.iter().for_each(|marker| marker.draw(&mut map));
    labels.draw(&mut map);

    let mut kinds = BTreeMap::new();
    shown.iter().for_each(|it| *kinds.entry(it.item.kind).or_default() += 1);
    let labels_left_out = shown.len() - labels.count();
    let notes = [
        (outside.len(), "outside the view"),
        (survey.census.not_loaded, "not loaded"),
        (labels_left_out, "without a label"),
    ];
    let notes = notes
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"));
    let title =
        format!("{}: {} actors{}", survey.census.world, shown.len(), String::from_iter(notes));
    let legend =
        Legend { title, kinds, heights: heights.map(|[low, high]| [(low, LOW), (high, HIGH)]) };
    let (page, [width, height]) = surround::page(&map, &frame, &legend);
    LevelMap {
        census: survey.census.clone(),
        drawn: shown.len(),
        outside: outside.len(),
        outside_examples: outside
            .iter()
            .take(OUTSIDE_EXAMPLES)
            .map(|it| it.item.label.clone())
            .collect(),
        labels_shown: labels.count(),
        labels_left_out,
        width,
        height,
        bounds: frame.area,
        origin_pixel: ORIGIN,
        cm_per_pixel: frame.cm_per_pixel,
        png_base64: Picture::Pixels { width, height, bgra: page.into_bgra() },
    }
}

impl<'a> Placed<'a> {
    fn new(item: &'a Item) -> Self {
        let area = item.solids.iter().map(|solid| solid.reach().0).reduce(Area::join);
        Self { item, area: area.unwrap_or(Area::at(pivot(item))), has_footprint: false }
    }

    /// Where its marker and label go: on its pivot, or amid what shows of its footprints.
    fn anchor(&self, frame: &Frame) -> (Point, Point) {
        let is_pivot_in_view = frame.area.meets(Area::at(pivot(self.item)));
        if is_pivot_in_view && (self.item.solids.is_empty() || self.item.kind == Kind::Other) {
            return (frame.pixel(pivot(self.item)), [0.0; 2]);
        }
        let visible = self.area.within(frame.area);
        let room = visible.size().map(|side| (side / frame.cm_per_pixel) as f32);
        (frame.pixel(visible.centre()), if self.has_footprint { room } else { [0.0; 2] })
    }
}

fn pivot(item: &Item) -> [f64; 2] {
    [item.at.location.x, item.at.location.y]
}

/// Skies and settings frame the view only when there is nothing else.
fn framing(placed: &[Placed]) -> Area {
    let areas = |skipped: &[Kind]| {
        let kept = placed.iter().filter(|it| !skipped.contains(&it.item.kind));
        Some(Vec::from_iter(kept.map(|it| it.area))).filter(|areas| !areas.is_empty())
    };
    let tiers: [&[Kind]; 2] = [&[Kind::Ambient], &[]];
    Area::around(tiers.into_iter().find_map(areas).unwrap_or_default())
}

/// Returns the lowest and the highest top, if shade tells them apart.
fn draw_footprints(map: &mut Canvas, frame: &Frame, shown: &mut [Placed]) -> Option<[f64; 2]> {
    let mut footprints = Vec::new();
    for (owner, placed) in shown.iter().enumerate() {
        for solid in &placed.item.solids {
            let (area, top) = solid.reach();
            if area.meets(frame.area) && area.span() >= MIN_FOOTPRINT * frame.cm_per_pixel {
                let sides = area.within(frame.area).size().map(|side| side / frame.cm_per_pixel);
                footprints.push(Footprint { owner, solid, pixels: sides[0] * sides[1], top });
            }
        }
    }
    footprints.sort_by(|a, b| b.pixels.total_cmp(&a.pixels));
    footprints.truncate(MAX_FOOTPRINTS);
    footprints
        .sort_by(|a, b| (a.solid.is_hollow.cmp(&b.solid.is_hollow)).then(a.top.total_cmp(&b.top)));
    let solid = footprints.partition_point(|it| !it.solid.is_hollow);
    // One tower should not leave everything else the same shade.
    let heights =
        (solid > 0).then(|| [footprints[solid / 20].top, footprints[solid - 1 - solid / 20].top]);
    let heights = heights.filter(|[low, high]| high - low >= 1.0);
    let margin = frame.area.resized(frame.area.size().map(|side| side + 4.0 * frame.cm_per_pixel));
    let mut budget = MAX_OVERDRAW * f64::from(frame.size[0] * frame.size[1]);
    for Footprint { owner, solid, pixels, top } in footprints {
        let Some(path) =
            polygon(clip(solid.outline(), margin).into_iter().map(|it| frame.pixel(it)))
        else {
            continue;
        };
        let kind = shown[owner].item.kind;
        shown[owner].has_footprint = true;
        if solid.is_hollow {
            map.dash(&path, kind.style().2);
            continue;
        }
        let height =
            heights.map_or(0.0, |[low, high]| ((top - low) / (high - low)).clamp(0.0, 1.0));
        let shade = mix(LOW, HIGH, height as f32);
        budget -= pixels;
        if budget > 0.0 {
            map.fill(
                &path,
                mix(shade, kind.style().2, if kind == Kind::Mesh { 0.0 } else { 0.25 }),
                0.7,
            );
        }
        map.stroke(&path, mix(shade, kind.style().2, 0.55), 0.9, 1.0);
    }
    heights
}

fn draw_grid(map: &mut Canvas, frame: &Frame) {
    let [width, height] = frame.size.map(|side| side as f32);
    for axis in 0..2 {
        for (at, pixel) in frame.grid(axis) {
            // The line on which X is zero is the Y axis.
            let (colour, opacity) =
                if at == 0.0 { (AXES[1 - axis], 0.45) } else { ([255; 3], 0.07) };
            let (corner, size) =
                [([pixel, 0.0], [1.0, height]), ([0.0, pixel], [width, 1.0])][axis];
            map.rectangle(corner, size, colour, opacity);
        }
    }
}

struct Marker {
    at: Point,
    kind: Kind,
    radius: f32,
    facing: Option<Point>,
}

impl Marker {
    const ARROW: f32 = 19.0;
    const DOT: f32 = 1.0;

    fn reserve(&self, labels: &mut Labels) {
        if self.radius > Self::DOT {
            labels.keep_clear(self.at, self.radius);
        }
        if let Some(to) = self.facing {
            labels
                .keep_clear([0, 1].map(|axis| self.at[axis] + to[axis] * (Self::ARROW - 4.0)), 4.0);
        }
    }

    fn draw(&self, map: &mut Canvas) {
        let colour = self.kind.style().2;
        self.facing.inspect(|to| map.arrow(self.at, *to, Self::ARROW, colour));
        match self.radius > Self::DOT {
            true => map.marker(self.at, self.kind, self.radius),
            false => map.rectangle(self.at.map(|it| it - 1.0), [2.0; 2], colour, 0.6),
        }
    }
}

/// One for each kind in each spot, with the most telling kinds last and so on top.
fn markers(frame: &Frame, shown: &[Placed]) -> Vec<Marker> {
    let (mut spots, mut counts, mut markers) =
        (HashSet::new(), HashMap::<_, usize>::new(), Vec::new());
    for placed in shown.iter().filter(|it| !it.has_footprint || it.item.kind == Kind::Other) {
        let (Item { kind, faces, at: transform, .. }, (at, _)) =
            (placed.item, placed.anchor(frame));
        if spots.insert((*kind, at.map(|it| (it / 2.0) as i32))) {
            *counts.entry(*kind).or_default() += 1;
            let radius = if matches!(kind, Kind::Mesh | Kind::Ambient) { 3.5 } else { 4.5 };
            let facing = faces.then(|| facing(transform)).flatten();
            markers.push(Marker { at, kind: *kind, radius, facing });
        }
    }
    for marker in markers.iter_mut().filter(|marker| counts[&marker.kind] > CROWD) {
        (marker.radius, marker.facing) = (Marker::DOT, None);
    }
    markers.sort_by_key(|marker| (marker.radius > Marker::DOT, Reverse(marker.kind)));
    markers
}

/// None for what points nearly straight up or down.
fn facing(at: &Transform) -> Option<Point> {
    let turn = Transform { rotation: at.rotation, ..Transform::default() }.placer();
    let Vector { x, y, .. } = turn(Vector { x: 1.0, y: 0.0, z: 0.0 });
    let length = x.hypot(y);
    (length > 0.2).then(|| [(x / length) as f32, (y / length) as f32])
}

fn place_labels(labels: &mut Labels, frame: &Frame, shown: &[Placed], most: usize) {
    let mut counts = HashMap::<_, usize>::new();
    shown.iter().for_each(|it| *counts.entry(it.item.class).or_default() += 1);
    let mut order: Vec<_> = shown.iter().collect();
    order.sort_by_cached_key(|it| {
        let Item { kind, class, .. } = it.item;
        (*kind == Kind::Ambient, counts[class], *kind, Reverse(it.area.span().to_bits()))
    });
    for placed in order.into_iter().take(MAX_LABELS_TRIED.max(most.min(MAX_FOOTPRINTS))) {
        if labels.count() == most {
            break;
        }
        let (at, room) = placed.anchor(frame);
        labels.place(placed.item, at, room, mix(placed.item.kind.style().2, [255; 3], 0.3));
    }
}
