//! The parts of an object that are not its properties: rows, fields, entries, variables and pins.

use std::collections::HashSet;

use gantry_engine::bindings::{Enum, ScriptStruct};
use gantry_engine::{Editor, Object, PinRef, Place, Result, SavedObject, Type, Value};

use super::Section;
use super::item::{Entries, Item};
use super::noise::REROUTE;
use super::spell::{Speller, sorted};
use crate::blueprints::bindings::{BPVariableDescription, Blueprint};
use crate::blueprints::variables::flags;
use crate::graphs::spelling;

/// The value of a node that holds its pins' links.
pub(super) const WIRES: &str = "wires";

/// What the editor gives a new variable.
const USUAL_FOR_A_VARIABLE: [(&str, &str); 3] = [
    ("Category", "\"Default\""),
    ("PropertyFlags", "65541"),
    ("ReplicationCondition", "COND_None"),
];

/// The rows of a table, the fields of a struct or the entries of an enum. None for anything else.
pub(super) fn of(speller: Speller, saved: &SavedObject) -> Option<Result<Vec<Section>>> {
    let (editor, object) = (speller.editor, saved.object);
    if editor.table_kind(object).is_ok() {
        Some(rows(speller, saved))
    } else if ScriptStruct::CLASS.has_instance(editor, object) == Ok(true) {
        Some(fields(speller, saved))
    } else {
        (Enum::CLASS.has_instance(editor, object) == Ok(true)).then(|| entries(speller, object))
    }
}

fn rows(speller: Speller, table: &SavedObject) -> Result<Vec<Section>> {
    let editor = speller.editor;
    let ty = editor.row_type(table.object)?;
    let row = |name: String| {
        let digest = table.rows.get(&name.as_str().into()).copied().unwrap_or_default();
        let cells = editor.row(table.object, &name)?.zip(ty.as_ref());
        let cells = cells.map(|(row, ty)| Speller { digest, ..speller }.fields(&row, ty));
        let title = format!("row {name}");
        Ok(Section { values: cells.unwrap_or_default(), ..Section::new(name, title) })
    };
    editor.row_names(table.object)?.into_iter().map(row).collect()
}

fn fields(speller: Speller, structure: &SavedObject) -> Result<Vec<Section>> {
    let (editor, object) = (speller.editor, structure.object);
    let speller = Speller { digest: structure.payload.map_or(0, |it| it.digest), ..speller };
    let (ty, defaults) = (editor.describe_struct(object)?, editor.struct_defaults(object)?);
    let inside = editor.objects_within(object)?.into_iter();
    let described = inside.flat_map(|data| descriptions(speller, data, "VariablesDescriptions"));
    let mut described = Vec::from_iter(described.map(|(_, values)| values));
    described.resize(ty.fields.len(), Vec::new());
    let fields = ty.fields.iter().zip(described).map(|(field, mut values)| {
        let default = defaults.get(&field.name).and_then(|it| speller.item(it, &field.ty));
        values.extend(default.map(|default| ("default".to_owned(), default)));
        // The GUID at the end of the stored name outlasts a rename.
        let key = field.display_name.as_ref().and(field.name.rsplit('_').next());
        let title = format!("field {}: {}", field.public_name(), field.ty);
        Section { values, ..Section::new(key.unwrap_or(&field.name), title) }
    });
    Ok(fields.collect())
}

fn entries(speller: Speller, enumeration: Object) -> Result<Vec<Section>> {
    let ty = speller.editor.describe_enum(enumeration)?;
    let entries = ty.entries.iter();
    Ok(entries.map(|it| Section::new(&*it.name, format!("entry {}", it.public_name()))).collect())
}

