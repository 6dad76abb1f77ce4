//! Property tags, in the layouts before and from 5.4.

use super::{Decoder, undecoded};
use crate::cursor::Cursor;
use crate::error::Parse;
use crate::{Kind, Name, Properties, Property, PropertyType, Value, version};

const HAS_INDEX: u8 = 0x01;
const HAS_GUID: u8 = 0x02;
const HAS_EXTENSIONS: u8 = 0x04;
const NATIVE: u8 = 0x08;
const BOOL_TRUE: u8 = 0x10;
const SKIPPED: u8 = 0x20;

const EXTENSION_OVERRIDABLE: u8 = 0x02;

pub(super) struct Tag {
    pub(super) ty: PropertyType,
    size: usize,
    index: u32,
    flags: u8,
}

impl<'a> Decoder<'a> {
    /// Reads tags and their values up to the closing `None`.
    pub(crate) fn tagged_properties(&mut self) -> Parse<Properties> {
        self.nested(|this| {
            let mut properties = Vec::new();
            while let Some(name) = this.name()?.unless_none() {
                this.spend(1)?;
                let mut tag = this.tag()?;
                let window = this.window(tag.size)?;
                let value = this.tagged_value(&name, &mut tag, window);
                properties.push(Property { name, index: tag.index, ty: tag.ty, value });
            }
            Ok(Properties(properties))
        })
    }

    fn tagged_value(&mut self, name: &Name, tag: &mut Tag, window: Cursor<'a>) -> Value {
        if tag.flags & SKIPPED != 0 {
            return undecoded(window, "the editor saved the tag without its value");
        }
        let ty = &mut tag.ty;
        let value = match ty.kind {
            Kind::Bool => Ok(Value::Bool(tag.flags & BOOL_TRUE != 0)),
            Kind::Array | Kind::Set | Kind::Map if !self.has(version::TAG_TYPE_TREE) => {
                self.untyped_container(name, ty, window)
            }
            Kind::Struct => self.sized_struct(ty, window),
            _ => self.exactly(window, |this| this.value(ty)),
        };
        value.unwrap_or_else(|fault| {
            let is_native = tag.flags & NATIVE != 0;
            let reason = "its struct has a native layout that is not known";
            undecoded(window, if is_native { reason } else { fault.problem })
        })
    }

    /// The part of a tag after the property's name.
    pub(super) fn tag(&mut self) -> Parse<Tag> {
        let tag = if self.has(version::TAG_TYPE_TREE) { self.tree_tag() } else { self.flat_tag() }?;
        if tag.flags & HAS_GUID != 0 {
            self.skip(16)?;
        }
        if tag.flags & HAS_EXTENSIONS != 0 && self.u8()? & EXTENSION_OVERRIDABLE != 0 {
            let _operation_and_logic = self.take(5)?;
        }
        Ok(tag)
    }

    fn tree_tag(&mut self) -> Parse<Tag> {
        let ty = self.type_tree()?;
        let size = self.size()?;
        let flags = self.u8()?;
        let index = if flags & HAS_INDEX != 0 { self.u32()? } else { 0 };
        Ok(Tag { ty, size, index, flags })
    }

    /// A tree such as `MapProperty(NameProperty, StructProperty(Vector(/Script/CoreUObject)))`.
    fn type_tree(&mut self) -> Parse<PropertyType> {
        let mut ty = PropertyType::from(self.kind()?);
        let mut children = self.count(12)?;
        match ty.kind {
            _ if children == 0 => {}
            Kind::Struct | Kind::Enum | Kind::Byte => {
                ty.name = Some(self.name()?);
                let mut outers = self.count(12)?;
                if outers > 0 {
                    ty.package = Some(self.name()?);
                    outers = outers - 1 + self.count(12)?;
                }
                children = children - 1 + outers;
            }
            Kind::Array | Kind::Set | Kind::Map | Kind::Optional => {
                ty.inner = self.nested(|this| this.repeat(children, Self::type_tree))?.into();
                children = 0;
            }
            _ => {}
        }
        while children > 0 {
            self.skip(8)?;
            children = children - 1 + self.count(12)?;
        }
        Ok(ty)
    }

    fn flat_tag(&mut self) -> Parse<Tag> {
        let mut ty = PropertyType::from(self.kind()?);
        let size = self.size()?;
        let index = self.u32()?;
        let mut flags = if self.has(version::TAG_EXTENSIONS) { HAS_EXTENSIONS } else { 0 };
        match ty.kind {
            Kind::Struct => {
                ty.name = Some(self.name()?);
                let _struct_guid = self.guid()?;
            }
            Kind::Bool if self.u8()? != 0 => flags |= BOOL_TRUE,
            Kind::Byte | Kind::Enum => ty.name = self.name()?.unless_none().map(short_name),
            Kind::Array | Kind::Set | Kind::Optional => ty.inner = [self.kind()?.into()].into(),
            Kind::Map => ty.inner = [self.kind()?.into(), self.kind()?.into()].into(),
            _ => {}
        }
        if self.u8()? != 0 {
            flags |= HAS_GUID;
        }
        Ok(Tag { ty, size, index, flags })
    }

    pub(crate) fn kind(&mut self) -> Parse<Kind> {
        self.keyword().map(Kind::from_class_name)
    }
}

/// Some versions name an enum by its path.
fn short_name(name: Name) -> Name {
    name.rsplit_once('.').map(|(_, short)| short.to_owned()).map_or(name, Name::from)
}
