//! A whole package, for writing.

use std::path::Path;

use super::Encoder;
use crate::header::MAGIC;
use crate::version::{self, Change};
use crate::{ObjectRef, Property};

/// The custom versions that are recorded, which cover the layouts that [`Encoder`] writes.
const CUSTOM_VERSIONS: [Change; 9] = [
    version::PIN_SETS_AND_MAPS,
    version::TEXT_INVARIANT_STRING,
    version::USER_STRUCT_DEFAULTS,
    version::FIELDS_IN_STRUCTS,
    version::CHANNEL_SHOW_CURVE,
    version::INSTANCED_STRUCT_NO_HEADER,
    version::PIN_OBJECT_WRAPPER,
    version::PIN_SOURCE_INDEX,
    version::PIN_SINGLE_PRECISION,
];

/// Builds a package as Unreal Engine 5.5 lays one out.
///
/// Methods that take an export panic if given anything else.
#[derive(Debug, Clone, Default)]
pub struct PackageWriter {
    name: String,
    is_5_3: bool,
    names: Vec<String>,
    imports: Vec<ImportRow>,
    exports: Vec<ExportRow>,
    soft_packages: Vec<String>,
    registry: Vec<u8>,
    registry_count: usize,
}

#[derive(Debug, Clone, PartialEq)]
struct ImportRow {
    class_package: String,
    class_name: String,
    outer: ObjectRef,
    name: String,
}

#[derive(Debug, Clone, Default)]
struct ExportRow {
    name: String,
    class: ObjectRef,
    super_struct: ObjectRef,
    outer: ObjectRef,
    properties: Vec<Property>,
    payload: Vec<u8>,
}

/// Where each table starts.
#[derive(Debug, Clone, Copy, Default)]
struct Offsets {
    names: usize,
    imports: usize,
    exports: usize,
    soft_packages: usize,
    registry: usize,
    objects: usize,
    end: usize,
}

impl PackageWriter {
    /// An empty package with a name such as `/Game/Maps/Arena`.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// An empty package as 5.3 lays one out, with the earlier form of tag.
    pub fn new_5_3(name: &str) -> Self {
        Self { is_5_3: true, ..Self::new(name) }
    }

    /// Imports an object of a class such as `/Script/Engine.StaticMesh`, unless it already is.
    pub fn import(&mut self, name: &str, class: &str, outer: ObjectRef) -> ObjectRef {
        let (class_package, class_name) = class.split_once('.').expect("a class path has a dot");
        let row = ImportRow {
            class_package: class_package.to_owned(),
            class_name: class_name.to_owned(),
            outer,
            name: name.to_owned(),
        };
        ObjectRef::Import(self.imports.iter().position(|known| *known == row).unwrap_or_else(
            || {
                self.imports.push(row);
                self.imports.len() - 1
            },
        ))
    }

    /// Imports a package, which makes it a hard dependency.
    pub fn import_package(&mut self, package: &str) -> ObjectRef {
        self.import(package, "/Script/CoreUObject.Package", ObjectRef::Null)
    }

    /// Imports a native class and its package.
    pub fn import_class(&mut self, package: &str, name: &str) -> ObjectRef {
        let package = self.import_package(package);
        self.import(name, "/Script/CoreUObject.Class", package)
    }

    /// Adds an object. It is an asset if it is at the top level and named as the package is.
    pub fn export(&mut self, name: &str, class: ObjectRef, outer: ObjectRef) -> ObjectRef {
        self.exports.push(ExportRow { name: name.to_owned(), class, outer, ..Default::default() });
        ObjectRef::Export(self.exports.len() - 1)
    }

    /// Sets an export's properties.
    pub fn set_properties(&mut self, export: ObjectRef, properties: impl Into<Vec<Property>>) {
        self.row(export).properties = properties.into();
    }

    /// Sets the parent that the export table records for a class.
    pub fn set_super(&mut self, export: ObjectRef, super_struct: ObjectRef) {
        self.row(export).super_struct = super_struct;
    }

