//! End-to-end tests: a client, the real library, the plugin's own C++, and a stand-in for the engine.

mod bindings;
mod engine_symbols;
mod shim;
mod stand_in;
