//! The catalog: a module for each toolset. Tools know neither the transport nor the host.

mod actors;
mod assets;
mod discovery;
mod editor;
mod history;
mod levels;
mod monitor;
mod parameters;
mod tasks;

use gantry_runtime::Toolset;

pub fn catalog() -> Vec<Toolset> {
    vec![
        discovery::toolset(),
        editor::toolset(),
        assets::toolset(),
        levels::toolset(),
        actors::toolset(),
        history::toolset(),
        monitor::toolset(),
        tasks::toolset(),
    ]
}
