//! Starts Gantry's threads and listeners around an engine. Every host starts it this way.

mod logging;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use gantry_engine::{Editor, Error, Result};
use gantry_rpc::{Budget, Endpoint, Listener};
use gantry_runtime::{Pump, Registry, Runtime, Settings, Toolset, Verbosity};

/// One to keep answering while the other writes a large reply.
const WORKER_THREADS: usize = 2;
const SHUTDOWN_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Options {
    /// Where the settings are read from. With None, the defaults hold.
    pub project_dir: Option<PathBuf>,
    /// Overrides the settings' `Port`.
    pub port: Option<u16>,
    /// Overrides the settings' `HttpPort`.
    pub http_port: Option<u16>,
    /// Served beside the catalog.
    pub toolsets: Vec<Toolset>,
    /// The host's own log. With one, the process's `tracing` goes to it and to the log ring.
    pub host_log: Option<fn(Verbosity, &str)>,
}

/// Dropping it closes the ports and stops the threads.
pub struct Server {
    runtime: Arc<Runtime>,
    threads: Option<tokio::runtime::Runtime>,
    tcp_address: SocketAddr,
}

impl Server {
    /// Call this on the game thread, and tick the pump there.
    pub fn start(options: Options, editor: Rc<Editor>) -> Result<(Self, Pump)> {
        let mut settings = options.project_dir.as_deref().map(Settings::load).unwrap_or_default();
        settings.port = options.port.unwrap_or(settings.port);
        settings.http_port = options.http_port.unwrap_or(settings.http_port);
        let mut toolsets = gantry_tools::catalog();
        toolsets.extend(options.toolsets);
        let (runtime, pump) = Runtime::new(Registry::new(toolsets), settings, editor);
        if let Some(host_log) = options.host_log {
            logging::route_to(runtime.logs.clone(), host_log);
        }
        if let Err(error) = runtime.settings.check() {
            tracing::error!("Every call will be refused: {}", error.detail);
        }
        let server = Self::listen(runtime);
        Ok((server.map_err(|error| Error::new("cannot_listen", error.to_string()))?, pump))
    }

    fn listen(runtime: Arc<Runtime>) -> io::Result<Self> {
        let threads = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(WORKER_THREADS)
            .thread_name("gantry")
            .on_thread_start(gantry_rpc::prepare_thread)
            .enable_all()
            .build()?;
        let context = threads.enter();
        let tcp = Listener::bind(runtime.settings.port)?;
        let tcp_address = tcp.address();
        let mcp_url = format!("http://127.0.0.1:{}/mcp", runtime.settings.http_port);
        let budget = Budget::new(&runtime.settings);
        let endpoint = Arc::new(Endpoint { runtime: runtime.clone(), budget, mcp_url });
        threads.spawn(tcp.run(move |stream| {
            let endpoint = endpoint.clone();
            async move { endpoint.serve(stream).await }
        }));
        drop(context);
        tracing::info!("Listening on {tcp_address}");
        Ok(Self { runtime, threads: Some(threads), tcp_address })
    }

    pub fn runtime(&self) -> &Arc<Runtime> {
        &self.runtime
    }

    pub fn tcp_address(&self) -> SocketAddr {
        self.tcp_address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(threads) = self.threads.take() {
            threads.shutdown_timeout(SHUTDOWN_TIME);
        }
    }
}
