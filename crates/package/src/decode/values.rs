//! A value of each kind of property, without its tag.

use super::Decoder;
use crate::cursor::Cursor;
use crate::error::Parse;
use crate::{Delegate, Header, Kind, Name, ObjectRef, PropertyType, Value, version};

impl Decoder<'_> {
    pub(crate) fn value(&mut self, ty: &PropertyType) -> Parse<Value> {
        Ok(match ty.kind {
            Kind::Bool => Value::Bool(self.u8()? != 0),
            Kind::Byte if ty.name.is_none() => Value::Int(self.u8()?.into()),
            Kind::Byte | Kind::Enum => Value::Enum(self.name()?),
            Kind::Int8 => Value::Int(self.i8()?.into()),
            Kind::Int16 => Value::Int(self.i16()?.into()),
            Kind::Int => Value::Int(self.i32()?.into()),
            Kind::Int64 => Value::Int(self.i64()?),
            Kind::UInt16 => Value::Int(self.u16()?.into()),
            Kind::UInt32 => Value::Int(self.u32()?.into()),
            Kind::UInt64 => Value::UInt(self.u64()?),
            Kind::Float => Value::Float(self.f32()?),
            Kind::Double => Value::Double(self.f64()?),
            Kind::Name => Value::Name(self.name()?),
            Kind::Str => Value::Str(self.string()?),
            Kind::Utf8Str => Value::Str(self.utf8_string()?.into_owned()),
            Kind::Text => Value::Text(Box::new(self.text()?)),
            Kind::Object | Kind::Class | Kind::WeakObject | Kind::Interface => {
                Value::Object(self.object()?)
            }
            Kind::LazyObject => Value::Guid(self.guid()?),
            Kind::SoftObject | Kind::SoftClass => Value::SoftObject(self.soft_path()?),
            Kind::FieldPath => self.field_path()?,
            Kind::Delegate => {
                let bound = Some(self.delegate()?).filter(|it| !it.function.is_none());
                Value::Delegates(bound.into_iter().collect())
            }
            Kind::MulticastDelegate | Kind::SparseDelegate => {
                Value::Delegates(self.list(Self::delegate)?)
            }
            Kind::Struct => self.struct_value(ty.name.as_deref())?,
            Kind::Array | Kind::Set | Kind::Map | Kind::Optional => {
                self.nested(|this| this.container(ty))?
            }
            Kind::Unknown => return Err(self.fault("its class of property is not known")),
        })
    }

    fn delegate(&mut self) -> Parse<Delegate> {
        Ok(Delegate { object: self.object()?, function: self.name()? })
    }

    fn field_path(&mut self) -> Parse<Value> {
        let mut path = self.list(Self::name)?;
        path.retain(|name| !name.is_none());
        let has_owner =
            self.has(version::FIELD_PATH_OWNER_MAIN) || self.has(version::FIELD_PATH_OWNER_RELEASE);
        let owner = if has_owner { self.object()? } else { ObjectRef::Null };
        Ok(Value::FieldPath { path, owner })
    }

    pub(crate) fn soft_path(&mut self) -> Parse<Name> {
        let package = self.package;
        if package.soft_paths.is_empty() {
            return inline_soft_path(&package.header, self);
        }
        let path = package.soft_paths.get(self.size()?);
        path.cloned().ok_or_else(|| self.fault("a soft path is not in the table"))
    }
}

/// A soft path that is spelled out, not an index into the package's table of them.
pub(crate) fn inline_soft_path(header: &Header, input: &mut Cursor<'_>) -> Parse<Name> {
    if !header.versions().has(version::SOFT_PATH_NAMES) {
        let path = Name::from(input.string()?).unless_none();
        return Ok(path.unwrap_or(Name::fixed("")));
    }
    let root = header.names.name(input)?;
    let mut asset = None;
    if header.versions().has(version::TOP_LEVEL_ASSET_PATHS) {
        asset = header.names.name(input)?.unless_none();
    }
    Ok(match (asset, &*input.utf8_string()?) {
        _ if root.is_none() => Name::fixed(""),
        (None, "") => root,
        (None, sub_path) => [&root, ":", sub_path].concat().into(),
        (Some(asset), "") => [&root, ".", &asset].concat().into(),
        (Some(asset), sub_path) => [&root, ".", &asset, ":", sub_path].concat().into(),
    })
}
