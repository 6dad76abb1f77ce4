//! The `gantry` program, run as its users run it.

mod commands;
mod mcp;
mod support;
