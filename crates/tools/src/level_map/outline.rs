//! A solid's shadow on the ground.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use gantry_engine::{Bounds, Vector};

use super::frame::Area;
use super::gather::{Form, Solid};

const SIDES: u32 = 32;
const BALL_RINGS: u32 = 6;

/// Points on each form, in a box that runs from -1 to 1.
static CORNERS: LazyLock<Vec<[f64; 3]>> = LazyLock::new(|| {
    (0..8).map(|bits| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 })).collect()
});
static CYLINDER: LazyLock<Vec<[f64; 3]>> =
    LazyLock::new(|| ring(1.0, -1.0).chain(ring(1.0, 1.0)).collect());
static BALL: LazyLock<Vec<[f64; 3]>> = LazyLock::new(|| {
    let angles = (0..=BALL_RINGS).map(|step| PI * f64::from(step) / f64::from(BALL_RINGS));
    angles.flat_map(|angle| ring(angle.sin(), angle.cos())).collect()
});

fn ring(radius: f64, z: f64) -> impl Iterator<Item = [f64; 3]> {
    let angles = (0..SIDES).map(|step| TAU * f64::from(step) / f64::from(SIDES));
    angles.map(move |angle| [radius * angle.cos(), radius * angle.sin(), z])
}

impl Solid {
    /// The ground that its box covers, and the height of its top.
    pub(super) fn reach(&self) -> (Area, f64) {
        let corners = || self.place(&CORNERS);
        let area = corners().fold(Area::NOTHING, |area, at| area.join(Area::at([at.x, at.y])));
        (area, corners().map(|at| at.z).fold(f64::MIN, f64::max))
    }

    /// A convex polygon.
    pub(super) fn outline(&self) -> Vec<[f64; 2]> {
        let points = match self.form {
            Form::Box => &CORNERS,
            Form::Cylinder => &CYLINDER,
            Form::Ball | Form::Sky => &BALL,
        };
        hull(self.place(points).map(|at| [at.x, at.y]).collect())
    }

    fn place(&self, points: &[[f64; 3]]) -> impl Iterator<Item = Vector> {
        let Bounds { transform, min, max } = self.bounds;
        let (place, along) = (transform.placer(), |min: f64, max: f64, at: f64| {
            min + (max - min) * (at + 1.0) / 2.0
        });
        points.iter().map(move |&[x, y, z]| {
            place(Vector {
                x: along(min.x, max.x, x),
                y: along(min.y, max.y, y),
                z: along(min.z, max.z, z),
            })
        })
    }
}

/// Andrew's monotone chain.
fn hull(mut points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let mut hull: Vec<[f64; 2]> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &[x, y] in &points {
            while let [.., [ax, ay], [bx, by]] = hull[start..]
                && (bx - ax) * (y - ay) <= (by - ay) * (x - ax)
            {
                hull.pop();
            }
            hull.push([x, y]);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// The part of a convex polygon that is inside `area`, so that no pixel coordinate is huge.
pub(super) fn clip(mut polygon: Vec<[f64; 2]>, area: Area) -> Vec<[f64; 2]> {
    let edges =
        [(0, area.min_x, 1.0), (0, area.max_x, -1.0), (1, area.min_y, 1.0), (1, area.max_y, -1.0)];
    for (axis, edge, inward) in edges {
        let depth = |point: [f64; 2]| (point[axis] - edge) * inward;
        let mut kept = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if depth(from) >= 0.0 {
                kept.push(from);
            }
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let along = depth(from) / (depth(from) - depth(to));
                kept.push([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along));
            }
        }
        polygon = kept;
    }
    polygon
}
