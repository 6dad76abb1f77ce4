//! Writes small packages, so that tests can make a project without real files.
//!
//! The packages are valid for this crate's reader. They are not meant for an editor.
//!
//! ```
//! use gantry_package::testing::{PackageWriter, property};
//! use gantry_package::{ObjectRef, Package};
//!
//! let mut writer = PackageWriter::new("/Game/Lamp");
//! let class = writer.import_class("/Script/Engine", "PointLight");
//! let lamp = writer.export("Lamp", class, ObjectRef::Null);
//! writer.set_properties(lamp, [property::string("ActorLabel", "Desk lamp")]);
//! writer.registry_entry("Lamp", "/Script/Engine.PointLight", &[("Mood", "Warm")]);
//!
//! let package = Package::from_bytes(writer.to_bytes())?;
//! assert_eq!(package.properties(0)?.get("ActorLabel").unwrap().as_str(), Some("Desk lamp"));
//! # Ok::<(), gantry_package::Error>(())
//! ```

mod encoder;
pub mod property;
mod tags;
mod writer;

pub use encoder::Encoder;
pub use writer::PackageWriter;
