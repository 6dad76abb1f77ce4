//! The start of every export: where its tagged properties are.

use super::Decoder;
use crate::error::Parse;
use crate::{Export, Properties, version};

const OVERRIDABLE_SERIALIZATION: u8 = 0x02;

impl Decoder<'_> {
    /// Reads an export's properties, and stops just after them.
    pub(crate) fn object_properties(&mut self, export: &Export) -> Parse<Properties> {
        if self.remaining() == 0 {
            return Ok(Properties::default());
        }
        match &export.tags {
            Some(tags) if tags.is_empty() => Ok(Properties::default()),
            Some(tags) => {
                self.skip(tags.start)?;
                self.controlled_properties()
            }
            None => {
                let class = self.package.header.object_name(export.class);
                if class.is_some_and(|class| class.ends_with("ImportData")) {
                    self.skip_source_files();
                }
                self.controlled_properties()
            }
        }
    }

    /// Import data saves its source files as JSON ahead of its tags.
    fn skip_source_files(&mut self) {
        let mut ahead = self.input;
        if ahead.raw_string().is_ok_and(|json| json.decode().starts_with('[')) {
            self.input = ahead;
        }
    }

    fn controlled_properties(&mut self) -> Parse<Properties> {
        if self.has(version::TAG_EXTENSIONS) && self.u8()? & OVERRIDABLE_SERIALIZATION != 0 {
            let _operation = self.u8()?;
        }
        self.tagged_properties()
    }
}
