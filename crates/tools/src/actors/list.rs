use gantry_engine::{Editor, Error, Name, Result, Rotator, Transform};
use gantry_runtime::{Call, tool};
use schemars::JsonSchema;
use serde::Serialize;

use crate::parameters::{Substring, passes};

#[derive(Serialize, JsonSchema)]
pub(super) struct LevelActors {
    world: Name,
    total_actors: usize,
    /// World Partition actors that are not loaded, and so not listed or counted.
    not_loaded: usize,
    returned: usize,
    actors: Vec<ListedActor>,
}

#[derive(Serialize, JsonSchema)]
struct ListedActor {
    name: Name,
    label: String,
    class: Name,
    loc_x: f64,
    loc_y: f64,
    loc_z: f64,
    #[serde(flatten)]
    rotation: Rotator,
}

/// Lists the open level's actors, with their labels, classes, locations and rotations.
#[tool(read, core, paged)]
pub(super) async fn get_actors_in_level(
    editor: &Editor,
    call: &Call,
    /// Text that the label must contain, in any case.
    name_contains: Option<Substring>,
) -> Result<LevelActors> {
    let (world, all) = (editor.world()?, editor.actors()?);
    let total_actors = all.len();
    let describe = |actor| {
        let label = editor.actor_label(actor)?;
        if !passes(name_contains.as_ref(), &label) {
            return Ok(None);
        }
        let Transform { location: at, rotation, .. } = editor.actor_transform(actor)?;
        let (name, class) = (editor.name_of(actor)?, editor.class_name_of(actor)?);
        Ok(Some(ListedActor {
            name,
            label,
            class,
            loc_x: at.x,
            loc_y: at.y,
            loc_z: at.z,
            rotation,
        }))
    };
    let actors = call.spread(all, describe).await?;
    if editor.world()? != world {
        return Err(Error::new("level_changed", "another level was opened during the read")
            .hint("Ask again."));
    }
    let not_loaded = editor.unloaded_actor_count()?;
    Ok(LevelActors {
        world: editor.name_of(world)?,
        total_actors,
        not_loaded,
        returned: actors.len(),
        actors,
    })
}