    /// Sets the data that follows an export's properties.
    pub fn set_payload(&mut self, export: ObjectRef, write: impl FnOnce(&mut Encoder<'_>)) {
        self.row(export).payload = self.encode(write);
    }

    /// Sets the actor list of a `Level` export.
    pub fn set_level_actors(&mut self, level: ObjectRef, actors: &[ObjectRef]) {
        self.set_payload(level, |out| {
            actors.iter().fold(out.size(actors.len()), |out, actor| out.object(*actor));
        });
    }

    /// Lists a package as the target of a soft reference.
    pub fn soft_dependency(&mut self, package: &str) {
        self.soft_packages.push(package.to_owned());
    }

    /// Declares an asset to the asset registry.
    pub fn registry_entry(&mut self, object_path: &str, class: &str, tags: &[(&str, &str)]) {
        let entry = self.encode(|out| {
            out.string(object_path).string(class).size(tags.len());
            tags.iter().fold(out, |out, (key, value)| out.string(key).string(value));
        });
        self.registry.extend(entry);
        self.registry_count += 1;
    }

    /// The bytes that `write` produces, with its names added to this package.
    pub fn encode(&mut self, write: impl FnOnce(&mut Encoder<'_>)) -> Vec<u8> {
        let mut out = Encoder::new(&mut self.names, self.is_5_3);
        write(&mut out);
        out.bytes
    }

    /// The package's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        // The first pass gathers the names, and the second finds the offsets.
        let mut names = self.names.clone();
        let (mut bytes, mut offsets) = (Vec::new(), Offsets::default());
        for _ in 0..3 {
            let known = names.clone();
            let mut out = Encoder::new(&mut names, self.is_5_3);
            offsets = self.write_file(&mut out, &known, offsets);
            bytes = out.bytes;
        }
        bytes
    }

    /// Writes the package's file, and makes the folders above it.
    pub fn save(&self, path: impl AsRef<Path>) -> std::io::Result<()> {
        path.as_ref().parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(path, self.to_bytes())
    }

    fn row(&mut self, export: ObjectRef) -> &mut ExportRow {
        &mut self.exports[export.export().expect("the object is an export")]
    }

    fn write_file(&self, out: &mut Encoder<'_>, names: &[String], known: Offsets) -> Offsets {
        let mut found = Offsets::default();
        self.write_summary(out, names.len(), known);
        found.names = out.bytes.len();
        for name in names {
            out.string(name).zeros(4);
        }
        found.imports = out.bytes.len();
        for row in &self.imports {
            out.name(&row.class_package).name(&row.class_name).object(row.outer).name(&row.name);
            out.name("None").zeros(4);
        }
        found.exports = out.bytes.len();
        let mut objects = Vec::new();
        for row in &self.exports {
            self.write_export(out, row, known.objects, &mut objects);
        }
        found.soft_packages = out.bytes.len();
        for package in &self.soft_packages {
            out.name(package);
        }
        found.registry = out.bytes.len();
        out.zeros(8).size(self.registry_count).raw(&self.registry);
        found.objects = out.bytes.len();
        found.end = out.raw(objects).bytes.len();
        out.raw(MAGIC);
        found
    }

    fn write_summary(&self, out: &mut Encoder<'_>, name_count: usize, at: Offsets) {
        let (ue5, minor) = if self.is_5_3 { (1009, 3) } else { (1013, 5) };
        out.raw(MAGIC).i32(-8).i32(864).i32(522).i32(ue5).i32(0).size(CUSTOM_VERSIONS.len());
        for change in CUSTOM_VERSIONS {
            if let Change::Custom(subsystem, version) = change {
                out.guid(subsystem.key()).i32(version);
            }
        }
        out.size(at.objects).string(&self.name).i32(0).size(name_count).size(at.names);
        out.zeros(8).string("").zeros(8); // Soft paths, localization id, gatherable text.
        out.size(self.exports.len()).size(at.exports).size(self.imports.len()).size(at.imports);
        out.zeros(4).size(self.soft_packages.len()).size(at.soft_packages);
        out.zeros(8 + 32 + 4); // Searchable names, thumbnails, two GUIDs, generations.
        for _saved_by_and_compatible_with in 0..2 {
            out.raw([5, 0, minor, 0, 0, 0]).i32(0).string("");
        }
        out.zeros(16).size(at.registry).i64(at.end as i64).zeros(32);
    }

    fn write_export(
        &self,
        out: &mut Encoder<'_>,
        row: &ExportRow,
        objects_offset: usize,
        objects: &mut Vec<u8>,
    ) {
        let tags = out.aside(|out| {
            out.zeros(usize::from(!self.is_5_3)).properties(&row.properties);
        });
        let start = objects.len();
        objects.extend([&tags[..], &[0; 4], &row.payload].concat());
        let is_asset =
            row.outer == ObjectRef::Null && self.name.rsplit('/').next() == Some(&row.name);
        let flags = if row.name.starts_with("Default__") { 0x10 } else { 0 };
        out.object(row.class).object(row.super_struct).object(ObjectRef::Null).object(row.outer);
        out.name(&row.name).i32(flags);
        out.i64((objects.len() - start) as i64).i64((objects_offset + start) as i64);
        out.zeros(24).i32(is_asset.into()).zeros(24);
        if !self.is_5_3 {
            out.i64(0).i64(tags.len() as i64);
        }
    }
}
