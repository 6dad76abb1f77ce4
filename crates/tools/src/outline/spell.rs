//! The engine's values as items.

use gantry_engine::{
    Editor, Fields, Name, Object, ObjectPath, Place, SavedObject, StructType, Type, Unknown, Value,
};
use xxhash_rust::xxh3::xxh3_64;

use super::item::{Entries, Item};
use super::noise::is_noise;
use crate::blueprints::bindings::SCS_Node;
use crate::graphs::spelling::without_guid;
use crate::inspect::Node;
use crate::properties::changes::change;
use crate::widgets::bindings::PanelSlot;

/// A longer array of bytes is data, not a list.
const MAX_BYTES_LISTED: usize = 32;
/// What stands for the asset's own name, so that a copy of it does not differ everywhere.
const OWN_NAME: &str = "self";
pub(crate) const TEMPLATE_SUFFIX: &str = "_GEN_VARIABLE";

#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub editor: &'a Editor,
    pub package: &'a str,
    /// The actor or other object whose parts go by their names alone.
    pub scope: &'a str,
    /// Of the saved value that is being spelled. It stands for any part that is not decoded.
    pub digest: u64,
}

impl Speller<'_> {
    /// The properties that an object saved. `owner` is the class that it counts as.
    pub(super) fn properties(self, saved: &SavedObject, owner: &str) -> Entries {
        let editor = self.editor;
        let ty = match editor.properties_of(saved.object) {
            Ok(ty) => ty,
            Err(error) => return vec![unreadable(&error)],
        };
        let entries = ty.fields.iter().filter_map(|property| {
            let digest = *saved.properties.get(&property.name)?;
            (!is_noise(owner, &property.name)).then_some(())?;
            let place = Place::new(saved.object, property.name.clone());
            let value = editor.read(&place).unwrap_or(Value::Unknown(Unknown::Undecoded));
            // The parent on disk may have changed since, so what was saved shows even if equal.
            let value = change(editor, &place, value.clone(), &property.ty).unwrap_or(value);
            let item = Self { digest, ..self }.item(&value, &property.ty)?;
            // A component or widget is held in a variable of its own name, which says nothing.
let is_implied = matches!((&value, &item), (Value::Object(_), Item::Leaf(it)) if property.name == **it);
(!is_implied).then(|| (property.public_name().to_string(), item))
        });
        sorted(entries.collect())
    }

    pub(super) fn fields(self, fields: &Fields, ty: &StructType) -> Entries {
        let owner = if ty.path.starts_with("/Script/") || !ty.path.starts_with('/') {
            ty.name()
        } else {
            ""
        };
        let shown = ty.fields.iter().filter(|field| !is_noise(owner, &field.name));
        let entries = shown.filter_map(|field| {
            let item = self.item(fields.get(&field.name)?, &field.ty)?;
            Some((without_guid(field.public_name()).to_owned(), item))
        });
        sorted(entries.collect())
    }

    /// None for a default that is not on disk.
    pub(super) fn item(self, value: &Value, ty: &Type) -> Option<Item> {
        let element = |value, ty| self.item(value, ty).unwrap_or(Item::Struct(Vec::new()));
        Some(Item::Leaf(match (value, ty) {
            (Value::Unknown(Unknown::Default) | Value::Handle(_), _) => return None,
            (Value::Bool(it), _) => it.to_string(),
            (Value::Int(it), _) => it.to_string(),
            (Value::Float(it), _) => number(*it),
            (Value::Name(it), _) if *it == Name::NONE => it.to_string(),
            (Value::Name(it), _) => format!("{:?}", it.as_str()),
            (Value::String(it), _) => format!("{it:?}"),
            (Value::Text(it), _) => format!("{:?}", it.display),
            (Value::Exported(it), _) if it.is_empty() => Name::NONE.to_string(),
            (Value::Exported(it), _) => it.replace(&format!("{}.", self.package), ""),
            (Value::Enum(name), Type::Enum(ty)) => {
                let entry = ty.entries.iter().find(|entry| entry.name == *name);
                entry.map_or(name, |entry| entry.public_name()).to_string()
            }
            (Value::Object(Some(object)), _) => self.reference(*object),
            (Value::Soft(path), _) if !path.is_empty() => self.path(path),
            (Value::Object(None) | Value::Soft(_) | Value::InstancedStruct(None), _) => {
                Name::NONE.to_string()
            }
            (Value::Struct(fields), Type::Struct(ty)) => match tuple(fields, ty) {
                Some(text) => text,
                None => {
                    let fields = self.fields(fields, ty);
                    return (!fields.is_empty()).then_some(Item::Struct(fields));
                }
            },
            (Value::InstancedStruct(Some(it)), _) => {
                let mut fields = self.fields(&it.fields, &it.ty);
                fields.insert(0, ("$struct".to_owned(), Item::Leaf(it.ty.name().to_owned())));
                return Some(Item::Struct(fields));
            }
            (Value::List(items), Type::Array(ty))
                if items.len() > MAX_BYTES_LISTED
                    && matches!(**ty, Type::Int(it) if it.bits == 8) =>
            {
                let digest = xxh3_64(format!("{items:?}").as_bytes());
                format!("({} bytes #{:08x})", items.len(), digest as u32)
            }
            (
                Value::List(items),
                Type::Array(inner) | Type::FixedArray(inner, _) | Type::Set(inner),
            ) => {
                let items = Vec::from_iter(items.iter().map(|item| element(item, inner)));
                return Some(Item::List(if matches!(ty, Type::Set(_)) {
                    sorted(items)
                } else {
                    items
                }));
            }
            (Value::Map(entries), Type::Map(key_type, value_type)) => {
                let entries = entries.iter().map(|(key, value)| {
                    (element(key, key_type).inline(), element(value, value_type))
                });
                return Some(Item::Map(sorted(entries.collect())));
            }
            _ => format!("(not decoded #{:08x})", self.digest as u32),
        }))
    }

    /// A panel's slot or a construction script's node goes by what it holds.
    pub(super) fn reference(self, object: Object) -> String {
        let object = content_of(self.editor, object).unwrap_or(object);
        let path = self.path(&self.editor.path_of(object).unwrap_or_default());
        let inside = path.strip_prefix(self.scope).and_then(|it| it.strip_prefix('.'));
        inside.unwrap_or(&path).to_owned()
    }

    /// An asset by its package, and an object of this package by the end of its path.
    pub(super) fn path(self, path: &str) -> String {
        let Some((package, inside)) = path.split_once('.') else { return path.to_owned() };
        let asset = ObjectPath::leaf_of(package);
        let (top, rest) = inside.split_once(':').unwrap_or((inside, ""));
        if let Some(actor) = rest.strip_prefix("PersistentLevel.")
            && (package == self.package || self.package.contains("/__External"))
        {
            return actor.to_owned();
        }
        match (package == self.package, top.contains(asset)) {
            (false, _) if inside == asset => package.to_owned(),
            (false, _) => path.to_owned(),
            (true, true) if !rest.is_empty() => {
                rest.trim_start_matches("WidgetTree.").replace(TEMPLATE_SUFFIX, "")
            }
            (true, _) => inside.replacen(asset, OWN_NAME, 1),
        }
    }
}

