//! Sends each call to the project's editor or, if there is none, to its files.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gantry_engine::{Error, Json, Name, Result, code};
use gantry_headless::Headless;
use gantry_mcp::Backend;
use gantry_rpc::{Fault, method};
use gantry_runtime::{Access, Arguments, Caller, Descriptor, Listing, UNKNOWN_TOOL};
use gantry_server::Options;
use parking_lot::Mutex;
use tokio::sync::{OnceCell, Semaphore, watch};
use tokio::task::spawn_blocking;

use super::finder::{Finder, Line};
use crate::disk::Disk;
use crate::project::folder_of;

/// Each takes a connection, and the editor has other clients. Further calls wait their turn.
const MAX_IN_FLIGHT: usize = 64;
const WATCH_PERIOD: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) struct Proxy(Arc<Shared>);

struct Shared {
    project: Option<PathBuf>,
    tag: Option<Arc<str>>,
    finder: Finder,
    /// Opened by the first call that needs it, and given up when an editor takes over.
    disk: Mutex<Arc<OnceCell<Disk>>>,
    turns: Semaphore,
    /// The built-in tools that are not reads.
    changing: HashSet<Name>,
    /// Their calls take it in turn, so that the last one sent is the last one made.
    order: tokio::sync::Mutex<()>,
    /// The tools as they were last listed.
    listed: Mutex<Option<Vec<Descriptor>>>,
    changes: watch::Sender<()>,
    /// A call has gone to the editor since the tools were last checked.
    was_active: AtomicBool,
}

impl Proxy {
    pub(super) fn new(project: Option<PathBuf>, tag: Option<String>) -> io::Result<Self> {
        let tools = gantry_tools::catalog().into_iter().flat_map(|toolset| toolset.tools);
        Ok(Self(Arc::new(Shared {
            finder: Finder::new(project.clone(), tag.clone())?,
            project,
            tag: tag.map(Arc::from),
            disk: Mutex::default(),
            turns: Semaphore::new(MAX_IN_FLIGHT),
            changing: tools
                .filter(|tool| tool.access != Access::Read)
                .map(|tool| tool.name.clone())
                .collect(),
            order: ().into(),
            listed: Mutex::default(),
            changes: watch::Sender::default(),
            was_active: AtomicBool::default(),
        })))
    }

    /// Lists the tools again when the editor comes or goes, or is in use. Listing can cost the
    /// editor a search, so an idle one is left alone.
    pub(super) async fn watch(self) {
        let mut last_seen = None;
        loop {
            tokio::time::sleep(WATCH_PERIOD).await;
            let line = self.0.line().await.ok().flatten();
            let seen = Some(line.as_ref().map(|line| line.instance().id));
            line.into_iter().for_each(Line::release);
            if self.0.was_active.swap(false, Relaxed) || seen != last_seen {
                self.listing().await;
            }
            last_seen = seen;
        }
    }
}

impl Backend for Proxy {
    async fn listing(&self) -> Listing {
        let listing = match self.0.editors_listing().await {
            Some(listing) => listing,
            None => self.0.built_in_listing().await,
        };
        let before = self.0.listed.lock().replace(listing.tools.clone());
        if before.is_some_and(|before| before != listing.tools) {
            self.0.changes.send_replace(());
        }
        listing
    }

    async fn call(
        &self,
        tool: &str,
        arguments: Arguments,
        caller: Caller,
    ) -> Result<String, Fault> {
        let failed = |error: Error| Fault::of_tool(tool, error.clipped());
        // These connections were opened with the instance's key.
        if method::is_reserved(tool) {
            return Err(failed(Error::new(UNKNOWN_TOOL, format!("there is no tool `{tool}`"))));
        }
        let _in_order = match self.0.is_change(tool, &arguments) {
            true => Some(self.0.order.lock().await),
            false => None,
        };
        let _turn = self.0.turns.acquire().await;
        let Some(line) = self.0.line().await.map_err(failed)? else {
            return self.0.call_disk(tool, arguments, caller).await.map_err(failed);
        };
        self.0.was_active.store(true, Relaxed);
        let report = |progress| caller.on_progress.iter().for_each(|report| report(progress));
        line.call(tool, arguments, report).await.map_err(|error| failed(outcome_unknown(&error)))?
    }

    fn changes(&self) -> Option<watch::Receiver<()>> {
        Some(self.0.changes.subscribe())
    }
}

impl Shared {
    fn is_change(&self, tool: &str, arguments: &Arguments) -> bool {
        let wrapped = arguments.get("name").and_then(Json::as_str).filter(|_| tool == "tools_call");
        self.changing.contains(&wrapped.unwrap_or(tool).into())
    }

    async fn line(&self) -> Result<Option<Line>> {
        let line = self.finder.line().await.map_err(|error| {
            Error::new("editor_not_found", error.to_string()).hint("The call was not sent.")
        })?;
        if line.is_some() {
            *self.disk.lock() = Arc::default();
        }
        Ok(line)
    }

    async fn editors_listing(&self) -> Option<Listing> {
        let line = self.line().await.ok()??;
        let json = line.call(method::DISCOVER, Arguments::new(), drop).await.ok()?.ok()?;
        serde_json::from_str(&json).ok()
    }

    /// It takes the project's settings alone, so a large project starts as fast as a small one.
    async fn built_in_listing(&self) -> Listing {
        let project_dir = self.project.as_deref().map(|file| folder_of(file).to_owned());
        let options = Options { project_dir, ..Options::default() };
        let (runtime, _) = options.into_runtime(Rc::new(Headless::empty()));
        runtime.listing().await
    }

    async fn call_disk(&self, tool: &str, arguments: Arguments, caller: Caller) -> Result<String> {
        let project = self.project.clone().ok_or_else(|| {
            Error::new("project_not_found", "no editor is running, and there is no project here")
                .hint("Open a project in Unreal Editor, or start `gantry mcp` with --project.")
        })?;
        let open = async || {
            let opened = spawn_blocking(move || Disk::open(&project)).await;
            let disk =
                opened.map_err(|error| Error::new(code::INTERNAL_ERROR, error.to_string()))??;
            // Not kept, so that correcting the file is enough.
            disk.runtime
                .settings
                .check()
                .map_err(|error| error.hint("Correct the file."))
                .map(|()| disk)
        };
        let cell = self.disk.lock().clone();
        let disk = cell.get_or_try_init(open).await?;
        let max_reply_chars = Some(disk.runtime.settings.max_reply_chars);
        disk.call(tool, arguments, &Caller { tag: self.tag.clone(), max_reply_chars, ..caller })
            .await
    }
}

fn outcome_unknown(cause: &io::Error) -> Error {
    let detail = format!(
        "the connection to the editor broke after the call was sent ({cause}), so it may or may not have run"
    );
    Error::new("outcome_unknown", detail)
        .hint("It was not sent again. Check the state of the project before you repeat it.")
}
