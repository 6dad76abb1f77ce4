//! The actors of the open level.

mod by_class;
mod component;
mod edit;
mod filter;
mod find;
mod inspect;
mod list;
mod scope;
mod spawn;

use gantry_engine::binding::Class;
use gantry_engine::{Editor, Error, Object, Result};
use gantry_runtime::{Toolset, toolset};

use crate::level_map::render_level_map;
use by_class::find_actors_by_class;
use component::add_component;
use edit::{delete_actor, set_actor_property, set_actor_transform};
pub(crate) use filter::{Criteria, Filter, Undecided};
use find::find_actors;
use inspect::inspect_actor;
use list::get_actors_in_level;
pub(crate) use scope::{Scope, survey};
use spawn::spawn_actor;

const NO_PLACE: &str = "it depends on a socket or an object that cannot be read from disk";

pub(crate) fn toolset() -> Toolset {
    toolset!(
        "actors",
        "Find, inspect, spawn, move, edit and delete the actors of the open level.",
        [
            get_actors_in_level,
            find_actors,
            find_actors_by_class,
            inspect_actor,
            render_level_map,
            spawn_actor,
            set_actor_transform,
            set_actor_property,
            add_component,
            delete_actor
        ]
    )
}

/// Fails with `code` unless the engine can make an instance of `class`, and it is a `base`.
fn check_instantiable(
    editor: &Editor,
    class: Object,
    base: Class,
    code: &'static str,
) -> Result<()> {
    let why = if !base.is_base_of(editor, class)? {
        format!("does not derive from {}", base.0)
    } else if editor.describe_class(class)?.is_abstract {
        "is abstract or deprecated".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::new(code, format!("{} {why}", editor.name_of(class)?)))
}
