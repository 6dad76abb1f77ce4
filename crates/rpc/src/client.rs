//! A blocking client.

use std::io::{self, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};

use gantry_engine::Json;
use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::frame::{self, HEADER, MAX_FRAME};
use crate::message::write_json;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("the connection to Gantry failed: {0}")]
    Io(#[from] io::Error),
}

pub struct Client {
    stream: BufReader<TcpStream>,
    unsent: Vec<u8>,
    last_id: u64,
}

#[derive(Serialize)]
struct Outgoing<'a, P> {
    jsonrpc: &'static str,
    id: u64,
    method: &'a str,
    params: P,
}

#[derive(Deserialize)]
struct Incoming {
    id: Option<u64>,
    #[serde(default)]
    result: Json,
    error: Option<Fault>,
}

impl Client {
    pub fn connect(address: SocketAddr) -> io::Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        Ok(Self { stream: BufReader::new(stream), unsent: Vec::new(), last_id: 0 })
    }

    /// Calls a tool and waits for its result. Nothing else may be in flight.
    pub fn call(&mut self, method: &str, params: impl Serialize) -> Result<Json, ClientError> {
        self.send(method, params);
        Ok(self.receive()?.1?)
    }

    /// Adds a request to those that go out when [`Client::receive`] next has to wait, and returns
    /// its id.
    pub fn send(&mut self, method: &str, params: impl Serialize) -> u64 {
        self.last_id += 1;
        let request = Outgoing { jsonrpc: "2.0", id: self.last_id, method, params };
        frame::append(&mut self.unsent, |to| write_json(to, &request));
        self.last_id
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.stream.get_mut().write_all(&self.unsent)?;
        self.unsent.clear();
        Ok(())
    }

    /// The next reply, and the id of its request if the server could read one.
    pub fn receive(&mut self) -> io::Result<(Option<u64>, Result<Json, Fault>)> {
        if self.stream.buffer().is_empty() {
            self.flush()?;
        }
        let mut header = [0; HEADER];
        self.stream.read_exact(&mut header)?;
        let length = u64::from_be_bytes(header);
        if length > MAX_FRAME {
            return Err(io::Error::other("what answers on that port is not Gantry"));
        }
        let mut body = vec![0; length as usize];
        self.stream.read_exact(&mut body)?;
        let Incoming { id, result, error } = serde_json::from_slice(&body)?;
        Ok((id, error.map_or(Ok(result), Err)))
    }
}
