//! Bounds-checked reads of the engine's primitive encodings.

use std::borrow::Cow;

use crate::Guid;
use crate::error::{Fault, Parse};

pub(crate) const ENDS_EARLY: &str = "the data ends early";

/// A window on a file. Positions in faults are offsets in the file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    end: usize,
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        #[inline]
        pub(crate) fn $number(&mut self) -> Parse<$number> {
            self.array().map($number::from_le_bytes)
        }
    )*};
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(file: &'a [u8]) -> Self {
        Self { rest: file, end: file.len() }
    }

    pub(crate) fn at(file: &'a [u8], offset: usize) -> Parse<Self> {
        let rest = file.get(offset..).ok_or(Fault { offset, problem: "an offset is out of range" });
        Ok(Self { rest: rest?, end: file.len() })
    }

    pub(crate) fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    pub(crate) fn remaining(&self) -> usize {
        self.rest.len()
    }

    #[cold]
    pub(crate) fn fault(&self, problem: &'static str) -> Fault {
        Fault { offset: self.position(), problem }
    }

    #[inline]
    pub(crate) fn require(&self, holds: bool, problem: &'static str) -> Parse<()> {
        if holds { Ok(()) } else { Err(self.fault(problem)) }
    }

    #[inline]
    pub(crate) fn take(&mut self, size: usize) -> Parse<&'a [u8]> {
        self.rest.split_off(..size).ok_or_else(|| self.fault(ENDS_EARLY))
    }

    pub(crate) fn skip(&mut self, size: usize) -> Parse<()> {
        self.take(size).map(drop)
    }

    /// Steps over `size` bytes and returns a cursor confined to them.
    #[inline]
    pub(crate) fn window(&mut self, size: usize) -> Parse<Self> {
        let rest = self.take(size)?;
        Ok(Self { rest, end: self.position() })
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Parse<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(|| self.fault(ENDS_EARLY))?;
        self.rest = rest;
        Ok(*bytes)
    }

    numbers!(u8 i8 u16 i16 u32 i32 u64 i64 f32 f64);

    /// An archive's `bool`, which is four bytes wide.
    #[inline]
    pub(crate) fn bool(&mut self) -> Parse<bool> {
        let value = self.u32()?;
        self.require(value <= 1, "a boolean is neither 0 nor 1")?;
        Ok(value == 1)
    }

    #[inline]
    pub(crate) fn guid(&mut self) -> Parse<Guid> {
        let bits = u128::from_le_bytes(self.array()?);
        Ok(Guid([0, 32, 64, 96].map(|shift| (bits >> shift) as u32)))
    }

    /// A 32-bit size or offset.
    #[inline]
    pub(crate) fn size(&mut self) -> Parse<usize> {
        usize::try_from(self.i32()?).map_err(|_| self.fault("a size is negative"))
    }

    /// A 64-bit size or offset.
    pub(crate) fn wide_size(&mut self) -> Parse<usize> {
        usize::try_from(self.i64()?).map_err(|_| self.fault("a size is negative"))
    }

    /// The number of items that follow, each of at least `item_size` bytes.
    #[inline]
    pub(crate) fn count(&mut self, item_size: usize) -> Parse<usize> {
        let count = self.size()?;
        self.fits(count, item_size)?;
        Ok(count)
    }

    #[inline]
    pub(crate) fn fits(&self, count: usize, item_size: usize) -> Parse<()> {
        self.require(count.saturating_mul(item_size) <= self.remaining(), ENDS_EARLY)
    }

    pub(crate) fn skip_array(&mut self, item_size: usize) -> Parse<()> {
        let count = self.count(item_size)?;
        self.skip(count * item_size)
    }

    /// An `FString`, still encoded.
    #[inline]
    pub(crate) fn raw_string(&mut self) -> Parse<RawString<'a>> {
        let length = self.i32()?;
        let units = length.unsigned_abs() as usize;
        let (raw, terminated) = if length >= 0 {
            let bytes = self.take(units)?;
            let text = bytes.strip_suffix(&[0]);
            (RawString::Latin1(text.unwrap_or(bytes)), text.is_some() || units == 0)
        } else {
            let bytes = self.take(units.saturating_mul(2))?;
            let text = bytes.strip_suffix(&[0, 0]);
            (RawString::Utf16(text.unwrap_or(bytes)), text.is_some())
        };
        self.require(terminated, "a string has no terminator")?;
        Ok(raw)
    }

    pub(crate) fn string(&mut self) -> Parse<String> {
        Ok(self.raw_string()?.decode().into_owned())
    }

    pub(crate) fn skip_string(&mut self) -> Parse<()> {
        self.raw_string().map(drop)
    }

    /// An `FUtf8String`. Sub-paths that were saved as an `FString` read the same way.
    pub(crate) fn utf8_string(&mut self) -> Parse<Cow<'a, str>> {
        if { *self }.i32()? < 0 {
            return Ok(self.raw_string()?.decode());
        }
        let size = self.size()?;
        let bytes = self.take(size)?;
        Ok(String::from_utf8_lossy(bytes.strip_suffix(&[0]).unwrap_or(bytes)))
    }
}

/// The characters of an `FString`, without the terminator.
#[derive(Debug, Clone, Copy)]
pub(crate) enum RawString<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u8]),
}

impl<'a> RawString<'a> {
    pub(crate) fn decode(self) -> Cow<'a, str> {
        match self {
            Self::Latin1(bytes) => encoding_rs::mem::decode_latin1(bytes),
            Self::Utf16(bytes) => encoding_rs::UTF_16LE.decode_without_bom_handling(bytes).0,
        }
    }
}
