//! The data after an export's properties.

use gantry_package::testing::{PackageWriter, property as p};
use gantry_package::{Container, Kind, ObjectRef, PinDirection, PinRef, Value};

use crate::samples::{PIN, add, open, write_definition, write_pins, writers};

fn import_vector(writer: &mut PackageWriter) -> ObjectRef {
    let core = writer.import_package("/Script/CoreUObject");
    writer.import("Vector", "/Script/CoreUObject.ScriptStruct", core)
}

#[test]
fn pins_have_types_defaults_and_links() {
    for mut writer in writers() {
        let [node, other] = ["A", "B"].map(|name| add(&mut writer, name, "EdGraphNode"));
        writer.set_properties(node, [p::int("NodePosX", 16)]);
        writer.set_payload(node, |out| write_pins(out, node, other));
        let package = open(&writer);
        let [pin] = &package.pins(0).unwrap()[..] else { panic!("one pin") };

        assert_eq!((&*pin.name, &*pin.default_value), ("Scores", "()"));
        assert_eq!((pin.direction, pin.hidden, pin.orphaned), (PinDirection::Output, true, false));
        assert!(pin.ty.is_reference && pin.ty.element.category == "name");
        assert!(matches!(&pin.ty.container, Container::Map(value) if value.category == "int"));
        assert_eq!(pin.links, [PinRef { node: other, pin: PIN }]);
        assert!(package.pins(1).unwrap_err().to_string().contains("pins"));
    }
}

#[test]
fn tables_have_rows() {
    for mut writer in writers() {
        let data = add(&mut writer, "Data", "DataTable");
        let curves = add(&mut writer, "Curves", "CurveTable");
        let fields = [p::float("DefaultValue", 2.0)];
        writer.set_payload(data, |out| _ = out.size(1).name("Sword").properties(&fields));
        writer
            .set_payload(curves, |out| _ = out.size(1).raw([1]).name("Sword").properties(&fields));
        let package = open(&writer);
        for rows in [package.table_rows(0).unwrap(), package.curve_rows(1).unwrap()] {
            assert_eq!((rows.len(), &*rows[0].name, &*rows[0].fields), (1, "Sword", &fields[..]));
        }
    }
}

#[test]
fn string_tables_have_entries_with_metadata() {
    let mut writer = PackageWriter::new("/Game/ST");
    let table = add(&mut writer, "ST", "StringTable");
    writer.set_payload(table, |out| {
        out.string("UI").size(2).string("Yes").string("Oui").string("No").string("Non");
        out.size(1).string("No").size(1).name("Comment").string("A refusal");
    });
    let table = open(&writer).string_table(0).unwrap();
    assert_eq!((&*table.namespace, &*table.entries[0].source), ("UI", "Oui"));
    assert_eq!(table.entries[1].metadata.get("comment"), Some("A refusal"));
}

#[test]
fn enums_have_display_names() {
    let mut writer = PackageWriter::new("/Game/E");
    let user_enum = add(&mut writer, "E", "UserDefinedEnum");
    let shown = vec![(Value::Name("NewEnumerator0".into()), p::text("", "Calm").value)];
    writer.set_properties(user_enum, [p::map("DisplayNameMap", Kind::Name, Kind::Text, shown)]);
    writer.set_payload(user_enum, |out| {
        out.size(2).name("E::NewEnumerator0").i64(0).name("E::E_MAX").i64(1).raw([1]);
    });
    let entries = open(&writer).enum_entries(0).unwrap();
    assert_eq!(entries[0].display_name.as_ref().unwrap().display, "Calm");
    assert_eq!((entries[1].value, &entries[1].display_name), (1, &None));
}

#[test]
fn a_user_struct_types_its_own_maps() {
    for mut writer in writers() {
        let vector = import_vector(&mut writer);
        let user_struct = add(&mut writer, "S", "UserDefinedStruct");
        let home = vec![(Value::Name("Home".into()), p::vector("", [1.0, 2.0, 3.0]).value)];
        let defaults = [p::map("Spots_2_AB", Kind::Name, p::struct_type("Vector"), home)];
        writer.set_payload(user_struct, |out| {
            write_definition(out, ObjectRef::Null, vector);
            out.i32(0).properties(&defaults);
        });
        let read = open(&writer).user_struct(0).unwrap();
        let field = &read.base.fields[0];
        assert_eq!((field.display_name(), field.flags, field.ty.kind), ("Spots", 5, Kind::Map));
        assert_eq!(field.ty.inner[1].target, vector);
        assert_eq!(read.defaults.0, defaults);
    }
}

#[test]
fn a_class_has_a_parent_interfaces_and_a_default_object() {
    let mut writer = PackageWriter::new("/Game/BP");
    let vector = import_vector(&mut writer);
    let parent = writer.import_class("/Script/Engine", "Actor");
    let interface = writer.import_class("/Script/Game", "Usable");
    let class = add(&mut writer, "BP_C", "BlueprintGeneratedClass");
    let default_object = writer.export("Default__BP_C", class, ObjectRef::Null);
    writer.set_payload(class, |out| {
        write_definition(out, parent, vector);
        out.size(0).i32(4).i32(0).name("Engine").i32(0).size(1).object(interface).i32(0).i32(1);
        out.i32(0).name("None").i32(0).object(default_object);
    });
    let read = open(&writer).class_definition(0).unwrap();
    assert_eq!((read.base.super_struct, read.default_object), (parent, default_object));
    assert_eq!((read.flags, read.interfaces[0].class), (4, interface));
}

#[test]
fn a_level_lists_its_actors_without_empty_slots() {
    for mut writer in writers() {
        let level = add(&mut writer, "PersistentLevel", "Level");
        let actor = add(&mut writer, "Lamp", "Actor");
        writer.set_level_actors(level, &[ObjectRef::Null, actor]);
        assert_eq!(open(&writer).level_actors(0).unwrap(), [actor]);
    }
}

#[test]
fn metadata_is_keyed_by_path_within_the_package() {
    let mut writer = PackageWriter::new("/Game/Mesh");
    let mesh = add(&mut writer, "Mesh", "StaticMesh");
    assert_eq!(open(&writer).metadata().unwrap(), Default::default());
    let export = add(&mut writer, "PackageMetaData", "MetaData");
    writer.set_payload(export, |out| {
        out.size(1).object(mesh).size(1).name("Author").string("Props team");
        out.size(1).name("PackageLocalizationNamespace").string("AB12");
    });
    let metadata = open(&writer).metadata().unwrap();
    let (path, tags) = &metadata.objects[0];
    assert_eq!((&**path, tags.get("Author")), ("Mesh", Some("Props team")));
    assert_eq!(metadata.package.get("PackageLocalizationNamespace"), Some("AB12"));
}