/// The widget in a panel's slot, or the component of a construction script's node.
pub(super) fn content_of(editor: &Editor, holder: Object) -> Option<Object> {
    let (class, node) = (editor.class_name_of(holder).ok()?, Node::of(editor, holder));
    match class.as_str() {
        "SCS_Node" => node.at(SCS_Node::ComponentTemplate).object().ok(),
        class if class.ends_with("Slot") => node.at(PanelSlot::Content).object().ok(),
        _ => None,
    }
}

pub(super) fn unreadable(error: &gantry_engine::Error) -> (String, Item) {
    ("(unreadable)".to_owned(), Item::Leaf(error.detail.clone()))
}

pub(super) fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

/// A `float` reads the same once an engine upgrade has made it a `double`, and so does a -0.
fn number(value: f64) -> String {
    let narrow = value as f32 + 0.0;
    let text =
        if f64::from(narrow) == value { format!("{narrow:?}") } else { format!("{value:?}") };
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}

/// A GUID, a vector or a colour is one value.
fn tuple(fields: &Fields, ty: &StructType) -> Option<String> {
    let name = ty.name();
    let is_tuple = ["Guid", "Rotator", "Quat", "Color", "LinearColor", "IntPoint"].contains(&name)
        || ["Vector", "Vector2D", "Vector2f", "Vector3f", "Vector4", "Vector4f"].contains(&name);
    is_tuple.then_some(())?;
    let parts = fields.0.iter().map(|(field, part)| match part {
        Value::Int(it) if name == "Guid" => Some(format!("{:08X}", *it as u32)),
        Value::Int(it) => Some(format!("{field}={it}")),
        Value::Float(it) if name.starts_with("Vector") => Some(number(*it)),
        Value::Float(it) => Some(format!("{field}={}", number(*it))),
        _ => None,
    });
    let parts = parts.collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty())?;
    Some(if name == "Guid" { parts.concat() } else { format!("({})", parts.join(", ")) })
}
