//! A level's list of actors.

use crate::decode::Decoder;
use crate::{ObjectRef, Package, Result, version};

impl Package {
    /// The actors of a `Level` export, in the level's order and without its empty slots.
    ///
    /// External actors are in packages of their own and are not listed.
    pub fn level_actors(&self, export: usize) -> Result<Vec<ObjectRef>> {
        let mut actors = self.payload(export, "actor list", |input| {
            if !input.has(version::LEVEL_ACTORS_UNOWNED) {
                let _owner = input.object()?;
            }
            input.list(Decoder::object)
        })?;
        actors.retain(|actor| *actor != ObjectRef::Null);
        Ok(actors)
    }
}
