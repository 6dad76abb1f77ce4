//! Checks the schema against reflection recorded in real editors.

use std::path::Path;

use gantry_engine::{ObjectPath, Property};
use serde_json::Value as Json;

use super::Schema;

struct Check {
    schema: Schema,
    faults: Vec<String>,
}

impl Check {
    fn same<T: PartialEq + std::fmt::Debug>(&mut self, what: &str, ours: T, recorded: T) {
        if ours != recorded {
            self.faults.push(format!("{what}: {ours:?}, but recorded as {recorded:?}"));
        }
    }

    fn entry<'a>(&mut self, listing: &'a Json, path: &str) -> &'a Json {
        let entry = member(listing, ObjectPath::leaf_of(path));
        let module = ObjectPath::leaf_of(ObjectPath::package_of(path));
        self.same(path, Some(module), entry["module"].as_str());
        entry
    }

    fn properties(&mut self, owner: &str, ours: &[Property], entry: &Json, complete: bool) {
        for property in ours {
            let recorded = member(&entry["props"], &property.name)["type"].as_str();
            let recorded = recorded.and_then(|ty| self.schema.parse_type(ty).ok());
            self.same(&format!("{owner}.{}", property.name), Some(&property.ty), recorded.as_ref());
        }
        if complete {
            self.same(owner, ours.len(), entry["props"].as_object().map_or(0, |all| all.len()));
        }
    }
}

fn member<'a>(listing: &'a Json, name: &str) -> &'a Json {
    let mut members = listing.as_object().into_iter().flatten();
    members.find(|(key, _)| key.eq_ignore_ascii_case(name)).map_or(&Json::Null, |(_, entry)| entry)
}

#[test]
#[ignore = "needs ../shared"]
fn every_name_parent_type_and_entry_is_the_engines() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/reflection/ue-5.7.json");
    let recorded: Json = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let schema = Schema::engine();
    let mut check = Check { schema: schema.clone(), faults: Vec::new() };
    for class in schema.classes.values() {
        let entry = check.entry(&recorded["classes"], &class.path);
        let parent = class.parent.as_deref().map(ObjectPath::leaf_of);
        check.same(&class.path, parent, entry["super"].as_str());
        check.properties(&class.path, &class.properties, entry, class.complete);
    }
    for ty in schema.structs.values().map(|native| &native.ty) {
        let entry = check.entry(&recorded["structs"], &ty.path);
        check.properties(&ty.path, &ty.fields, entry, ty.complete);
    }
    for ty in schema.enums.values() {
        let values = &check.entry(&recorded["enums"], &ty.path)["values"];
        check.same(&ty.path, Some(ty.entries.len()), values.as_object().map(|all| all.len()));
        for entry in &ty.entries {
            check.same(&entry.name, entry.value, member(values, &entry.name).as_i64());
        }
    }
    assert!(check.faults.is_empty(), "{:#?}", check.faults);
}
