//! The sizes that files show: of meshes, collision shapes and brushes.

use gantry_engine::{Bounds, Object, Result, Transform, Value, Vector};
use gantry_package::Value as Saved;

use super::as_object;
use crate::store::{Source, Store};

/// Half the width of each of `/Engine/BasicShapes`, which are centred on their pivots.
const BASIC_EXTENT: f64 = 50.0;

impl Store {
    pub(crate) fn bounds(&mut self, component: Object) -> Result<Option<Bounds>> {
        let Some(local) = self.local_bounds(component) else { return Ok(None) };
        let transform = self.world_transform(component).ok();
        Ok(transform.map(|transform| Bounds { transform, ..local }))
    }

    fn local_bounds(&mut self, component: Object) -> Option<Bounds> {
        let class = self.class_of(component);
        let lineage = self.lineage(class);
        // A native subclass, such as an instanced mesh, works out its own bounds.
        let native = lineage.iter().find(|class| self.is_native(class.object))?;
        let class = self[native.object].name.clone();
        let mut value = |name| self.native_value(component, &class, name).ok();
        let extent = match class.as_str() {
            "StaticMeshComponent" => {
                let mesh = as_object(value("StaticMesh")?)?;
                return self.mesh_bounds(mesh);
            }
            "BrushComponent" => return self.brush_bounds(component),
            "BoxComponent" => {
                let Value::Struct(axes) = value("BoxExtent")? else { return None };
                let [x, y, z] = ["X", "Y", "Z"].map(|axis| number(axes.get(axis)?));
                Vector { x: x?, y: y?, z: z? }
            }
            "SphereComponent" => {
                let radius = number(&value("SphereRadius")?)?;
                Vector { x: radius, y: radius, z: radius }
            }
            "CapsuleComponent" => {
                let radius = number(&value("CapsuleRadius")?)?;
                Vector { x: radius, y: radius, z: number(&value("CapsuleHalfHeight")?)? }
            }
            _ => return None,
        };
        Some(Bounds::around(Transform::default(), Vector::default(), extent))
    }

    fn mesh_bounds(&mut self, mesh: Object) -> Option<Bounds> {
        let (centre, extent) = if matches!(self[mesh].source, Source::Native) {
            let z = if self[mesh].name == "Plane" { 0.0 } else { BASIC_EXTENT };
            (Vector::default(), Vector { x: BASIC_EXTENT, y: BASIC_EXTENT, z })
        } else {
            let (_, saved) = self.saved(mesh).ok()??;
            let bounds = saved.get("ExtendedBounds")?;
            (
                bounds.get("Origin").and_then(vector).unwrap_or_default(),
                vector(bounds.get("BoxExtent")?)?,
            )
        };
        Some(Bounds::around(Transform::default(), centre, extent))
    }

    fn brush_bounds(&mut self, component: Object) -> Option<Bounds> {
        let body = self.saved_object(component, "BrushBodySetup")?;
        let (_, saved) = self.saved(body).ok()??;
        let hulls = saved.get("AggGeom")?.get("ConvexElems")?.items().iter();
        let points = hulls.filter_map(|hull| hull.get("VertexData")).flat_map(Saved::items);
        let points: Vec<_> = points.filter_map(vector).collect();
        let corner = |pick: fn(f64, f64) -> f64| {
            points.iter().copied().reduce(|a, b| Vector {
                x: pick(a.x, b.x),
                y: pick(a.y, b.y),
                z: pick(a.z, b.z),
            })
        };
        Some(Bounds {
            transform: Transform::default(),
            min: corner(f64::min)?,
            max: corner(f64::max)?,
        })
    }
}

fn number(value: &Value) -> Option<f64> {
    if let Value::Float(number) = value { Some(*number) } else { None }
}

fn vector(saved: &Saved) -> Option<Vector> {
    let [x, y, z] = ["X", "Y", "Z"].map(|axis| saved.get(axis)?.as_f64());
    Some(Vector { x: x?, y: y?, z: z? })
}