/// Their values are among the class defaults.
pub(super) fn variables(speller: Speller, blueprint: Object) -> Vec<Section> {
    let described = descriptions(speller, blueprint, Blueprint::NewVariables.name).into_iter();
    let variables = described.map(|(description, mut values)| {
        let is_usual = |name: &str, text: &str| USUAL_FOR_A_VARIABLE.contains(&(name, text));
        values.retain(|(name, item)| !is_usual(name, &item.inline()));
        for (name, item) in &mut values {
            if name == BPVariableDescription::PropertyFlags.name
                && let Ok(bits) = item.inline().parse::<i64>()
            {
                *item = Item::Leaf(format!("{bits:#x} {}", flags(bits).join(" ")).trim().into());
            }
        }
        let declared = spelling::variable(speller.editor, &description);
        let name = declared.rsplit_once(": ").map_or(&*declared, |(name, _)| name);
        Section { values, ..Section::new(name, format!("variable {declared}")) }
    });
    variables.collect()
}

/// Each struct of an array, with those of its fields that are set.
fn descriptions(speller: Speller, owner: Object, property: &str) -> Vec<(Value, Entries)> {
    let editor = speller.editor;
    let read = || {
        let field = editor.properties_of(owner).ok()?.field(property)?.clone();
        let value = editor.read(&Place::new(owner, field.name)).ok()?;
        let (Value::List(items), Type::Array(ty)) = (value, field.ty) else { return None };
        let describe = |item: Value| match speller.item(&item, &ty).map(|it| it.without_zeros()) {
            Some(Item::Struct(values)) => (item, values),
            _ => (item, Vec::new()),
        };
        Some(items.into_iter().map(describe).collect())
    };
    read().unwrap_or_default()
}

/// The literals that were typed into a node, and the wires that leave it.
pub(super) fn pins(speller: Speller, node: Object) -> Result<Entries> {
    let (editor, mut literals, mut wires) = (speller.editor, Vec::new(), Vec::new());
    for pin in editor.pins(node)? {
        let name = spelling::without_guid(&pin.name).to_owned();
        if pin.is_output && !pin.links.is_empty() {
            let ends = past_reroutes(editor, &pin.links).into_iter().map(|link| {
                let pins = editor.pins(link.node).unwrap_or_default();
                let to = pins.iter().find(|it| it.id == link.pin).map_or("?", |it| &it.name);
                let node = editor.name_of(link.node).unwrap_or_default();
                Item::Leaf(format!("{node}.{}", spelling::without_guid(to)))
            });
            let ends = Some(sorted(ends.collect())).filter(|ends| !ends.is_empty());
            wires.extend(ends.map(|ends| (name.clone(), Item::List(ends))));
        }
        let is_edited = spelling::tidy(&pin.default_value) != spelling::tidy(&pin.initial_value)
            || !pin.default_text.is_empty();
        let literal = match pin.default_object {
            _ if !pin.links.is_empty() || pin.hidden => None,
            Some(object) => Some(speller.reference(object)),
            None if pin.default_value.starts_with('/') => Some(speller.path(&pin.default_value)),
            None => is_edited.then(|| spelling::literal(editor, &pin)),
        };
        let is_implied = |it: &String| {
            let initial = spelling::tidy(&pin.initial_value);
            spelling::is_zero(it) && (initial.is_empty() || spelling::is_zero(&initial))
        };
        literals.extend(literal.filter(|it| !is_implied(it)).map(|it| (name, Item::Leaf(it))));
    }
    let groups = [("pins", literals), (WIRES, wires)].into_iter();
    let entries = groups.flat_map(|(group, entries)| {
        sorted(entries).into_iter().map(move |(name, item)| (format!("{group}.{name}"), item))
    });
    Ok(entries.collect())
}

fn past_reroutes(editor: &Editor, links: &[PinRef]) -> Vec<PinRef> {
    let (mut pending, mut seen, mut ends) = (links.to_vec(), HashSet::new(), Vec::new());
    while let Some(link) = pending.pop() {
        if !editor.class_name_of(link.node).is_ok_and(|class| class == REROUTE) {
            ends.push(link);
        } else if seen.insert(link.node) {
            let pins = editor.pins(link.node).unwrap_or_default().into_iter();
            pending.extend(pins.filter(|pin| pin.is_output).flat_map(|pin| pin.links));
        }
    }
    ends
}
