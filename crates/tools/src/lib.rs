//! The catalog: a module for each toolset. Tools know neither the transport nor the host.

mod actors;
mod api;
mod assets;
mod discovery;
mod editor;
mod function;
mod history;
pub mod inspect;
mod levels;
mod monitor;
mod parameters;
mod references;
mod reflected;
mod skills;
mod tasks;

use gantry_runtime::Toolset;

pub use reflected::reflected_toolsets;

pub fn catalog() -> Vec<Toolset> {
    vec![
        discovery::toolset(),
        editor::toolset(),
        assets::toolset(),
        references::toolset(),
        levels::toolset(),
        actors::toolset(),
        api::toolset(),
        history::toolset(),
        monitor::toolset(),
        tasks::toolset(),
        skills::toolset(),
    ]
}
