//! Property tags, in the layouts before and from 5.4.

use super::{Decoder, UNKNOWN_LAYOUT, native, undecoded};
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
    pub(super) size: usize,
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
        let is_typed = self.has(version::TAG_TYPE_TREE);
        let is_native = tag.flags & NATIVE != 0;
        let ty = &mut tag.ty;
        let value = match ty.kind {
            Kind::Bool => Ok(Value::Bool(tag.flags & BOOL_TRUE != 0)),
            Kind::Array | Kind::Set | Kind::Map if !is_typed && ty.inner.is_empty() => {
                return undecoded(
                    window,
                    "the package is too old to give the type of its elements",
                );
            }
            Kind::Array | Kind::Set | Kind::Map if !is_typed => {
                self.untyped_container(name, ty, window)
            }
            Kind::Struct if is_typed && !is_native => {
                self.exactly(window, |this| this.struct_value(None))
            }
            _ => self.sized_value(ty, window),
        };
        value.unwrap_or_else(|fault| {
            let is_struct = |ty: &PropertyType| ty.kind == Kind::Struct;
            let holds_struct = is_struct(ty) || ty.inner.iter().any(is_struct);
            let is_layout = holds_struct && (is_native || !is_typed) && !fault.is_limit();
            undecoded(window, if is_layout { UNKNOWN_LAYOUT } else { fault.problem })
        })
    }

    /// Reads a value that fills `window`.
    ///
    /// A struct with a layout of its own may still be tagged: it was in an earlier version, or it
    /// is a project's struct of the same name.
    pub(super) fn sized_value(&mut self, ty: &PropertyType, window: Cursor<'a>) -> Parse<Value> {
        self.exactly(window, |this| this.value(ty)).or_else(|fault| {
            let tagged = as_tagged(ty);
            if tagged == *ty {
                return Err(fault);
            }
            self.exactly(window, |this| this.value(&tagged)).map_err(|_| fault)
        })
    }

    /// Steps over tags and their values up to the closing `None`.
    pub(super) fn skip_tagged_properties(&mut self) -> Parse<()> {
        while !self.name()?.is_none() {
            let size = self.tag()?.size;
            self.skip(size)?;
        }
        Ok(())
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
                if self.has(version::TAG_STRUCT_GUID) {
                    self.skip(16)?;
                }
            }
            Kind::Bool if self.u8()? != 0 => flags |= BOOL_TRUE,
            Kind::Byte | Kind::Enum => ty.name = self.name()?.unless_none().map(short_name),
            Kind::Array if !self.has(version::ARRAY_ELEMENT_KINDS) => {}
            Kind::Set | Kind::Map if !self.has(version::SET_AND_MAP_ELEMENT_KINDS) => {}
            Kind::Array | Kind::Set | Kind::Optional => ty.inner = [self.kind()?.into()].into(),
            Kind::Map => ty.inner = [self.kind()?.into(), self.kind()?.into()].into(),
            _ => {}
        }
        if self.has(version::TAG_PROPERTY_GUID) && self.u8()? != 0 {
            flags |= HAS_GUID;
        }
        Ok(Tag { ty, size, index, flags })
    }

    pub(crate) fn kind(&mut self) -> Parse<Kind> {
        self.keyword().map(Kind::from_class_name)
    }
}

fn as_tagged(ty: &PropertyType) -> PropertyType {
    match &ty.name {
        Some(name) if ty.kind == Kind::Struct && native::has_layout(name) => Kind::Struct.into(),
        _ => PropertyType { inner: ty.inner.iter().map(as_tagged).collect(), ..ty.clone() },
    }
}

/// Some versions name an enum by its path.
fn short_name(name: Name) -> Name {
    name.rsplit_once('.').map(|(_, short)| short.to_owned()).map_or(name, Name::from)
}
