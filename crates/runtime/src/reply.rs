//! What a call gives back.

use std::any::Any;

use gantry_engine::{Error, Json, code};
use schemars::JsonSchema;
use serde::Serialize;

/// A type that a tool may return. It must serialize as an object.
pub trait Output: Serialize + JsonSchema + Send + 'static {}

impl<T: Serialize + JsonSchema + Send + 'static> Output for T {}

/// A tool's result, not yet serialized: that is left to the transport, off the game thread.
pub struct Reply(Box<dyn Erased>);

#[derive(Serialize, JsonSchema)]
pub(crate) struct Success<T> {
    ok: bool,
    #[serde(flatten)]
    result: T,
}

impl Reply {
    /// `result`, with `"ok": true`.
    pub fn new(result: impl Serialize + Send + 'static) -> Self {
        Self(Box::new(Success { ok: true, result }))
    }

    pub fn write(&self, to: &mut Vec<u8>) -> Result<(), Error> {
        self.0.write(to).map_err(unserializable)
    }

    pub fn to_json(&self) -> Result<Json, Error> {
        self.0.to_json().map_err(unserializable)
    }
}

trait Erased: Send {
    fn write(&self, to: &mut Vec<u8>) -> serde_json::Result<()>;

    fn to_json(&self) -> serde_json::Result<Json>;
}

impl<T: Serialize + Send> Erased for T {
    fn write(&self, to: &mut Vec<u8>) -> serde_json::Result<()> {
        serde_json::to_writer(to, self)
    }

    fn to_json(&self) -> serde_json::Result<Json> {
        serde_json::to_value(self)
    }
}

fn unserializable(error: serde_json::Error) -> Error {
    Error::new(code::INTERNAL_ERROR, format!("the result cannot be written as JSON: {error}"))
}

/// The error that stands for a caught panic.
pub(crate) fn panicked(payload: &(dyn Any + Send)) -> Error {
    let message = payload.downcast_ref::<&str>().copied();
    let message = message.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    let error =
        Error::new(code::INTERNAL_ERROR, format!("panicked: {}", message.unwrap_or("no message")));
    tracing::error!("{error}");
    error.hint("This is a bug in Gantry. Any edit that the call had begun was rolled back.")
}
