//! `FText` and its histories.

use super::Decoder;
use crate::error::Parse;
use crate::{Text, TextIdentity, version};

impl Decoder<'_> {
    pub(crate) fn text(&mut self) -> Parse<Text> {
        let _flags = self.u32()?;
        Ok(match self.i8()? {
            -1 => {
                let display = if self.bool()? { self.string()? } else { String::new() };
                Text { display, identity: TextIdentity::Invariant }
            }
            0 => {
                let identity =
                    TextIdentity::Localized { namespace: self.string()?, key: self.string()? };
                let display = self.string()?;
                if self.has(version::TEXT_DEVELOPER_NOTES) {
                    self.skip_string()?;
                }
                Text { display, identity }
            }
            11 => {
                let identity =
                    TextIdentity::StringTable { table: self.name()?, key: self.string()? };
                Text { display: String::new(), identity }
            }
            _ => return Err(self.fault("its kind of text is not known")),
        })
    }
}
