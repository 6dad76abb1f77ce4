//! The actors of the open level.

mod component;
mod edit;
mod filter;
mod find;
mod inspect;
mod list;
mod scope;
mod spawn;

use std::collections::BTreeMap;

use gantry_engine::binding::Class;
use gantry_engine::{Editor, Error, Object, Result, code};
use gantry_runtime::{Toolset, toolset};

use crate::level_map::render_level_map;
use component::add_component;
use edit::{delete_actor, set_actor_property, set_actor_transform};
pub(crate) use filter::{Criteria, Filter, Near, Undecided};
use find::{find_actors, find_actors_by_class};
use inspect::inspect_actor;
use list::get_actors_in_level;
pub(crate) use scope::{Scope, survey};
use spawn::spawn_actor;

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

/// None for a fact that is unknown from disk.
pub(crate) fn known<T>(fact: Result<T>) -> Result<Option<T>> {
    match fact {
        Err(error) if [code::NEEDS_EDITOR, code::PACKAGE_UNREADABLE].contains(&error.code) => {
            Ok(None)
        }
        fact => fact.map(Some),
    }
}

/// By result key, why some of its values are null.
pub(crate) type Unavailable = BTreeMap<&'static str, &'static str>;

const NO_PLACE: &str = "it depends on a socket or an object that cannot be read from disk";

/// The reasons that apply, from `(whether it applies, key, reason)`.
pub(crate) fn unavailable(gaps: &[(bool, &'static str, &'static str)]) -> Unavailable {
    gaps.iter().filter(|gap| gap.0).map(|(_, key, reason)| (*key, *reason)).collect()
}
