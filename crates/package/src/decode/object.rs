//! What every export starts with: its tagged properties, then an optional GUID.

use super::{Decoder, undecoded};
use crate::error::Parse;
use crate::{Export, Kind, Properties, Property, version};

const OVERRIDABLE_SERIALIZATION: u8 = 0x02;

impl Decoder<'_> {
    pub(crate) fn object_properties(&mut self, export: &Export) -> Parse<Properties> {
        let read = |this: &mut Self| this.control_byte().and_then(|()| this.tagged_properties());
        match &export.tags {
            _ if self.remaining() == 0 => Ok(Properties::default()),
            Some(tags) if tags.start == tags.end => Ok(Properties::default()),
            Some(tags) => {
                self.skip(tags.start)?;
                let window = self.window(tags.end.wrapping_sub(tags.start))?;
                self.exactly(window, read)
            }
            None if self.is_interchange_node(export) => Ok(self.skipped_attributes()),
            None => {
                self.skip_source_files();
                read(self)
            }
        }
    }

    /// Steps to the data that the export's class saves after the properties.
    pub(crate) fn skip_object(&mut self, export: &Export) -> Parse<()> {
        if let Some(tags) = &export.tags {
            self.skip(tags.end)?;
        } else {
            self.control_byte()?;
            self.skip_tagged_properties()?;
        }
        if self.bool()? {
            let _lazy_pointer_guid = self.guid()?;
        }
        Ok(())
    }

    fn is_interchange_node(&self, export: &Export) -> bool {
        let class = self.package.header.object_name(export.class);
        class.is_some_and(|class| class.starts_with("Interchange") && class.ends_with("Node"))
    }

    /// An Interchange node has no tags at all, which only 5.4 and later record in the table.
    fn skipped_attributes(&self) -> Properties {
        let value = undecoded(self.input, "an Interchange node saves attributes, not properties");
        let (name, ty) = ("Attributes".into(), Kind::Unknown.into());
        Properties(vec![Property { name, index: 0, ty, value }])
    }

    /// Import data, whatever its subclass, saves its source files as JSON ahead of its tags.
    fn skip_source_files(&mut self) {
        let mut ahead = self.input;
        let closes_list = |json: &str| json.trim_end().ends_with(']');
        let opens_list = ahead.skip(4).and_then(|()| ahead.u8()).is_ok_and(|first| first == b'[');
        let mut ahead = self.input;
        if opens_list && ahead.raw_string().is_ok_and(|json| closes_list(&json.decode())) {
            self.input = ahead;
        }
    }

    fn control_byte(&mut self) -> Parse<()> {
        if self.has(version::TAG_EXTENSIONS) && self.u8()? & OVERRIDABLE_SERIALIZATION != 0 {
            let _operation = self.u8()?;
        }
        Ok(())
    }
}
