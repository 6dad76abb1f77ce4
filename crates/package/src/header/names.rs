//! The name table, held as one string.

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use super::summary::Table;
use crate::cursor::{Cursor, RawString};
use crate::error::Parse;
use crate::{Name, Versions, version};

/// The engine's limit is 1,024 characters, of at most three bytes each.
const MAX_NAME_BYTES: usize = 3 * 1024;

#[derive(Debug)]
pub(crate) struct NameTable {
    text: Arc<String>,
    ranges: Vec<Range<u32>>,
}

impl NameTable {
    pub(crate) fn read(file: &[u8], table: Table, versions: &Versions) -> Parse<Self> {
        let hash_size = if versions.has(version::NAME_HASHES) { 4 } else { 0 };
        let mut utf8 = Vec::with_capacity(table.count.saturating_mul(24).min(file.len()));
        let ranges = table.rows(file, 4 + hash_size, |input| {
            let start = utf8.len();
            match input.raw_string()? {
                RawString::Latin1(ascii) if ascii.is_ascii() => utf8.extend_from_slice(ascii),
                other => utf8.extend_from_slice(other.decode().as_bytes()),
            }
            input.require(utf8.len() - start <= MAX_NAME_BYTES, "a name is too long")?;
            input.skip(hash_size)?;
            // The header is under 2 GiB, and decoding at most doubles it.
            Ok(start as u32..utf8.len() as u32)
        })?;
        let text = String::from_utf8(utf8).expect("every piece is ASCII or was a str");
        Ok(Self { text: Arc::new(text), ranges })
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.ranges.iter().map(|range| self.slice(range))
    }

    #[inline]
    fn slice(&self, range: &Range<u32>) -> &str {
        &self.text[range.start as usize..range.end as usize]
    }

    #[inline]
    fn entry(&self, input: &mut Cursor<'_>) -> Parse<(&Range<u32>, u32)> {
        let packed = input.u64()?;
        let range = self.ranges.get(packed as u32 as usize);
        Ok((range.ok_or_else(|| input.fault("a name is not in the table"))?, (packed >> 32) as u32))
    }

    /// Reads an `FName`.
    #[inline]
    pub(crate) fn name(&self, input: &mut Cursor<'_>) -> Parse<Name> {
        let (range, number) = self.entry(input)?;
        Ok(match number {
            0 => Name::within(&self.text, range.clone()),
            _ => numbered(self.slice(range), number - 1),
        })
    }

    /// Reads an `FName` that is only compared, so its number does not matter.
    #[inline]
    pub(crate) fn keyword(&self, input: &mut Cursor<'_>) -> Parse<&str> {
        Ok(self.slice(self.entry(input)?.0))
    }
}

fn numbered(base: &str, number: u32) -> Name {
    let mut text = String::with_capacity(base.len() + 11);
    text.push_str(base);
    write!(text, "_{number}").expect("a String takes any text");
    text.into()
}
