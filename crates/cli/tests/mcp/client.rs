//! A small MCP client that speaks each era on each transport.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::request::{Request, Response};
use crate::support::{Process, Sandbox};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Era {
    Initialize,
    Stateless,
}

pub(super) const ERAS: [Era; 2] = [Era::Initialize, Era::Stateless];

pub(super) struct Client {
    era: Era,
    pub(super) wire: Wire,
    last_id: u64,
    /// The result of `initialize` or `server/discover`.
    pub(super) server: Value,
}

pub(super) enum Wire {
    /// Replies are read in the order of their requests.
    Http {
        request: Request,
        waiting: BTreeMap<u64, TcpStream>,
        reading: Option<Response>,
    },
    Stdio(Process),
}

/// A client for each era and transport, to the project's server.
pub(super) fn all_clients(sandbox: &Sandbox, project: &Path, http: SocketAddr) -> Vec<Client> {
    let both =
        |era| [Client::http(era, Request::to(http)), Client::in_project(era, sandbox, project)];
    ERAS.into_iter().flat_map(both).collect()
}

impl Client {
    pub(super) fn http(era: Era, request: Request) -> Self {
        Self::open(era, Wire::Http { request, waiting: BTreeMap::new(), reading: None })
    }

    pub(super) fn stdio(era: Era, command: &mut Command) -> Self {
        Self::open(era, Wire::Stdio(Process::start(command)))
    }

    /// `gantry mcp`, started from a folder inside the project.
    pub(super) fn in_project(era: Era, sandbox: &Sandbox, project: &Path) -> Self {
        Self::stdio(era, sandbox.gantry(&["mcp"]).current_dir(project.join("Content")))
    }

    fn open(era: Era, wire: Wire) -> Self {
        let mut client = Self { era, wire, last_id: 0, server: Value::Null };
        if era == Era::Stateless {
            client.server = client.request("server/discover", json!({}));
            return client;
        }
        client.server = client.request("initialize", initialize_params());
        if let Wire::Http { request, reading: Some(response), .. } = &mut client.wire {
            *request = request.with("Mcp-Session-Id", response.header("mcp-session-id").unwrap());
        }
        client.notify("notifications/initialized", json!({}));
        client
    }

    pub(super) fn send(&mut self, method: &str, mut params: Value) -> u64 {
        self.last_id += 1;
        if self.era == Era::Stateless {
            params["_meta"]["io.modelcontextprotocol/protocolVersion"] = self.era.version().into();
            params["_meta"]["io.modelcontextprotocol/clientCapabilities"] = json!({});
        }
        self.write(
            json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }),
        );
        self.last_id
    }

    pub(super) fn notify(&mut self, method: &str, params: Value) {
        self.write(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn write(&mut self, message: Value) {
        let (request, waiting) = match &mut self.wire {
            Wire::Stdio(process) => return process.write_line(&message.to_string()),
            Wire::Http { request, waiting, .. } => (request, waiting),
        };
        let mut request = request
            .with("MCP-Protocol-Version", self.era.version())
            .with("Mcp-Method", message["method"].as_str().unwrap());
        if let Some(name) = message["params"]["name"].as_str() {
            request = request.with("Mcp-Name", name);
        }
        match message["id"].as_u64() {
            Some(id) => drop(waiting.insert(id, request.start(message))),
            None => assert_eq!(request.send(message).status, 202),
        }
    }

    pub(super) fn receive(&mut self) -> Value {
        match &mut self.wire {
            Wire::Stdio(process) => serde_json::from_str(&process.read_line()).unwrap(),
            Wire::Http { waiting, reading, .. } => {
                reading.as_mut().and_then(Response::message).unwrap_or_else(|| {
                    let response = Response::read(waiting.pop_first().unwrap().1);
                    reading.insert(response).message().unwrap()
                })
            }
        }
    }

    /// Closes the connections of the calls that are still open.
    pub(super) fn disconnect(&mut self) {
        if let Wire::Http { waiting, reading, .. } = &mut self.wire {
            (*waiting, *reading) = Default::default();
        }
    }

    /// In the way that the revision gives for the transport.
    pub(super) fn cancel(&mut self, id: u64) {
        match (&self.wire, self.era) {
            (Wire::Http { .. }, Era::Stateless) => self.disconnect(),
            _ => self.notify("notifications/cancelled", json!({ "requestId": id })),
        }
    }

    /// Skips whatever comes before it.
    pub(super) fn result_of(&mut self, id: u64) -> Value {
        let mut reply =
            std::iter::repeat_with(|| self.receive()).find(|it| it["id"] == id).unwrap();
        assert_eq!(reply.get("error"), None);
        reply["result"].take()
    }

    pub(super) fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.result_of(id)
    }

    pub(super) fn tools(&mut self) -> Vec<Value> {
        self.request("tools/list", json!({}))["tools"].as_array().unwrap().clone()
    }

    pub(super) fn start(&mut self, tool: &str, arguments: Value) -> u64 {
        self.send("tools/call", json!({ "name": tool, "arguments": arguments }))
    }

    /// A tool's result, or the text of its failure.
    pub(super) fn finish(&mut self, id: u64) -> Result<Value, String> {
        let result = self.result_of(id);
        assert_eq!(result["content"].as_array().unwrap().len(), 1);
        assert_eq!(result.get("structuredContent"), None);
        let text = result["content"][0]["text"].as_str().unwrap();
        match result["isError"] == true {
            true => Err(text.to_owned()),
            false => Ok(serde_json::from_str(text).unwrap()),
        }
    }

    pub(super) fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let id = self.start(tool, arguments);
        self.finish(id).unwrap()
    }

    /// Asserts that a call fails with a text that holds `expected`, and gives the text.
    #[track_caller]
    pub(super) fn fails(&mut self, tool: &str, arguments: Value, expected: &str) -> String {
        let id = self.start(tool, arguments);
        let text = self.finish(id).unwrap_err();
        assert!(text.contains(expected), "{text}");
        text
    }

    pub(super) fn count_actors(&mut self, label: &str) -> usize {
        let listed = self.call("get_actors_in_level", json!({ "name_contains": label }));
        listed["actors"].as_array().unwrap().len()
    }
}

impl Era {
    fn version(self) -> &'static str {
        match self {
            Self::Initialize => "2025-11-25",
            Self::Stateless => "2026-07-28",
        }
    }
}

pub(super) fn initialize_params() -> Value {
    let client = json!({ "name": "test", "version": "1" });
    json!({ "protocolVersion": Era::Initialize.version(), "capabilities": {}, "clientInfo": client })
}

/// The arguments of `spawn_actor`.
pub(super) fn light(label: &str) -> Value {
    json!({ "class_path": "PointLight", "label": label })
}
