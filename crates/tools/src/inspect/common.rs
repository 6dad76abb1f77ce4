//! Values that several inspect tools report.

use gantry_engine::{Json, Name, Value, Vector};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Fact, Node};
use crate::bindings::FrameRate;

/// Saved with most assets, and of no use to someone reading one.
const BOOKKEEPING: [&str; 3] = ["AssetImportData", "NativeClass", "ThumbnailInfo"];

pub(crate) mod bound {
    use super::Vector;

    gantry_engine::bindings! {
        classes {
            Box in "CoreUObject" { properties { Min: Vector, Max: Vector } }
            BoxSphereBounds in "CoreUObject" {
                properties { Origin: Vector, BoxExtent: Vector, SphereRadius: f64 }
            }
        }
    }
}

/// In centimetres.
#[derive(Serialize, JsonSchema)]
pub(super) struct Bounds {
    min: Vector,
    max: Vector,
    size: Vector,
    center: Vector,
}

impl Bounds {
    /// The smallest box that holds the points, if there are any.
    pub(super) fn around(points: &[Vector]) -> Option<Self> {
        let extreme = |pick| points.iter().copied().reduce(|a, b| combine(a, b, pick));
        Some(Self::between(extreme(f64::min)?, extreme(f64::max)?))
    }

    pub(super) fn of_box(node: &Node) -> Fact<Self> {
        Fact::derive(|| {
            Ok(Self::between(node.get(bound::Box::Min).0?, node.get(bound::Box::Max).0?))
        })
    }

    pub(super) fn of_box_and_sphere(node: &Node) -> Fact<Self> {
        let origin = node.get(bound::BoxSphereBounds::Origin).or_empty();
        Fact::derive(|| {
            let (extent, origin) = (node.get(bound::BoxSphereBounds::BoxExtent).0?, origin.0?);
            let corner = |toward| combine(origin, extent, toward);
            Ok(Self::between(corner(|a, b| a - b), corner(|a, b| a + b)))
        })
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Vector> + use<> {
        let ends = [self.min, self.max];
        (0..8).map(move |i| Vector { x: ends[i % 2].x, y: ends[i / 2 % 2].y, z: ends[i / 4].z })
    }

    fn between(min: Vector, max: Vector) -> Self {
        let (size, center) = (combine(max, min, |a, b| a - b), combine(min, max, f64::midpoint));
        Self { min, max, size, center }
    }
}

fn combine(a: Vector, b: Vector, axis: fn(f64, f64) -> f64) -> Vector {
    Vector { x: axis(a.x, b.x), y: axis(a.y, b.y), z: axis(a.z, b.z) }
}

/// Frames a second, as a fraction.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub(super) struct Rate {
    pub(super) numerator: i32,
    denominator: i32,
}

impl Rate {
    pub(super) fn of(node: &Node) -> Fact<Self> {
        Fact::derive(|| {
            Ok(Self {
                numerator: node.get(FrameRate::Numerator).0?,
                denominator: node.get(FrameRate::Denominator).or_default(1).0?,
            })
        })
    }

    pub(super) fn per_second(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct NamedValue {
    pub(super) name: Name,
    #[serde(rename = "type")]
    pub(super) ty: Fact<String>,
    pub(super) value: Fact<Json>,
}

/// An object's editable properties by name, but for those that the reply gives elsewhere.
pub(super) fn properties_except(node: &Node, given: &[&str]) -> Fact<Vec<NamedValue>> {
    node.editable().map(|mut properties| {
        properties.retain(|(it, _)| !BOOKKEEPING.iter().chain(given).any(|name| it.name == *name));
        properties.sort_by(|(a, _), (b, _)| a.public_name().cmp(b.public_name()));
        let describe = |(property, node): (gantry_engine::Property, Node)| NamedValue {
            name: property.public_name().clone(),
            ty: Fact::known(property.ty.to_string()),
            value: node.json(),
        };
        properties.into_iter().map(describe).collect()
    })
}

/// The objects of an array of references, without the empty ones.
pub(super) fn present(references: Fact<Vec<Node>>) -> Fact<Vec<Node>> {
    references.or_empty().map(|mut nodes| {
        nodes.retain(|node| node.value::<Value>().ok() != Some(Value::Object(None)));
        nodes
    })
}

/// Where the references of an array point.
pub(super) fn paths(references: Fact<Vec<Node>>) -> Fact<Vec<String>> {
    present(references).and_then(|nodes| {
        nodes.iter().map(|node| node.path().map(Option::unwrap_or_default)).collect()
    })
}
