//! The objects that the schema describes.

use std::sync::Arc;

use gantry_engine::{Object, ObjectPath};

use super::{Source, Store};
use crate::schema::{Defaults, NativeClass, known};
use crate::value::UNKNOWN;

impl Store {
    pub(super) fn add_native_objects(&mut self) {
        let schema = Arc::clone(&self.schema);
        self.add_native(known::CLASS, known::CLASS);
        schema.classes.values().for_each(|class| self.add_native(&class.path, known::CLASS));
        schema.structs.values().for_each(|it| self.add_native(&it.ty.path, known::SCRIPT_STRUCT));
        schema.enums.values().for_each(|ty| self.add_native(&ty.path, known::ENUM));
        schema.assets.iter().for_each(|asset| self.add_native(&asset.object_path(), &asset.class));
    }

    fn add_native(&mut self, path: &str, class: &str) {
        let package = self.reserve(None, ObjectPath::package_of(path));
        let object = self.reserve(Some(package), ObjectPath::leaf_of(path));
        self[package].source = Source::Native;
        self[object].source = Source::Native;
        self[object].class = Some(self.class_at(class));
    }

    /// Fills in the default object of a class that the schema models, and its components.
    pub(super) fn build_native_defaults(&mut self, object: Object, class: &NativeClass) {
        let schema = Arc::clone(&self.schema);
        self[object].source = Source::Native;
        let lineage: Vec<_> = schema.lineage(class).collect();
        for (name, component) in lineage.iter().rev().flat_map(|class| &class.components) {
            let child = self.reserve(Some(object), name);
            self[child].source = Source::Native;
            self[child].class = schema.class(&component.class).map(|it| self.class_at(&it.path));
        }
        self.preset(object, class, &class.defaults, object);
        for (name, component) in &class.components {
            if let Some((child, class)) =
                self.child(object, name).zip(schema.class(&component.class))
            {
                self.preset(child, class, &component.defaults, object);
            }
        }
    }

    fn preset(&mut self, object: Object, class: &NativeClass, defaults: &Defaults, owner: Object) {
        let values = defaults.iter().filter_map(|(name, json)| {
            let property = self.schema.property(class, name)?;
            let value = self.schema.literal(json, &property.ty, &|name| self.child(owner, name));
            Some((property.name.clone(), value.unwrap_or(UNKNOWN)))
        });
        self[object].edits.0 = values.collect();
    }
}
