//! Tools that misbehave, or show the pump's workings. Each host has its own game thread, so the
//! counters are each test's own.

use std::cell::Cell;

use gantry_engine::bindings::PointLight;
use gantry_engine::{Editor, Result, Transform};
use gantry_runtime::write::{Change, Plan};
use gantry_runtime::{Call, Progress, Toolset, next_tick, pace, tool, toolset};
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) fn toolset() -> Toolset {
    toolset!(
        "testing",
        "For tests.",
        [count, counted, spin, report, panic_off_thread, panic_in_write, run_code]
    )
}

thread_local! {
    static COUNT: Cell<usize> = const { Cell::new(0) };
    static SPINNING: Cell<usize> = const { Cell::new(0) };
}

#[derive(Serialize, JsonSchema)]
struct Counts {
    count: usize,
    spinning: usize,
    padding: String,
}

fn counts(padding: usize) -> Counts {
    Counts { count: COUNT.get(), spinning: SPINNING.get(), padding: "x".repeat(padding) }
}

/// Counts its calls.
#[tool(control)]
fn count(
    _editor: &Editor,
    /// How long to make the reply.
    #[param(default = 0)]
    padding: usize,
) -> Result<Counts> {
    COUNT.set(COUNT.get() + 1);
    Ok(counts(padding))
}

/// Reads the counters.
#[tool(read)]
fn counted(_editor: &Editor) -> Result<Counts> {
    Ok(counts(0))
}

/// Works until it is cancelled.
#[tool(read)]
async fn spin(_editor: &Editor) -> Result<Counts> {
    struct Spinning;
    impl Drop for Spinning {
        fn drop(&mut self) {
            SPINNING.set(SPINNING.get() - 1);
        }
    }
    SPINNING.set(SPINNING.get() + 1);
    let _spinning = Spinning;
    loop {
        pace().await;
    }
}

/// Takes three ticks, and says so.
#[tool(read)]
async fn report(_editor: &Editor, call: &Call) -> Result<Counts> {
    for done in 1..=3 {
        call.report(Progress { done, total: 3 });
        next_tick().await;
    }
    Ok(counts(0))
}

/// Panics.
#[tool(read)]
fn panic_off_thread() -> Result<Counts> {
    panic!("on purpose")
}

/// Spawns an actor, then panics.
#[tool(write)]
fn panic_in_write(editor: &Editor) -> Result<Plan<Counts>> {
    let class = PointLight::CLASS.find(editor)?;
    Ok(Plan::new(Change::create(editor.path_of(class)?, ()), move |edit| {
        edit.editor.spawn_actor(edit.transaction, class, Transform::default())?;
        panic!("on purpose")
    }))
}

/// Stands for a tool that policy cannot see into.
#[tool(control, code)]
fn run_code() -> Result<Counts> {
    Ok(counts(0))
}
