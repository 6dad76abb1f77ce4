//! Slots to values, and back.

use std::rc::Rc;

use gantry_engine::{
    Error, Fields, Handle, Instance, IntType, Object, ObjectPath, Result, StructType, Text, Value,
    code,
};

use super::slot::{Members, Scope, Scratch, Slot};
use crate::abi::{Kind, Op, StringForm};
use crate::layout::Form;
use crate::shim::fitting;

impl Slot<'_> {
    pub(super) fn load(&self) -> Result<Value> {
        self.load_as(false)
    }

    /// As [`Slot::load`], but an opaque struct, or a picture's pixels, come out whole as a handle.
    pub(super) fn load_output(&self) -> Result<Value> {
        self.load_as(true)
    }

    fn load_as(&self, handles: bool) -> Result<Value> {
        let load = |slot: Slot| slot.load_as(handles);
        let list = || self.elements()?.map(load).collect::<Result<_>>().map(Value::List);
        let fields = |members: &Members| {
            let is_picture = handles && members.layout.ty.is_picture();
            let named = |slot: Slot| {
                let name = slot.field.property.name.clone();
                match is_picture && name == StructType::PIXELS {
                    true => Ok((name, Value::Handle(Handle(Rc::new(slot.pixels()?))))),
                    false => Ok((name, load(slot)?)),
                }
            };
            members.all().map(named).collect::<Result<_>>().map(Fields)
        };
        Ok(match &self.field.form {
            _ if self.count > 1 => list()?,
            // SAFETY: the form is a bool.
            Form::Bool => Value::Bool(unsafe { self.run(Op::GetBool, [0; 2], "") }.is_true()),
            Form::Int(ty) => Value::Int(self.integer(*ty)),
            Form::Float => Value::Float(f32::from_bits(self.bits() as u32).into()),
            Form::Double => Value::Float(f64::from_bits(self.bits())),
            Form::Enum(int, ty) => {
                let number = self.integer(*int);
                let entry = ty.entries.iter().find(|entry| entry.value == Some(number as i64));
                entry.map_or(Value::Int(number), |entry| Value::Enum(entry.name.clone()))
            }
            Form::String(form) => self.load_string(*form),
            Form::Reference(_) | Form::Class(_) => {
                // SAFETY: the form is a reference.
                Value::Object(unsafe { self.run(Op::GetObject, [0; 2], "") }.object())
            }
            Form::Opaque(structure) if handles => Value::Handle(self.detach(*structure)?),
            Form::Opaque(_) => self.load_string(StringForm::Exported),
            Form::Struct(_) => {
                Value::Struct(self.members()?.as_ref().map(fields).transpose()?.unwrap_or_default())
            }
            Form::Instanced => Value::InstancedStruct(match self.members()? {
                Some(payload) => {
                    Some(Instance { ty: payload.layout.ty.clone(), fields: fields(&payload)? })
                }
                None => None,
            }),
            Form::Array(_) => list()?,
            Form::Set(_) => {
                Value::List(self.hashed()?.into_iter().map(load).collect::<Result<_>>()?)
            }
            Form::Map(..) => {
                let pair =
                    |pair: &[Slot]| Ok((pair[0].load_as(handles)?, pair[1].load_as(handles)?));
                Value::Map(self.hashed()?.chunks(2).map(pair).collect::<Result<_>>()?)
            }
        })
    }

    fn integer(&self, ty: IntType) -> i128 {
        let spare = 64 - ty.bits;
        match ty.signed {
            true => ((self.bits() << spare).cast_signed() >> spare).into(),
            false => self.bits().into(),
        }
    }

    fn load_string(&self, form: StringForm) -> Value {
        // SAFETY: the form is the field's own, or the exported one, which every property has.
        let get = |form| unsafe { self.run(Op::GetString, [form as u64, 0], "") }.text();
        let text = get(form);
        match form {
            StringForm::Name => Value::Name(text.into()),
            StringForm::String => Value::String(text),
            StringForm::SoftPointer | StringForm::SoftPath => Value::Soft(text),
            StringForm::Exported => Value::Exported(text),
            StringForm::Text => {
                let identity = Some(get(StringForm::Exported)).filter(|exported| *exported != text);
                Value::Text(Text { display: text, identity })
            }
        }
    }

    fn detach(&self, structure: Object) -> Result<Handle> {
        let copy = Scope::new(self.types.shim, structure)?;
        let words = [self.field.address.word(), copy.memory, self.address()];
        // SAFETY: both values are of the property's struct.
        unsafe { self.types.shim.run(Op::CopyStruct, &words, "") };
        Ok(Handle(Rc::new(copy)))
    }

    pub(super) fn store(&self, value: &Value) -> Result<()> {
        match (&self.field.form, value) {
            (_, Value::List(items)) if self.count > 1 && items.len() == self.count => {
                self.store_each(items)?
            }
            _ if self.count > 1 => return Err(self.cannot_hold(value)),
            (Form::Bool, Value::Bool(set)) => {
                // SAFETY: the form is a bool.
                unsafe { self.run(Op::SetBool, [u64::from(*set), 0], "") };
            }
            (Form::Int(ty) | Form::Enum(ty, _), Value::Int(number))
                if ty.range().contains(number) =>
            {
                self.set_bits(*number as u64);
            }
            (Form::Float, Value::Float(number)) => self.set_bits((*number as f32).to_bits().into()),
            (Form::Double, Value::Float(number)) => self.set_bits(number.to_bits()),
            (Form::Enum(_, ty), Value::Enum(name)) => {
                let number = ty
                    .entries
                    .iter()
                    .find(|entry| entry.name == *name)
                    .and_then(|entry| entry.value);
                self.set_bits(number.ok_or_else(|| self.cannot_hold(value))?.cast_unsigned());
            }
            (Form::String(_) | Form::Opaque(_), Value::Exported(text)) => self.import(text)?,
            (Form::String(form), _) => self.store_string(*form, value)?,
            (Form::Reference(base), Value::Object(target)) => {
                let class = target.map(|target| self.types.shim.class_of(target)).transpose()?;
                self.store_reference(*target, class, *base)?;
            }
            (Form::Class(base), Value::Object(class)) => {
                self.store_reference(*class, *class, *base)?
            }
            (Form::Opaque(structure), Value::Handle(handle)) => {
                let held = handle.0.downcast_ref::<Scope>().filter(|held| held.owner == *structure);
                let source = held.ok_or_else(|| self.cannot_hold(value))?.memory;
                // SAFETY: the handle holds a value of the property's struct.
                unsafe { self.run(Op::CopyStruct, [source, 0], "") };
            }
            (Form::Struct(_), Value::Struct(fields)) => self.store_fields(fields)?,
            (Form::Instanced, Value::InstancedStruct(instance)) => {
                self.store_payload(instance.as_ref())?
            }
            (Form::Array(_), Value::List(items)) if i32::try_from(items.len()).is_ok() => {
                // SAFETY: the form is an array.
                unsafe { self.run(Op::ArrayReset, [items.len() as u64, 0], "") };
                self.store_each(items)?;
            }
            (Form::Set(element), Value::List(items)) => {
                // SAFETY: the form is a set.
                unsafe { self.run(Op::SetEmpty, [0; 2], "") };
                for item in items {
                    let item = Scratch::holding(self.types, element, item)?;
                    // SAFETY: the scratch is of the set's element type.
                    unsafe { self.run(Op::SetAdd, [item.address(), 0], "") };
                }
            }
            (Form::Map(..), Value::Map(entries)) => {
                // SAFETY: the form is a map.
                unsafe { self.run(Op::MapEmpty, [0; 2], "") };
                entries.iter().try_for_each(|(key, value)| self.insert(key, Some(value)))?;
            }
            _ => return Err(self.cannot_hold(value)),
        }
        Ok(())
    }

    fn store_each(&self, items: &[Value]) -> Result<()> {
        self.elements()?.zip(items).try_for_each(|(slot, item)| slot.store(item))
    }

    fn store_fields(&self, fields: &Fields) -> Result<()> {
        let Some(members) = self.members()? else { return Ok(()) };
        fields.0.iter().try_for_each(|(name, value)| members.get(name)?.store(value))
    }

    fn store_payload(&self, instance: Option<&Instance>) -> Result<()> {
        let shim = self.types.shim;
        let mut structure = Object(0);
        if let Some(instance) = instance {
            let found = shim.ask(Op::FindObject, false, &instance.ty.path).object();
            structure = found.ok_or_else(Error::object_gone)?;
            shim.expect(structure, &[Kind::Struct])?;
        }
        // SAFETY: the form is an instanced struct, and the handle is a live struct or none.
        unsafe { self.run(Op::SetPayload, [structure.0, 0], "") };
        instance.map_or(Ok(()), |instance| self.store_fields(&instance.fields))
    }

    fn store_reference(
        &self,
        target: Option<Object>,
        class: Option<Object>,
        base: Object,
    ) -> Result<()> {
        class.map_or(Ok(()), |class| self.types.shim.expect_subclass(class, base))?;
        // SAFETY: the form is a reference, and the target is alive and of its class, or none.
        unsafe { self.run(Op::SetObject, [target.map_or(0, |target| target.0), 0], "") };
        Ok(())
    }

    fn store_string(&self, form: StringForm, value: &Value) -> Result<()> {
        let text = match (form, value) {
            (StringForm::Name, Value::Name(name)) => fitting(name)?,
            (StringForm::String, Value::String(text)) => text,
            (StringForm::Text, Value::Text(Text { identity: Some(identity), .. })) => {
                return self.import(identity);
            }
            (StringForm::Text, Value::Text(text)) => &text.display,
            (StringForm::SoftPointer | StringForm::SoftPath, Value::Soft(path)) => {
                if !path.is_empty() {
                    ObjectPath::parse(path)?;
                }
                path
            }
            _ => return Err(self.cannot_hold(value)),
        };
        // SAFETY: the form is the field's own.
        unsafe { self.run(Op::SetString, [form as u64, 0], text) };
        Ok(())
    }

    /// Stores the engine's text form of a value.
    pub(super) fn import(&self, text: &str) -> Result<()> {
        // SAFETY: every property has the exported form.
        let imported = unsafe { self.run(Op::SetString, [StringForm::Exported as u64, 0], text) };
        match imported.is_true() {
            true => Ok(()),
            false => Err(self.cannot_hold(&Value::Exported(text.to_owned()))),
        }
    }

    fn cannot_hold(&self, value: &Value) -> Error {
        let shown: String = format!("{value:?}").chars().take(80).collect();
        let detail = format!("`{}` cannot hold {shown}", self.field.property.name);
        Error::new(code::VALUE_COERCION_FAILED, detail)
    }
}
