//! Work that outlives the call that started it.

use std::collections::VecDeque;
use std::sync::Arc;

use gantry_engine::{Error, Json, Result};
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::task::AbortHandle;

use crate::Timestamp;
use crate::panic::caught;

/// Past this the oldest finished task is forgotten, and with none finished a new one is refused.
const MAX_TASKS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TaskStatus {
    Pending,
    Running,
    Completed,
    Cancelled,
    Failed,
}

/// A task as it stood when it was asked for.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Task {
    pub task_id: String,
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub status: TaskStatus,
    pub start_time: Timestamp,
    /// Empty until the task ends.
    #[serde(serialize_with = "time_or_empty")]
    pub end_time: Option<Timestamp>,
    pub cancel_requested: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

fn time_or_empty<S: serde::Serializer>(time: &Option<Timestamp>, to: S) -> Result<S::Ok, S::Error> {
    match time {
        Some(time) => time.serialize(to),
        None => to.serialize_str(""),
    }
}

impl Task {
    /// The first ending stands.
    fn end(&mut self, status: TaskStatus) -> bool {
        let running = self.end_time.is_none();
        if running {
            (self.status, self.end_time) = (status, Some(Timestamp::now()));
        }
        running
    }
}

struct Entry {
    task: Arc<Mutex<Task>>,
    worker: AbortHandle,
}

/// Oldest first.
#[derive(Default)]
pub struct Tasks(Mutex<VecDeque<Entry>>);

impl Tasks {
    /// Runs `work` in the background. Cancelling drops it at its next `await`.
    pub fn start<T: Serialize + 'static>(
        &self,
        kind: &'static str,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<Task> {
        let mut entries = self.0.lock();
        if entries.len() >= MAX_TASKS {
            let finished = entries.iter().position(|entry| entry.task.lock().end_time.is_some());
            entries.remove(finished.ok_or_else(|| {
                Error::new("too_many_tasks", format!("{MAX_TASKS} tasks are running"))
                    .hint("Wait for one to finish, or cancel one.")
            })?);
        }
        let pending = Task {
            task_id: uuid::Uuid::new_v4().to_string(),
            kind,
            status: TaskStatus::Pending,
            start_time: Timestamp::now(),
            end_time: None,
            cancel_requested: false,
            result: None,
            error: None,
        };
        let task = Arc::new(Mutex::new(pending.clone()));
        let worker = tokio::spawn(run(task.clone(), work)).abort_handle();
        entries.push_back(Entry { task, worker });
        Ok(pending)
    }

    pub fn get(&self, id: &str) -> Option<Task> {
        self.with_entry(id, |entry| entry.task.lock().clone())
    }

    /// Whether the task was still running. None if there is no such task.
    pub fn cancel(&self, id: &str) -> Option<bool> {
        self.with_entry(id, |entry| {
            let mut task = entry.task.lock();
            let cancelled = task.end(TaskStatus::Cancelled);
            task.cancel_requested |= cancelled;
            entry.worker.abort();
            cancelled
        })
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Task> {
        self.0.lock().iter().rev().map(|entry| entry.task.lock().clone()).collect()
    }

    fn with_entry<T>(&self, id: &str, act: impl FnOnce(&Entry) -> T) -> Option<T> {
        self.0
            .lock()
            .iter()
            .rfind(|entry| entry.task.lock().task_id.eq_ignore_ascii_case(id))
            .map(act)
    }
}

async fn run<T: Serialize>(task: Arc<Mutex<Task>>, work: impl Future<Output = Result<T>>) {
    if let Task { status: status @ TaskStatus::Pending, .. } = &mut *task.lock() {
        *status = TaskStatus::Running;
    }
    let outcome = caught(async { work.await.map(|result| serde_json::json!(result)) }).await;
    let mut task = task.lock();
    match outcome {
        Ok(result) if task.end(TaskStatus::Completed) => task.result = Some(result),
        Err(error) if task.end(TaskStatus::Failed) => task.error = Some(error.to_string()),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::future::pending;

    #[tokio::test]
    async fn a_task_ends_once_however_it_ends() {
        let tasks = Tasks::default();
        let done = tasks.start("a", async { Ok(7) }).unwrap().task_id;
        let broken = tasks.start::<()>("b", async { panic!("boom") }).unwrap().task_id;
        let endless = tasks.start::<()>("c", pending()).unwrap().task_id;
        tokio::task::yield_now().await;
        assert_eq!(tasks.get(&endless).unwrap().status, TaskStatus::Running);
        assert_eq!(
            [&*done, &*endless, "?"].map(|id| tasks.cancel(id)),
            [Some(false), Some(true), None]
        );
        assert_eq!(tasks.get(&done).unwrap().result, Some(7.into()));
        assert!(tasks.get(&broken).unwrap().error.unwrap().contains("boom"));
        assert_eq!(tasks.get(&endless).unwrap().status, TaskStatus::Cancelled);
    }

    #[tokio::test]
    async fn the_table_forgets_only_finished_tasks() {
        let tasks = Tasks::default();
        let start = || tasks.start::<()>("wait", pending());
        let ids: Vec<_> = (0..MAX_TASKS).map(|_| start().unwrap().task_id).collect();
        assert_eq!(start().unwrap_err().code, "too_many_tasks");
        tasks.cancel(&ids[5]);
        start().unwrap();
        assert!(tasks.get(&ids[5]).is_none() && tasks.get(&ids[0]).is_some());
    }
}
