//! What the package tells the asset registry. Strings are decoded only when asked for.

use std::borrow::Cow;

use super::summary::Summary;
use crate::cursor::{Cursor, RawString};
use crate::error::Parse;
use crate::version;

/// One asset as the editor described it to the asset registry.
#[derive(Debug, Clone)]
pub struct RegistryEntry<'a> {
    /// The asset's path within the package; for an external actor, its whole path.
    pub object_path: Cow<'a, str>,
    /// Its class: a short name up to 5.0, and a path from 5.1.
    pub class: Cow<'a, str>,
    tag_count: usize,
    tags: Cursor<'a>,
}

impl<'a> RegistryEntry<'a> {
    /// Every tag's key and value, in saved order. A Blueprint's `FiBData` can be very long.
    pub fn tags(&self) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> + use<'a> {
        self.raw_tags().map(|(key, value)| (key.decode(), value.decode()))
    }

    /// The tags whose key passes `wanted`. The other values are not decoded.
    pub fn tags_where<F: FnMut(&str) -> bool>(
        &self,
        mut wanted: F,
    ) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> + use<'a, F> {
        self.raw_tags().filter_map(move |(key, value)| {
            let key = key.decode();
            wanted(&key).then(|| (key, value.decode()))
        })
    }

    /// The value of one tag. The key's case is ignored.
    pub fn tag(&self, key: &str) -> Option<Cow<'a, str>> {
        self.tags_where(|saved| saved.eq_ignore_ascii_case(key)).next().map(|(_, value)| value)
    }

    fn raw_tags(&self) -> impl Iterator<Item = (RawString<'a>, RawString<'a>)> + use<'a> {
        let mut input = self.tags;
        (0..self.tag_count)
            .map_while(move |_| Some((input.raw_string().ok()?, input.raw_string().ok()?)))
    }

    fn read(input: &mut Cursor<'a>) -> Parse<Self> {
        let object_path = input.raw_string()?.decode();
        let class = input.raw_string()?.decode();
        let tag_count = input.count(8)?;
        let tags = *input;
        (0..tag_count * 2).try_for_each(|_| input.skip_string())?;
        Ok(Self { object_path, class, tag_count, tags })
    }
}

pub(crate) fn entries<'a>(
    file: &'a [u8],
    summary: &Summary,
) -> Parse<impl Iterator<Item = Parse<RegistryEntry<'a>>> + use<'a>> {
    let mut input = Cursor::at(file, summary.registry_offset)?;
    let mut count = 0;
    if summary.registry_offset != 0 {
        if summary.versions.has(version::REGISTRY_DEPENDENCY_FLAGS) {
            let _dependency_data_offset = input.i64()?;
        }
        count = input.count(12)?;
    }
    Ok((0..count).map(move |_| RegistryEntry::read(&mut input)))
}
