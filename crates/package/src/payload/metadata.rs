//! Package metadata: an export up to 5.5, and a section of the header from 5.6.

use crate::cursor::Cursor;
use crate::decode::Decoder;
use crate::error::Parse;
use crate::{Name, ObjectRef, Package, Result, version};

/// Metadata keys and their values, in saved order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tags(pub Vec<(Name, String)>);

impl Tags {
    /// The value of one key. Its case is ignored.
    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.0.iter().find(|(saved, _)| saved.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.as_str())
    }

    pub(super) fn read(input: &mut Decoder<'_>) -> Parse<Self> {
        input.list(tag).map(Self)
    }
}

/// The editor's metadata on a package and its objects.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Metadata {
    /// The tags of the package itself.
    pub package: Tags,
    /// The tags of each object, by its path within the package, such as `BP_Door_C:Open`.
    pub objects: Vec<(String, Tags)>,
}

impl Package {
    /// The package's metadata, which is empty if it saved none.
    pub fn metadata(&self) -> Result<Metadata> {
        let header = &self.header;
        if header.summary.metadata_offset != 0 {
            return Cursor::at(&header.bytes, header.summary.metadata_offset)
                .and_then(|input| from_header(&mut Decoder::new(self, input)))
                .map_err(|fault| fault.within("metadata"));
        }
        match self.metadata_export() {
            Some(export) => self.payload(export, "metadata", from_export),
            None => Ok(Metadata::default()),
        }
    }

    /// The tags of one object, if the package has a metadata export that can be read.
    pub(super) fn object_metadata(&self, object: ObjectRef) -> Option<&Tags> {
        let entry = |input: &mut Decoder<'_>| Ok((input.object()?, Tags::read(input)?));
        let read = |export| self.payload(export, "metadata", |input| input.list(entry)).ok();
        let all = || self.metadata_export().and_then(read).into_iter().flatten().collect();
        self.object_metadata.get_or_init(all).get(&object)
    }

    fn metadata_export(&self) -> Option<usize> {
        let header = &self.header;
        let is_metadata = |&index: &usize| {
            header.class_name(ObjectRef::Export(index)) == Some("MetaData")
                && header.exports()[index].outer == ObjectRef::Null
        };
        (0..header.exports().len()).find(is_metadata)
    }
}

fn from_header(input: &mut Decoder<'_>) -> Parse<Metadata> {
    let (object_count, package_count) = (input.count(8)?, input.count(12)?);
    let objects = input.repeat(object_count, |input| {
        let path = input.soft_path()?;
        object_tags(input, &path)
    })?;
    Ok(Metadata { objects, package: Tags(input.repeat(package_count, tag)?) })
}

fn from_export(input: &mut Decoder<'_>) -> Parse<Metadata> {
    let objects = input.list(|input| {
        let path = input.package.header.object_path(input.object()?, "");
        object_tags(input, &path.unwrap_or_default())
    })?;
    let has_package = input.has(version::PACKAGE_METADATA);
    Ok(Metadata {
        objects,
        package: if has_package { Tags::read(input)? } else { Tags::default() },
    })
}

fn object_tags(input: &mut Decoder<'_>, path: &str) -> Parse<(String, Tags)> {
    let within_package = path.split_once('.').map_or("", |(_, rest)| rest);
    input.spend(within_package.len() / 16)?;
    Ok((within_package.to_owned(), Tags::read(input)?))
}

fn tag(input: &mut Decoder<'_>) -> Parse<(Name, String)> {
    Ok((input.name()?, input.string()?))
}
