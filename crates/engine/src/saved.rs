//! What a package's file says of its objects that reflection does not.

use std::collections::HashMap;

use crate::{Name, Object};

#[derive(Clone, Debug)]
pub struct SavedPackage {
    pub name: Name,
    pub objects: Vec<SavedObject>,
    /// Pixels, meshes and audio.
    pub bulk_data: Option<Blob>,
}

#[derive(Clone, Debug)]
pub struct SavedObject {
    pub object: Object,
    /// A digest of each property that was saved, which tells apart values that cannot be decoded.
    pub properties: HashMap<Name, u64>,
    /// The same for the rows of a data table.
    pub rows: HashMap<Name, u64>,
    /// What its class saves after the properties, unless that is all zeros.
    pub payload: Option<Blob>,
    /// Of a redirector, the path of the object that it stands for.
    pub redirects_to: Option<String>,
}

/// Stands for bytes that are not decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blob {
    pub size: usize,
    pub digest: u64,
}
