//! The actors of the open level.

mod component;
mod edit;
mod list;
mod spawn;

use gantry_engine::binding::Class;
use gantry_engine::{Editor, Error, Object, Result};
use gantry_runtime::{Toolset, toolset};

use component::add_component;
use edit::{delete_actor, set_actor_property, set_actor_transform};
use list::get_actors_in_level;
use spawn::spawn_actor;

pub(crate) fn toolset() -> Toolset {
    toolset!(
        "actors",
        "List, spawn, move, edit and delete the actors of the open level.",
        [
            get_actors_in_level,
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
