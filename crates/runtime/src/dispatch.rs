//! The one way in: every transport turns a request into [`Runtime::call`].

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, ready};
use gantry_engine::{Editor, Error, Json, Result, suggest};

use crate::queue::{Patience, Queue};
use crate::reply::panicked;
use crate::tool::Body;
use crate::{Call, Caller, Events, Lane, Log, Pump, Registry, Reply, Settings, Tasks, Tool, write};

/// The code for a name that the registry lacks.
pub const UNKNOWN_TOOL: &str = "unknown_tool";

pub type Arguments = serde_json::Map<String, Json>;

/// The part of Gantry that lives off the game thread.
pub struct Runtime {
    pub registry: Registry,
    pub settings: Settings,
    pub logs: Log,
    pub events: Events,
    pub tasks: Tasks,
    queue: Queue,
}

impl Runtime {
    /// Call this on the game thread, and tick the pump there.
    pub fn new(registry: Registry, settings: Settings, editor: Rc<Editor>) -> (Arc<Self>, Pump) {
        let (queue, inbox) = Queue::new();
        let (logs, events) = (Log::new(settings.log_buffer_lines), Events::new());
        editor.observe(events.sink());
        let pump = Pump::new(editor, inbox, queue.pulse.clone(), &settings);
        (Arc::new(Self { registry, settings, logs, events, tasks: Tasks::default(), queue }), pump)
    }

    /// Calls a tool. A game-thread call takes its place in the caller's lane before this returns.
    /// Dropping the future cancels the call.
    pub fn call(
        self: &Arc<Self>,
        name: &str,
        arguments: Arguments,
        caller: &Caller,
    ) -> BoxFuture<'static, Result<Reply>> {
        let started = catch_unwind(AssertUnwindSafe(|| self.start(name, arguments, caller)));
        let started = started.unwrap_or_else(|panic| Err(panicked(&*panic)));
        started.unwrap_or_else(|error| ready(Err(error)).boxed())
    }

    fn start(
        self: &Arc<Self>,
        name: &str,
        arguments: Arguments,
        caller: &Caller,
    ) -> Result<BoxFuture<'static, Result<Reply>>> {
        self.settings.check()?;
        let tool = self.find(name)?;
        let (body, dry_run) = tool.prepare(arguments)?;
        let call = Call { runtime: self.clone(), caller: caller.clone() };
        let (name, lane) = (tool.name, caller.lane.clone());
        let patience =
            Patience { to_start: self.settings.busy_wait, to_finish: self.settings.call_timeout };
        Ok(match body {
            Body::OffThread(run) => {
                let caught = AssertUnwindSafe(run(call)).catch_unwind();
                caught.map(|outcome| outcome.unwrap_or_else(|panic| Err(panicked(&*panic)))).boxed()
            }
            Body::GameThread(run) => {
                let run = async move |editor: Rc<Editor>| {
                    check_play(&tool, &*editor)?;
                    run(editor, call).await
                };
                self.queue.submit(name, lane, patience, run).boxed()
            }
            Body::Write(plan) => {
                let run = async move |editor: Rc<Editor>| {
                    check_play(&tool, &*editor)?;
                    write::execute(&*editor, name, plan(&*editor, call)?, dry_run)
                };
                self.queue.submit(name, lane, patience, run).boxed()
            }
        })
    }

    fn find(&self, name: &str) -> Result<Arc<Tool>> {
        self.registry.get(name).cloned().ok_or_else(|| {
            let names = self.registry.tools().map(|tool| tool.name);
            Error::new(UNKNOWN_TOOL, "there is no such tool").hint(suggest(name, names))
        })
    }

    /// Asks the game thread a quick question on behalf of an off-thread tool. If no answer comes
    /// `within` that time, the error says what the editor is doing.
    pub async fn ask<T: Send + 'static>(
        &self,
        name: &'static str,
        within: Duration,
        question: impl FnOnce(&Editor) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let patience = Patience { to_start: within, to_finish: self.settings.busy_wait };
        self.queue.submit(name, Lane::default(), patience, |editor| ready(question(&*editor))).await
    }
}

fn check_play(tool: &Tool, editor: &Editor) -> Result<()> {
    if tool.runs_during_play || !editor.activity().playing {
        return Ok(());
    }
    Err(Error::new("refused_during_play", "the editor is in a play session")
        .hint("Stop play first."))
}
