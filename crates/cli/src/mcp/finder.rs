//! Keeps connections to whichever server has the project open now.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gantry_rpc::{CancellableClient, ClientError, Fault, Hello, Home, Instance, method};
use gantry_runtime::{Arguments, Listing, Progress};
use parking_lot::Mutex;
use tokio::task::spawn_blocking;

use crate::project::server_of;

const MAX_IDLE_CONNECTIONS: usize = 16;
const PROBE_PERIOD: Duration = Duration::from_secs(3);

pub(super) struct Finder {
    project: Option<PathBuf>,
    tag: Option<String>,
    home: Home,
    found: tokio::sync::Mutex<Option<Arc<Server>>>,
}

struct Server {
    instance: Instance,
    /// The instance files that there were when this server was chosen.
    roster: Vec<OsString>,
    hello: Hello,
    idle: Mutex<Vec<CancellableClient>>,
}

/// A connection for one call alone, so that cancelling the call disturbs no other.
pub(super) struct Line {
    server: Arc<Server>,
    client: CancellableClient,
}

impl Finder {
    pub(super) fn new(project: Option<PathBuf>, tag: Option<String>) -> io::Result<Self> {
        Ok(Self { project, tag, home: Home::of_user()?, found: None.into() })
    }

    /// None if no server is running. The choice is made again when any server starts or stops.
    pub(super) async fn line(&self) -> Result<Option<Line>> {
        let (mut found, roster) = (self.found.lock().await, self.home.roster());
        if let Some(server) = found.clone().filter(|server| server.roster == roster)
            && let Ok(line) = server.line().await
        {
            return Ok(Some(line));
        }
        *found = None;
        let (project, tag) = (self.project.clone(), self.tag.clone());
        let server =
            spawn_blocking(move || Server::find(project.as_deref(), tag, roster)).await??;
        let Some(server) = server else { return Ok(None) };
        found.insert(Arc::new(server)).clone().line().await.map(Some)
    }
}

impl Server {
    fn find(
        project: Option<&Path>,
        tag: Option<String>,
        roster: Vec<OsString>,
    ) -> Result<Option<Self>> {
        let Some(instance) = server_of(project)? else { return Ok(None) };
        let listing: Listing = instance.connect(Hello::default())?.call_as(method::DISCOVER, ())?;
        let max_chars = Some(listing.max_reply_chars);
        let hello = Hello { client: tag, max_chars, progress: true, ..Hello::default() };
        Ok(Some(Self { instance, roster, hello, idle: Mutex::default() }))
    }

    /// A server times its own calls, unless its whole process is stopped.
    async fn falls_silent(&self) -> io::Error {
        loop {
            tokio::time::sleep(PROBE_PERIOD).await;
            let instance = self.instance.clone();
            if let Ok(Err(ClientError::Io(error))) =
                spawn_blocking(move || instance.connect(Hello::default())).await
            {
                return error;
            }
        }
    }

    async fn line(self: Arc<Self>) -> Result<Line> {
        let idle = self.idle.lock().pop().filter(CancellableClient::is_reusable);
        let client = match idle {
            Some(client) => client,
            None => {
                let server = self.clone();
                let connect = move || server.instance.connect(server.hello.clone());
                CancellableClient::new(spawn_blocking(connect).await??)?
            }
        };
        Ok(Line { server: self, client })
    }
}

impl Line {
    pub(super) fn instance(&self) -> &Instance {
        &self.server.instance
    }

    /// The outer error is a broken connection, after which the call may or may not have run.
    pub(super) async fn call(
        self,
        method: &str,
        arguments: Arguments,
        on_progress: impl FnMut(Progress),
    ) -> io::Result<Result<String, Fault>> {
        let (client, received) = tokio::select! {
            answered = self.client.call(method, arguments, on_progress) => answered?,
            silence = self.server.falls_silent() => return Err(silence),
        };
        // A server that could not read the request may be closing the connection.
        if received.id.is_some() {
            Self { client, server: self.server }.release();
        }
        Ok(received.outcome.map(|json| Box::<str>::from(json).into()))
    }

    pub(super) fn release(self) {
        let mut idle = self.server.idle.lock();
        if idle.len() < MAX_IDLE_CONNECTIONS {
            idle.push(self.client);
        }
    }
}
