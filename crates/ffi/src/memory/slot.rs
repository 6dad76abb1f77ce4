//! A typed address in the engine's memory, and the memory that Gantry borrows from the engine.

use std::rc::Rc;

use gantry_engine::{Error, Object, Result, Step, Value, code};

use crate::abi::Op;
use crate::bridge::Reply;
use crate::layout::{Field, Form, Layout, Types};
use crate::shim::Shim;

/// An initialized value of `field`'s type, at an address that stays valid while the slot is used.
pub(super) struct Slot<'a> {
    pub types: &'a Types,
    pub field: Rc<Field>,
    address: u64,
    /// More than 1 when the slot is the whole of a C array.
    pub count: usize,
}

/// A value of a property's type that belongs to no object.
pub(super) struct Scratch<'a>(Slot<'a>);

/// A struct, or a function's parameters. The engine skips the destructor if the type has gone.
pub(super) struct Scope {
    shim: Shim,
    pub owner: Object,
    scope: u64,
    pub memory: u64,
}

impl<'a> Slot<'a> {
    /// # Safety
    ///
    /// `base` is the address of a live instance of the type that has `field`.
    pub(super) unsafe fn within(types: &'a Types, field: &Rc<Field>, base: u64) -> Self {
        Self { types, field: field.clone(), address: base + field.offset, count: field.dimension }
    }

    /// The engine gives the address of a container's element itself, so no offset is added.
    fn inner(&self, field: &Rc<Field>, address: u64) -> Self {
        Self { types: self.types, field: field.clone(), address, count: 1 }
    }

    /// # Safety
    ///
    /// `op` suits the field's form, and `words` are the rest of its arguments.
    pub(super) unsafe fn run(&self, op: Op, words: [u64; 2], text: &str) -> Reply {
        let words = [self.field.address.word(), self.address, words[0], words[1]];
        // SAFETY: a slot's property and value are valid, and the caller vouches for the rest.
        unsafe { self.types.shim.run(op, &words, text) }
    }

    pub(super) fn address(&self) -> u64 {
        self.address
    }

    /// A number's bytes, zero-extended. Every platform that the editor runs on is little-endian.
    pub(super) fn bits(&self) -> u64 {
        let mut bytes = [0; 8];
        // SAFETY: the slot is that many initialized bytes.
        unsafe {
            self.number()
                .copy_to_nonoverlapping(bytes.as_mut_ptr(), self.field.element_size as usize)
        };
        u64::from_le_bytes(bytes)
    }

    pub(super) fn set_bits(&self, bits: u64) {
        let bytes = bits.to_le_bytes();
        // SAFETY: the slot is that many bytes, and any bits are a valid number.
        unsafe {
            self.number().copy_from_nonoverlapping(bytes.as_ptr(), self.field.element_size as usize)
        };
    }

    fn number(&self) -> *mut u8 {
        assert!(matches!(
            self.field.form,
            Form::Int(_) | Form::Enum(..) | Form::Float | Form::Double
        ));
        assert!(self.field.element_size <= 8);
        std::ptr::with_exposed_provenance_mut(self.address as usize)
    }

