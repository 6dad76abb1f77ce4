//! Background tasks. These answer while the editor is frozen.

use std::num::NonZeroU64;
use std::time::Duration;

use gantry_engine::{Error, Result};
use gantry_runtime::{Runtime, Task, TaskStatus, Toolset, tool, toolset};
use schemars::JsonSchema;
use serde::Serialize;

const MAX_SLEEP_MS: u64 = 3_600_000;

pub(crate) fn toolset() -> Toolset {
    toolset!(
        "tasks",
        "Start, watch and cancel background tasks.",
        [start_sleep_task, poll_task, cancel_task, list_tasks]
    )
}

#[derive(Serialize, JsonSchema)]
struct SleepStarted {
    #[serde(flatten)]
    task: Task,
    duration_ms: u64,
    note: &'static str,
}

#[derive(Serialize)]
struct Slept {
    slept_ms: u64,
}

/// Starts a task that only waits, for trying out the task tools.
#[tool(control)]
fn start_sleep_task(
    runtime: &Runtime,
    /// How long to wait. More than an hour counts as an hour.
    duration_ms: NonZeroU64,
) -> Result<SleepStarted> {
    let duration_ms = duration_ms.get().min(MAX_SLEEP_MS);
    let task = runtime.tasks.start("sleep", async move {
        tokio::time::sleep(Duration::from_millis(duration_ms)).await;
        Ok(Slept { slept_ms: duration_ms })
    })?;
    Ok(SleepStarted {
        task,
        duration_ms,
        note: "Follow it with poll_task, or stop it with cancel_task.",
    })
}

/// Gives a task's status and, once it has ended, its result or error.
#[tool(read)]
fn poll_task(
    runtime: &Runtime,
    /// From the call that started the task.
    task_id: String,
) -> Result<Task> {
    runtime.tasks.get(&task_id).ok_or_else(|| {
        Error::new("task_not_found", format!("no task has the id `{task_id}`"))
            .hint("list_tasks lists them.")
    })
}

#[derive(Serialize, JsonSchema)]
struct Cancellation {
    task_id: String,
    accepted: bool,
    note: &'static str,
}

/// Stops a task. A task that is unknown or has ended is not an error.
#[tool(control)]
fn cancel_task(
    runtime: &Runtime,
    /// From the call that started the task.
    task_id: String,
) -> Result<Cancellation> {
    let (accepted, note) = match runtime.tasks.cancel(&task_id) {
        Some(true) => (true, "The task is cancelled."),
        Some(false) => (false, "The task had already ended."),
        None => (false, "No task has that id."),
    };
    Ok(Cancellation { task_id, accepted, note })
}

#[derive(Serialize, JsonSchema)]
struct TaskList {
    total: usize,
    matched: usize,
    returned: usize,
    tasks: Vec<Task>,
}

/// Lists tasks, newest first.
#[tool(read)]
fn list_tasks(
    runtime: &Runtime,
    /// Only tasks with this status.
    #[param(invalid = "unknown_status_value")]
    status_filter: Option<TaskStatus>,
    /// Only tasks of this type.
    type_filter: Option<String>,
    /// The most tasks to return.
    #[param(default = 100)]
    limit: i64,
) -> Result<TaskList> {
    let mut tasks = runtime.tasks.list();
    let total = tasks.len();
    tasks.retain(|task| status_filter.is_none_or(|status| status == task.status));
    tasks.retain(|task| type_filter.as_ref().is_none_or(|kind| kind == task.kind));
    let matched = tasks.len();
    tasks.truncate(limit.max(1) as usize);
    Ok(TaskList { total, matched, returned: tasks.len(), tasks })
}
