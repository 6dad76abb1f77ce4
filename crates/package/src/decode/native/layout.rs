//! A small language for the layouts of structs, and its interpreter.

use crate::decode::Decoder;
use crate::error::Parse;
use crate::version::{self, Change};
use crate::{Kind, Name, Property, PropertyType, Value};

pub(super) type Layout = &'static [Part];

/// One step of a struct's layout.
pub(super) enum Part {
    /// A field, named as reflection names it.
    Field(&'static str, Encoding),
    /// Padding, or data with no field of its own.
    Skip(usize),
    /// Tagged properties.
    Tagged,
    /// The fields of a base struct.
    Base(Layout),
    /// The first layout from a version on, and the second before it.
    Versioned(Change, Layout, Layout),
    /// A boolean, then the first layout if it is true and the second if not.
    Flagged(Layout, Layout),
    /// What the other steps cannot express.
    Custom(fn(&mut Decoder<'_>, &mut Vec<Property>) -> Parse<()>),
}

/// How one field is saved.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    /// As a property of this kind saves it.
    Plain(Kind),
    /// A `double` from 5.0, and a `float` before.
    Real,
    /// A name from 4.19, and a string before.
    PinName,
    /// A boolean of four bytes.
    WideBool,
    /// A byte, with the enum's name and its enumerators in order.
    Enum(&'static str, &'static [&'static str]),
    /// A struct in its usual layout.
    Struct(&'static str),
    /// A struct in a layout that it has only here.
    Inline(&'static str, Layout),
    Array(&'static Encoding),
    /// An array with the size of an element ahead of it.
    Bulk(&'static Encoding),
    Map(&'static Encoding, &'static Encoding),
}

pub(super) const BOOL: Encoding = Encoding::Plain(Kind::Bool);
pub(super) const BYTES: Encoding = Encoding::Array(&U8);
pub(super) const F32: Encoding = Encoding::Plain(Kind::Float);
pub(super) const F64: Encoding = Encoding::Plain(Kind::Double);
pub(super) const GUID: Encoding = Encoding::Struct("Guid");
pub(super) const I32: Encoding = Encoding::Plain(Kind::Int);
pub(super) const I64: Encoding = Encoding::Plain(Kind::Int64);
pub(super) const NAME: Encoding = Encoding::Plain(Kind::Name);
pub(super) const OBJECT: Encoding = Encoding::Plain(Kind::Object);
pub(super) const SOFT_PATH: Encoding = Encoding::Struct("SoftObjectPath");
pub(super) const STRING: Encoding = Encoding::Plain(Kind::Str);
pub(super) const U8: Encoding = Encoding::Plain(Kind::Byte);
pub(super) const U32: Encoding = Encoding::Plain(Kind::UInt32);
pub(super) const U64: Encoding = Encoding::Plain(Kind::UInt64);

impl Decoder<'_> {
    pub(super) fn parts(&mut self, layout: Layout, fields: &mut Vec<Property>) -> Parse<()> {
        layout.iter().try_for_each(|part| match *part {
            Part::Field(name, encoding) => self.push_field(name, encoding, fields),
            Part::Skip(size) => self.skip(size),
            Part::Tagged => self.tagged_properties().map(|tagged| fields.extend(tagged)),
            Part::Base(base) => self.parts(base, fields),
            Part::Versioned(change, since, before) => {
                self.parts(if self.has(change) { since } else { before }, fields)
            }
            Part::Flagged(set, clear) => {
                let layout = if self.bool()? { set } else { clear };
                self.parts(layout, fields)
            }
            Part::Custom(read) => read(self, fields),
        })
    }

    pub(super) fn laid_out(&mut self, layout: Layout) -> Parse<Value> {
        let mut fields = Vec::with_capacity(layout.len());
        self.nested(|this| this.parts(layout, &mut fields))?;
        Ok(Value::Struct(crate::Properties(fields)))
    }

    pub(super) fn push_field(
        &mut self,
        name: &'static str,
        encoding: Encoding,
        fields: &mut Vec<Property>,
    ) -> Parse<()> {
        let value = self.encoded(encoding)?;
        fields.push(field(name, self.type_of(encoding), value));
        Ok(())
    }

    fn encoded(&mut self, encoding: Encoding) -> Parse<Value> {
        Ok(match encoding {
            Encoding::Plain(kind) => self.value(&kind.into())?,
            Encoding::Real => self.value(&self.real().into())?,
            Encoding::PinName => Value::Name(self.pin_name()?),
            Encoding::WideBool => Value::Bool(self.bool()?),
            Encoding::Enum(_, names) => {
                let value = self.u8()?;
                let name = names.get(usize::from(value));
                name.map_or(Value::Int(value.into()), |name| Value::Enum(Name::fixed(name)))
            }
            Encoding::Struct(name) => self.struct_value(Some(name))?,
            Encoding::Inline(_, layout) => self.laid_out(layout)?,
            Encoding::Array(Encoding::Plain(Kind::Byte)) => self.bytes()?,
            Encoding::Array(element) => Value::Array(self.list(|this| this.encoded(*element))?),
            Encoding::Bulk(element) => {
                let element_size = self.size()?;
                let count = self.count(element_size.max(1))?;
                let window = self.window(count * element_size)?;
                let read = |this: &mut Self| this.repeat(count, |this| this.encoded(*element));
                Value::Array(self.exactly(window, read)?)
            }
            Encoding::Map(key, value) => Value::Map {
                entries: self.list(|this| Ok((this.encoded(*key)?, this.encoded(*value)?)))?,
                removed: Box::default(),
            },
        })
    }

    fn type_of(&self, encoding: Encoding) -> PropertyType {
        match encoding {
            Encoding::Plain(kind) => kind.into(),
            Encoding::Real => self.real().into(),
            Encoding::PinName => Kind::Name.into(),
            Encoding::WideBool => Kind::Bool.into(),
            Encoding::Enum(name, _) => PropertyType::named(Kind::Enum, name),
            Encoding::Struct(name) | Encoding::Inline(name, _) => {
                PropertyType::named(Kind::Struct, name)
            }
            Encoding::Array(element) | Encoding::Bulk(element) => {
                PropertyType::container(Kind::Array, [self.type_of(*element)])
            }
            Encoding::Map(key, value) => {
                PropertyType::container(Kind::Map, [self.type_of(*key), self.type_of(*value)])
            }
        }
    }

    fn real(&self) -> Kind {
        if self.has(version::LARGE_WORLD_COORDINATES) { Kind::Double } else { Kind::Float }
    }
}

pub(in crate::decode) fn field(
    name: &'static str,
    ty: impl Into<PropertyType>,
    value: Value,
) -> Property {
    Property { name: Name::fixed(name), index: 0, ty: ty.into(), value }
}
