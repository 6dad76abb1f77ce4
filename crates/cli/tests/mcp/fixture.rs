//! A host in the test's own process, with tools that the test can watch and hold.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use gantry_headless::Headless;
use gantry_rpc::Home;
use gantry_runtime::{
    Access, Arguments, Call, IMAGE_KEY, Progress, Tool, Toolset, Typed, next_tick,
};
use gantry_server::{Options, Server};
use serde_json::{Value, json};

use super::client::{Client, all_clients};
use crate::support::{PATIENCE, Sandbox, address_in};

/// What becomes of a call of `hold`.
#[derive(Debug, PartialEq)]
pub(super) enum Event {
    Started,
    Finished,
    Cancelled,
}

pub(super) struct Host {
    pub(super) http: SocketAddr,
    project: PathBuf,
    events: Receiver<Event>,
    released: Arc<AtomicBool>,
    stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Host {
    pub(super) fn start(sandbox: &Sandbox, project: PathBuf) -> Self {
        let ((sender, events), (ready, address)) = (channel(), channel());
        let (released, stopped) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
        let tools = [
            constant("take_picture", json!({ "width": 1, IMAGE_KEY: "A".repeat(40_000) })),
            constant("count_far", json!({ "numbers": Vec::from_iter(0..20_000) })),
            hold(sender, released.clone()),
        ];
        let options = Options {
            project_dir: Some(project.clone()),
            home: Some(Home(sandbox.home())),
            toolsets: vec![Toolset::new("fixture", "For tests.", tools)],
            ..Options::default()
        };
        let stop = stopped.clone();
        let thread = std::thread::spawn(move || {
            let (server, mut pump) = Server::start(options, Rc::new(Headless::empty())).unwrap();
            ready.send(address_in(&server.instance().mcp)).unwrap();
            while !stop.load(SeqCst) {
                pump.tick();
                std::thread::sleep(Duration::from_millis(2));
            }
            // The ports close before the calls are dropped, as in a crash.
            drop(server);
        });
        let http = address.recv().unwrap();
        Self { http, project, events, released, stopped, thread: Some(thread) }
    }

    pub(super) fn clients(&self, sandbox: &Sandbox) -> Vec<Client> {
        all_clients(sandbox, &self.project, self.http)
    }

    pub(super) fn next_event(&self) -> Event {
        self.events.recv_timeout(PATIENCE).unwrap()
    }

    pub(super) fn is_quiet(&self) -> bool {
        self.events.recv_timeout(Duration::from_millis(200)).is_err()
    }

    /// Lets one call of `hold` finish.
    pub(super) fn release(&self) {
        self.released.store(true, SeqCst);
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stopped.store(true, SeqCst);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn constant(name: &str, result: Value) -> Tool {
    Tool::new(name, "Gives a constant.", Access::Read, Vec::new(), move |_| {
        let result = result.as_object().unwrap().clone();
        Ok(Typed::off_thread(async |_| Ok(result)))
    })
}

/// Reports on every tick, in phases that each count from 0, until it is released.
fn hold(events: Sender<Event>, released: Arc<AtomicBool>) -> Tool {
    Tool::new("hold", "Waits.", Access::Read, Vec::new(), move |_| {
        let (events, released) = (events.clone(), released.clone());
        Ok(Typed::on_game_thread(async move |_, call: Call| {
            events.send(Event::Started).unwrap();
            let mut ending = Ending(events, Some(Event::Cancelled));
            let mut steps = (1..).flat_map(|phase| 0..phase);
            while !released.swap(false, SeqCst) {
                call.report(Progress { done: steps.next().unwrap(), total: 1000 });
                next_tick().await;
            }
            ending.1.replace(Event::Finished);
            Ok(Arguments::new())
        }))
    })
}

struct Ending(Sender<Event>, Option<Event>);

impl Drop for Ending {
    fn drop(&mut self) {
        let _ = self.0.send(self.1.take().unwrap());
    }
}
