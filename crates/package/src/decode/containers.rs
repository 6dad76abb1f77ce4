//! Arrays, sets, maps and optionals.

use super::Decoder;
use crate::cursor::Cursor;
use crate::error::Parse;
use crate::{Kind, PropertyType, Value};

impl<'a> Decoder<'a> {
    pub(super) fn container(&mut self, ty: &PropertyType) -> Parse<Value> {
        Ok(match (ty.kind, &*ty.inner) {
            (Kind::Array, [PropertyType { kind: Kind::Byte, name: None, .. }]) => {
                let size = self.size()?;
                Value::Bytes(self.take(size)?.to_vec())
            }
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

    fn removed(&mut self, key: &PropertyType) -> Parse<Box<[Value]>> {
        Ok(self.list(|this| this.value(key))?.into())
    }

    pub(super) fn untyped_container(
        &mut self,
        _name: &str,
        ty: &mut PropertyType,
        window: Cursor<'a>,
    ) -> Parse<Value> {
        if ty.kind == Kind::Array && ty.inner[0].kind == Kind::Struct {
            return self.exactly(window, |this| {
                let count = this.count(1)?;
                this.keyword()?;
                ty.inner[0] = this.tag()?.ty;
                this.repeat(count, |this| this.value(&ty.inner[0])).map(Value::Array)
            });
        }
        self.exactly(window, |this| this.value(ty))
    }
}
