//! Sends Gantry's `tracing` events to the log ring, and to the host's own log.

use std::fmt::{Debug, Write};

use gantry_runtime::{Log, Verbosity};
use parking_lot::Mutex;
use tracing::field::Field;
use tracing::{Event, Level, Metadata, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::{Context, SubscriberExt};

type HostLog = fn(Verbosity, &str);

/// A process has one subscriber for good, but its server can be stopped and started again.
static DESTINATION: Mutex<Option<(Log, HostLog)>> = Mutex::new(None);

pub(crate) fn route_to(log: Log, host_log: HostLog) {
    if DESTINATION.lock().replace((log, host_log)).is_none() {
        // A program that embeds the server may have a subscriber of its own.
        let _ = tracing::subscriber::set_global_default(tracing_subscriber::registry().with(Route));
    }
}

struct Route;

impl<S: Subscriber> Layer<S> for Route {
    fn enabled(&self, metadata: &Metadata<'_>, _: Context<'_, S>) -> bool {
        metadata.is_event()
            && *metadata.level() <= Level::INFO
            && metadata.target().starts_with("gantry")
    }

    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let Some((log, host_log)) = DESTINATION.lock().clone() else { return };
        let verbosity = match *event.metadata().level() {
            Level::ERROR => Verbosity::Error,
            Level::WARN => Verbosity::Warning,
            _ => Verbosity::Display,
        };
        let mut message = String::new();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _ = match field.name() {
                "message" => write!(message, "{value:?}"),
                name => write!(message, " {name}={value:?}"),
            };
        });
        log.push(verbosity, Log::CATEGORY, &message);
        host_log(verbosity, &message);
    }
}
