//! JSON-RPC 2.0 over length-prefixed TCP frames: the server, and a blocking client.

mod budget;
mod client;
mod connection;
mod frame;
mod listener;
mod message;
mod os;

pub use budget::{Budget, Lease};
pub use client::{Client, ClientError};
pub use connection::Endpoint;
pub use listener::Listener;
pub use message::Fault;
pub use os::prepare_thread;
