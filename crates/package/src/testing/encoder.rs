//! The engine's primitive encodings, for writing.

use crate::{Guid, ObjectRef, Text, TextIdentity};

/// Appends values to part of a package. Its methods chain.
#[derive(Debug)]
pub struct Encoder<'a> {
    pub(super) bytes: Vec<u8>,
    names: &'a mut Vec<String>,
    /// Whether tags are written as they were before 5.4.
    pub(super) flat_tags: bool,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(names: &'a mut Vec<String>, flat_tags: bool) -> Self {
        Self { bytes: Vec::new(), names, flat_tags }
    }

    /// Bytes as they are.
    pub fn raw(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.bytes.extend_from_slice(bytes.as_ref());
        self
    }

    /// This many zero bytes.
    pub fn zeros(&mut self, size: usize) -> &mut Self {
        self.raw(vec![0; size])
    }

    /// A 32-bit integer, or an archive's boolean.
    pub fn i32(&mut self, value: i32) -> &mut Self {
        self.raw(value.to_le_bytes())
    }

    /// A 64-bit integer.
    pub fn i64(&mut self, value: i64) -> &mut Self {
        self.raw(value.to_le_bytes())
    }

    /// A 32-bit count, size or offset.
    pub fn size(&mut self, value: usize) -> &mut Self {
        self.i32(value as i32)
    }

    /// An `FGuid`.
    pub fn guid(&mut self, guid: Guid) -> &mut Self {
        self.raw(guid.0.map(u32::to_le_bytes).as_flattened())
    }

    /// An `FString`.
    pub fn string(&mut self, text: &str) -> &mut Self {
        if text.is_empty() {
            self.i32(0)
        } else if text.is_ascii() {
            self.size(text.len() + 1).raw(text).zeros(1)
        } else {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            self.i32(-(bytes.len() as i32 / 2 + 1)).raw(bytes).zeros(2)
        }
    }

    /// An `FName`. A suffix such as `_3` is saved as its number, as the engine does.
    pub fn name(&mut self, name: &str) -> &mut Self {
        let numbered = name.rsplit_once('_').and_then(|(base, digits)| {
            let number: u16 = digits.parse().ok()?;
            (number.to_string() == digits).then_some((base, i32::from(number) + 1))
        });
        let (base, number) = numbered.unwrap_or((name, 0));
        let index = self.names.iter().position(|known| known == base).unwrap_or_else(|| {
            self.names.push(base.to_owned());
            self.names.len() - 1
        });
        self.size(index).i32(number)
    }

    /// A reference to an object.
    pub fn object(&mut self, object: ObjectRef) -> &mut Self {
        self.i32(match object {
            ObjectRef::Null => 0,
            ObjectRef::Import(index) => -(index as i32) - 1,
            ObjectRef::Export(index) => index as i32 + 1,
        })
    }

    /// A soft path, such as `/Game/Map.Map:PersistentLevel`.
    pub fn soft_path(&mut self, path: &str) -> &mut Self {
        let (asset, sub_path) = path.split_once(':').unwrap_or((path, ""));
        let (package, asset) = asset.split_once('.').unwrap_or((asset, "None"));
        self.name(if package.is_empty() { "None" } else { package }).name(asset).string(sub_path)
    }

    /// An `FText`. Generated text is written as invariant.
    pub fn text(&mut self, text: &Text) -> &mut Self {
        self.i32(0);
        match &text.identity {
            TextIdentity::Localized { namespace, key } => {
                self.raw([0]).string(namespace).string(key).string(&text.display)
            }
            TextIdentity::StringTable { table, key } => self.raw([11]).name(table).string(key),
            _ if text.display.is_empty() => self.raw([0xFF]).i32(0),
            _ => self.raw([0xFF]).i32(1).string(&text.display),
        }
    }

    /// The bytes that `write` produces, kept apart from those written so far.
    pub(super) fn aside(&mut self, write: impl FnOnce(&mut Self)) -> Vec<u8> {
        let start = self.bytes.len();
        write(self);
        self.bytes.split_off(start)
    }
}
