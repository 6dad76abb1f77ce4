//! The editor's log and events. These answer while the editor is frozen.

use std::num::NonZeroUsize;
use std::sync::Arc;

use gantry_engine::Result;
use gantry_runtime::{EventRecord, LogLine, Runtime, Toolset, Verbosity, tool, toolset};
use schemars::JsonSchema;
use serde::Serialize;

use crate::parameters::{Substring, passes};

pub(crate) fn toolset() -> Toolset {
    toolset!("monitor", "Read the editor's log and events.", [get_log_lines, poll_events])
}

#[derive(Serialize, JsonSchema)]
struct LogLines {
    returned: usize,
    next_seq: u64,
    dropped: bool,
    lines: Vec<Arc<LogLine>>,
}

/// Reads the editor's log, oldest line first: the last lines or, with since_seq, the next ones.
#[tool(read, core, paged)]
fn get_log_lines(
    runtime: &Runtime,
    /// The most lines to return.
    #[param(default = 100)]
    count: usize,
    /// Text that the category must contain, in any case.
    category_filter: Option<Substring>,
    /// The least severe lines to return.
    #[param(default = "Log", invalid = "invalid_verbosity")]
    min_verbosity: Verbosity,
    /// The next_seq of an earlier reply, to read on from there.
    since_seq: Option<u64>,
) -> Result<LogLines> {
    let wanted = |line: &LogLine| {
        line.verbosity <= min_verbosity && passes(category_filter.as_ref(), &line.category)
    };
    let page = runtime.logs.read(since_seq, count, wanted);
    Ok(LogLines {
        returned: page.items.len(),
        next_seq: page.next,
        dropped: page.dropped,
        lines: page.items,
    })
}

#[derive(Serialize, JsonSchema)]
struct EventBatch {
    next_seq: u64,
    /// -1 before the first event.
    first_seq_in_buffer: i64,
    returned: usize,
    dropped: bool,
    events: Vec<Arc<EventRecord>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

/// Reads what has happened in the editor, whoever did it: actor_spawned, actor_deleted and
/// map_changed.
#[tool(read, paged)]
fn poll_events(
    runtime: &Runtime,
    /// The next_seq of an earlier reply, or -1 for the oldest event held.
    #[param(default = -1)]
    since_seq: i64,
    /// The most events to return.
    #[param(default = 100)]
    max_count: NonZeroUsize,
    /// Return only events whose name contains one of these.
    event_filter: Option<Vec<Substring>>,
) -> Result<EventBatch> {
    let filters = event_filter.unwrap_or_default();
    let wanted = |record: &EventRecord| {
        filters.is_empty() || filters.iter().any(|filter| filter.is_in(record.event))
    };
    let page = runtime.events.read(since_seq.try_into().ok(), max_count.get(), wanted);
    Ok(EventBatch {
        next_seq: page.next,
        first_seq_in_buffer: runtime.events.first().map_or(-1, u64::cast_signed),
        returned: page.items.len(),
        dropped: page.dropped,
        events: page.items,
        note: page
            .dropped
            .then_some("Some events are no longer held. Read again the state that you rely on."),
    })
}
