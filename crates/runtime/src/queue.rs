//! The way to the game thread, as the other threads see it.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use gantry_engine::{Busy, Editor, Error, Name, Result};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::panic::caught;

/// The code for a call that never started, because the editor could not take it.
pub const EDITOR_BUSY: &str = "editor_busy";
const MAX_QUEUED: usize = 65_536;

/// A sequence of game-thread calls that run one after another, in order. Lanes take turns.
#[derive(Clone, Default)]
pub struct Lane(Arc<AtomicBool>);

impl Lane {
    /// While a lane is paused none of its calls starts, so replies cannot pile up for a client that
    /// does not read them.
    pub fn set_paused(&self, paused: bool) {
        self.0.store(paused, Relaxed);
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

pub(crate) struct Job {
    pub(crate) name: Name,
    pub(crate) lane: Lane,
    pub(crate) ticket: Arc<Ticket>,
}

impl Drop for Job {
    /// A job that the pump drops unstarted closes its channel, which tells its caller.
    fn drop(&mut self) {
        drop(self.ticket.claim());
    }
}

/// Gives a future that runs the call and sends its outcome.
type Start = dyn FnOnce(Rc<Editor>) -> LocalBoxFuture<'static, ()> + Send;

/// Settles the race between the pump starting a call and its caller giving up.
pub(crate) struct Ticket {
    start: Mutex<Option<Box<Start>>>,
    abandoned: AtomicBool,
}

impl Ticket {
    /// The call, for whichever side asks first.
    pub(crate) fn claim(&self) -> Option<Box<Start>> {
        self.start.lock().take()
    }

    pub(crate) fn is_abandoned(&self) -> bool {
        self.abandoned.load(Relaxed)
    }
}

struct Waiter(Arc<Ticket>);

impl Drop for Waiter {
    fn drop(&mut self) {
        drop(self.0.claim());
        self.0.abandoned.store(true, Relaxed);
    }
}

/// What the pump last said of itself.
#[derive(Clone)]
pub(crate) struct Pulse {
    /// When the pump was last free to start a call.
    pub(crate) free_at: Instant,
    pub(crate) obstacle: Option<Obstacle>,
}

#[derive(Clone)]
pub(crate) enum Obstacle {
    Busy(Busy),
    Running(Name),
}

impl Pulse {
    fn explain(self) -> String {
        let seconds = self.free_at.elapsed().as_secs_f64();
        match self.obstacle {
            Some(Obstacle::Busy(busy)) => busy.to_string(),
            Some(Obstacle::Running(name)) => format!("{name} has been running for {seconds:.1} s"),
            None => format!(
                "the editor has not ticked for {seconds:.1} s; a dialog or a slow task may be open"
            ),
        }
    }
}

/// How long a caller waits.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// For an editor that starts no call at all. Waiting behind other calls does not count.
    pub(crate) to_start: Duration,
    pub(crate) to_finish: Duration,
}

pub(crate) struct Queue {
    jobs: Sender<Job>,
    pub(crate) pulse: Arc<Mutex<Pulse>>,
}

impl Queue {
    pub(crate) fn new() -> (Self, Receiver<Job>) {
        let (jobs, inbox) = crossbeam_channel::unbounded();
        let pulse = Arc::new(Mutex::new(Pulse { free_at: Instant::now(), obstacle: None }));
        (Self { jobs, pulse }, inbox)
    }

    /// Queues `run` at once. Dropping the future cancels it.
    pub(crate) fn submit<T, R, F>(
        &self,
        name: Name,
        lane: Lane,
        patience: Patience,
        run: R,
    ) -> impl Future<Output = Result<T>> + use<T, R, F>
    where
        T: Send + 'static,
        R: FnOnce(Rc<Editor>) -> F + Send + 'static,
        F: Future<Output = Result<T>> + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let start = Box::new(move |editor| {
            let outcome = caught(async move { run(editor).await });
            outcome.map(|outcome| drop(sender.send(outcome))).boxed_local()
        });
        let ticket = Ticket { start: Mutex::new(Some(start)), abandoned: false.into() };
        let waiter = Waiter(Arc::new(ticket));
        // Each job, queued or running, has one waiter, and each waiter one clone of the pulse.
        let (pulse, queued_at) = (self.pulse.clone(), Instant::now());
        let full = Arc::strong_count(&pulse).max(self.jobs.len()) > MAX_QUEUED;
        let job = Job { name, lane, ticket: waiter.0.clone() };
        let refusal = match full {
            true => Some(Error::new("server_busy", format!("{MAX_QUEUED} calls are waiting"))),
            false => self.jobs.send(job).err().map(|_| shutting_down()),
        };
        async move {
            refusal.map_or(Ok(()), Err)?;
            wait(receiver, &waiter, &pulse, queued_at, patience).await
        }
    }
}

async fn wait<T>(
    mut receiver: oneshot::Receiver<Result<T>>,
    waiter: &Waiter,
    pulse: &Mutex<Pulse>,
    queued_at: Instant,
    patience: Patience,
) -> Result<T> {
    let mut deadline = queued_at + patience.to_start;
    let mut started = false;
    loop {
        if let Ok(outcome) = tokio::time::timeout_at(deadline.into(), &mut receiver).await {
            return outcome.unwrap_or_else(|_| Err(shutting_down()));
        }
        let pulse = pulse.lock().clone();
        if started {
            let detail = format!("the call started and has not finished: {}", pulse.explain());
            return Err(Error::new("call_timed_out", detail)
                .hint("It may still take effect. Check the editor's state before you repeat it."));
        }
        let starts_by = pulse.free_at + patience.to_start;
        if waiter.0.start.lock().is_none() {
            started = true;
            deadline = Instant::now() + patience.to_finish.saturating_sub(patience.to_start);
        } else if starts_by > Instant::now() {
            deadline = starts_by;
        } else if waiter.0.claim().is_some() {
            return Err(Error::new(EDITOR_BUSY, pulse.explain())
                .hint("The call did not start and never will, so it is safe to repeat."));
        }
    }
}

fn shutting_down() -> Error {
    Error::new("shutting_down", "the editor is closing")
}
