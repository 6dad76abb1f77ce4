//! Arrays, sets, maps and optionals.

use super::Decoder;
use crate::error::Parse;
use crate::{Kind, PropertyType, Value};

impl Decoder<'_> {
    pub(super) fn container(&mut self, ty: &PropertyType) -> Parse<Value> {
        Ok(match (ty.kind, &*ty.inner) {
            (Kind::Array, [PropertyType { kind: Kind::Byte, name: None, .. }]) => self.bytes()?,
            (Kind::Array, [element]) => Value::Array(self.list(|this| this.value(element))?),
            (Kind::Set, [element]) => Value::Set {
                removed: self.removed(element)?,
                items: self.list(|this| this.value(element))?,
            },
            (Kind::Map, [key, value]) => Value::Map {
                removed: self.removed(key)?,
                entries: self.list(|this| Ok((this.value(key)?, this.value(value)?)))?,
            },
            (Kind::Optional, [inner]) => {
                Value::Optional(if self.bool()? { Some(self.value(inner)?.into()) } else { None })
            }
            _ => return Err(self.fault("its tag does not give the type of its elements")),
        })
    }

    pub(super) fn bytes(&mut self) -> Parse<Value> {
        let size = self.size()?;
        Ok(Value::Bytes(self.take(size)?.to_vec()))
    }

    fn removed(&mut self, key: &PropertyType) -> Parse<Box<[Value]>> {
        // A count of -1 marks a container that is saved whole.
        if { self.input }.i32()? == -1 {
            return self.skip(4).map(|()| Box::default());
        }
        Ok(self.list(|this| this.value(key))?.into())
    }
}
