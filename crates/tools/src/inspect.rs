//! The `inspect_*` tools: summaries of one asset each, as thin views over [`View`].
//!
//! ```
//! use gantry_engine::{Editor, Name, Result, Value};
//! use gantry_tools::inspect::{Fact, Identity, Report, View};
//!
//! // A struct that is read field by field is declared as a class is, and held as a `Value`.
//! gantry_engine::bindings! {
//!     classes {
//!         StaticMesh in "Engine" {
//!             properties { StaticMaterials: Vec<Value>, LightMapResolution: i32 }
//!             methods { GetNumLODs() -> (ReturnValue: i32); }
//!         }
//!         StaticMaterial in "Engine" { properties { MaterialSlotName: Name } }
//!     }
//! }
//!
//! #[derive(serde::Serialize, schemars::JsonSchema)]
//! struct Mesh {
//!     #[serde(flatten)]
//!     identity: Identity,
//!     light_map_resolution: Fact<i32>,
//!     num_lods: Fact<i32>,
//!     slots: Fact<Vec<Fact<Name>>>,
//! }
//!
//! fn inspect_mesh(editor: &Editor, path: &str) -> Result<Report<Mesh>> {
//!     let mesh = View::open(editor, path, StaticMesh::CLASS, "not_a_static_mesh")?;
//!     let slots = mesh.list(StaticMesh::StaticMaterials).or_empty();
//!     Ok(Report(Mesh {
//!         identity: mesh.identity(),
//!         light_map_resolution: mesh.get(StaticMesh::LightMapResolution),
//!         num_lods: mesh.call(StaticMesh::GetNumLODs).or(mesh.tag("LODs")),
//!         slots: slots.each(|slot| slot.get(StaticMaterial::MaterialSlotName)),
//!     }))
//! }
//! ```

mod fact;
mod node;
mod report;
mod view;

pub use fact::{Fact, Gap};
pub use node::{Entry, Node};
pub use report::Report;
pub use view::{Identity, View};