    /// The layout and the address of a struct, or of an instanced struct's payload.
    pub(super) fn members(&self) -> Result<Option<Members<'a>>> {
        let (layout, base) = match &self.field.form {
            Form::Struct(layout) if self.count == 1 => (layout.clone(), self.address),
            Form::Instanced if self.count == 1 => {
                // SAFETY: the value is an instanced struct.
                let payload = unsafe { self.run(Op::GetPayload, [0; 2], "") };
                let Some(structure) = payload.object() else { return Ok(None) };
                (self.types.layout(structure)?, payload.words[0])
            }
            _ => return Err(self.is_not("a struct")),
        };
        Ok(Some(Members { types: self.types, layout, base }))
    }

    /// Of an array or a C array.
    pub(super) fn elements(&self) -> Result<impl ExactSizeIterator<Item = Self>> {
        let (field, first, count) = match &self.field.form {
            _ if self.count > 1 => (&self.field, self.address, self.count),
            Form::Array(element) => {
                // SAFETY: the value is an array.
                let array = unsafe { self.run(Op::ArrayElements, [0; 2], "") };
                (element, array.words[0], array.result as usize)
            }
            _ => return Err(self.is_not("an array")),
        };
        Ok((0..count)
            .map(move |index| self.inner(field, first + index as u64 * field.element_size)))
    }

    /// The bytes of an array of `FColor`, in one copy.
    pub(super) fn pixels(&self) -> Result<Vec<u8>> {
        let mut elements = self.elements()?;
        let count = elements.len();
        let Some(first) = elements.next() else { return Ok(Vec::new()) };
        assert_eq!(first.field.element_size, 4);
        let start = std::ptr::with_exposed_provenance::<u8>(first.address as usize);
        // SAFETY: an array's elements are contiguous, and a colour is four initialized bytes.
        Ok(unsafe { std::slice::from_raw_parts(start, count * 4) }.to_vec())
    }

    /// The elements of a set, or each key and then its value of a map.
    pub(super) fn hashed(&self) -> Result<Vec<Self>> {
        let (op, fields) = match &self.field.form {
            Form::Set(element) => (Op::SetElements, vec![element]),
            Form::Map(key, value) => (Op::MapEntries, vec![key, value]),
            _ => return Err(self.is_not("a set or a map")),
        };
        // SAFETY: the operation was chosen by the form.
        let addresses = unsafe { self.run(op, [0; 2], "") }.words;
        Ok(fields.iter().cycle().zip(addresses).map(|(field, at)| self.inner(field, at)).collect())
    }

    pub(super) fn map_fields(&self) -> Result<(Rc<Field>, Rc<Field>)> {
        match &self.field.form {
            Form::Map(key, value) if self.count == 1 => Ok((key.clone(), value.clone())),
            _ => Err(self.is_not("a map")),
        }
    }

    fn find(&self, key: &Value) -> Result<Option<Self>> {
        let (key_field, value_field) = self.map_fields()?;
        let key = Scratch::holding(self.types, &key_field, key)?;
        // SAFETY: the value is a map, and the scratch is of its key's type.
        let found = unsafe { self.run(Op::MapFind, [key.address(), 0], "") }.result;
        Ok((found != 0).then(|| self.inner(&value_field, found)))
    }

    /// Adds a key or replaces its value, with `value` or a default one.
    pub(super) fn insert(&self, key: &Value, value: Option<&Value>) -> Result<()> {
        let (key_field, value_field) = self.map_fields()?;
        let key = Scratch::holding(self.types, &key_field, key)?;
        let blank = Scratch::new(self.types, &value_field);
        value.map_or(Ok(()), |value| blank.0.store(value))?;
        // SAFETY: the value is a map, and the scratches are of its two types.
        unsafe { self.run(Op::MapAdd, [key.address(), blank.address()], "") };
        Ok(())
    }

    /// A map's value for `key`, which is added if need be.
    pub(super) fn entry(&self, key: &Value) -> Result<Self> {
        if self.find(key)?.is_none() {
            self.insert(key, None)?;
        }
        self.find(key)?.ok_or_else(Error::key_not_found)
    }

    pub(super) fn step(&self, step: &Step) -> Result<Self> {
        match step {
            Step::Field(name) => match self.members()? {
                Some(members) => members.get(name),
                None => Err(Error::new(code::PATH_TRAVERSAL_NULL, "the instanced struct is empty")),
            },
            Step::Index(index) => {
                let mut elements = self.elements()?;
                let len = elements.len();
                elements.nth(*index).ok_or_else(|| Error::index_out_of_range(*index, len))
            }
            Step::Key(key) => self.find(key)?.ok_or_else(Error::key_not_found),
        }
    }

    pub(super) fn rehearse(&self, value: &Value) -> Result<()> {
        let mut blank = Scratch::new(self.types, &self.field);
        blank.0.count = self.count;
        blank.0.store(value)
    }

    pub(super) fn is_not(&self, wanted: &str) -> Error {
        let detail = format!("`{}` is not {wanted}", self.field.property.name);
        Error::new(code::VALUE_COERCION_FAILED, detail)
    }
}

/// The fields of one struct value.
pub(super) struct Members<'a> {
    types: &'a Types,
    pub layout: Rc<Layout>,
    base: u64,
}

impl<'a> Members<'a> {
    pub(super) fn get(&self, name: &str) -> Result<Slot<'a>> {
        self.layout.field(name).map(|field| self.slot(field))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Slot<'a>> {
        self.layout.fields.iter().map(|field| self.slot(field))
    }

    fn slot(&self, field: &Rc<Field>) -> Slot<'a> {
        // SAFETY: `base` is the value that `layout` describes, and the field is one of its own.
        unsafe { Slot::within(self.types, field, self.base) }
    }
}

impl<'a> Scratch<'a> {
    fn new(types: &'a Types, field: &Rc<Field>) -> Self {
        // SAFETY: a field's property is alive for the operation that described it.
        let address = unsafe { types.shim.run(Op::NewValue, &[field.address.word()], "") }.result;
        Self(Slot { types, field: field.clone(), address, count: field.dimension })
    }

    pub(super) fn holding(types: &'a Types, field: &Rc<Field>, value: &Value) -> Result<Self> {
        let scratch = Self::new(types, field);
        scratch.0.store(value)?;
        Ok(scratch)
    }

    pub(super) fn address(&self) -> u64 {
        self.0.address
    }
}

impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        // SAFETY: this property allocated the value, and nothing else frees it.
        unsafe { self.0.run(Op::FreeValue, [0; 2], "") };
    }
}

impl Scope {
    pub(super) fn new(shim: Shim, owner: Object) -> Result<Self> {
        let made = shim.on(Op::NewScope, owner)?;
        Ok(Self { shim, owner, scope: made.result, memory: made.words[0] })
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        // SAFETY: the shim made this scope, and nothing else frees it.
        unsafe { self.shim.run(Op::FreeScope, &[self.scope], "") };
    }
}
