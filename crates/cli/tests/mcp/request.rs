//! HTTP by hand, so that a test can send what a client library would not.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};

use crate::support::PATIENCE;

#[derive(Clone)]
pub(super) struct Request {
    address: SocketAddr,
    line: &'static str,
    headers: Vec<(&'static str, Vec<u8>)>,
}

pub(super) struct Response {
    pub(super) status: u16,
    headers: Vec<String>,
    body: BufReader<TcpStream>,
}

impl Request {
    /// In HTTP/1.0 a reply is never chunked, and ends with its connection.
    pub(super) fn to(address: SocketAddr) -> Self {
        Self { address, line: "POST /mcp HTTP/1.0", headers: Vec::new() }
            .with("Host", address.to_string())
            .with("Accept", "application/json, text/event-stream")
            .with("Content-Type", "application/json")
    }

    pub(super) fn with(&self, name: &'static str, value: impl AsRef<[u8]>) -> Self {
        let mut request = self.without(name);
        request.headers.push((name, value.as_ref().to_owned()));
        request
    }

    pub(super) fn without(&self, name: &str) -> Self {
        let mut request = self.clone();
        request.headers.retain(|(other, _)| *other != name);
        request
    }

    pub(super) fn line(&self, line: &'static str) -> Self {
        Self { line, ..self.clone() }
    }

    /// Sends the head alone.
    pub(super) fn begin(&self) -> TcpStream {
        let mut head = format!("{}\r\n", self.line).into_bytes();
        for (name, value) in &self.headers {
            head.extend([name.as_bytes(), b": ", value, b"\r\n"].concat());
        }
        let mut stream = connect(self.address);
        stream.write_all(&[&head[..], b"\r\n"].concat()).unwrap();
        stream
    }

    pub(super) fn start(&self, body: impl ToString) -> TcpStream {
        let body = body.to_string();
        let mut stream = self.with("Content-Length", body.len().to_string()).begin();
        stream.write_all(body.as_bytes()).unwrap();
        stream
    }

    pub(super) fn send(&self, body: impl ToString) -> Response {
        Response::read(self.start(body))
    }
}

pub(super) fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

impl Response {
    pub(super) fn read(stream: TcpStream) -> Self {
        let mut body = BufReader::new(stream);
        let lines = body.by_ref().lines().map(Result::unwrap);
        let headers = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        Self { status: headers[0].split(' ').nth(1).unwrap().parse().unwrap(), headers, body }
    }

    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// The next JSON-RPC message, from plain JSON or from an event stream.
    pub(super) fn message(&mut self) -> Option<Value> {
        let mut lines = self.body.by_ref().lines().map(Result::unwrap);
        lines.find_map(|line| serde_json::from_str(line.trim_start_matches("data:")).ok())
    }
}

pub(super) fn ping() -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" })
}
