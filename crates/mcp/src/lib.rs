//! MCP on rmcp: one handler over a [`Backend`], served on Streamable HTTP and on stdio.
//!
//! This crate knows no tool, and decides no policy.

mod backend;
mod content;
mod handler;
mod http;
mod stdio;

pub use backend::Backend;
pub use http::{HttpEndpoint, url};
pub use stdio::serve_stdio;
