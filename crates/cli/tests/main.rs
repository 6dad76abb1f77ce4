//! The `gantry` program, run as its users run it.

mod commands;
mod diff;
mod mcp;
mod support;
