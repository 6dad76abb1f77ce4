//! Draws the ground that actors cover, shaded by height.

use super::canvas::{Canvas, Rgb, mix, polygon};
use super::chart::Placed;
use super::frame::Frame;
use super::gather::Solid;
use super::kind::Kind;
use super::outline::clip;

const LOW: Rgb = [44, 54, 72];
const HIGH: Rgb = [140, 158, 186];
/// A footprint of fewer pixels across shows as a marker.
const MIN_FOOTPRINT: f64 = 4.0;
/// These two bound the work, whatever the level holds. The largest footprints are drawn, and
/// filled until they have covered the map so many times.
const MAX_FOOTPRINTS: usize = 20_000;
const MAX_OVERDRAW: f64 = 40.0;

struct Footprint<'a> {
    owner: usize,
    solid: &'a Solid,
    /// How many pixels of the map its box covers.
    pixels: f64,
    top: f64,
}

/// Returns the lowest and the highest top, with their shades, if they differ.
pub(super) fn draw(
    map: &mut Canvas,
    frame: &Frame,
    shown: &mut [Placed],
) -> Option<[(f64, Rgb); 2]> {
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
        let (kind, colour) = (shown[owner].item.kind, shown[owner].style.colour);
        shown[owner].has_footprint = true;
        if solid.is_hollow {
            map.dash(&path, colour);
            continue;
        }
        let height =
            heights.map_or(0.0, |[low, high]| ((top - low) / (high - low)).clamp(0.0, 1.0));
        let shade = mix(LOW, HIGH, height as f32);
        budget -= pixels;
        if budget > 0.0 {
            map.fill(&path, mix(shade, colour, if kind == Kind::Mesh { 0.0 } else { 0.25 }), 0.7);
        }
        map.stroke(&path, mix(shade, colour, 0.55), 0.9, 1.0);
    }
    heights.map(|[low, high]| [(low, LOW), (high, HIGH)])
}
