//! Accepts connections on loopback.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;

use crate::os;

/// Past this, a new client waits for another to leave. The editor needs descriptors for itself.
const MAX_CONNECTIONS: usize = 512;
const BACKLOG: u32 = 1024;

pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

impl Listener {
    /// Binds `port` on 127.0.0.1 or, if it is 0 or taken, a free one. Needs a tokio context.
    pub fn bind(port: u16) -> io::Result<Self> {
        Self::bind_exactly(port).or_else(|error| {
            let listener = Self::bind_exactly(0)?;
            tracing::warn!(
                "Port {port} cannot be used ({error}), so Gantry uses {}",
                listener.address
            );
            Ok(listener)
        })
    }

    fn bind_exactly(port: u16) -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        // On Windows this would let a second editor take the first one's port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind((Ipv4Addr::LOCALHOST, port).into())?;
        let socket = socket.listen(BACKLOG)?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Runs `serve` on a task of its own for each connection.
    pub async fn run<F: Future + Send + 'static>(self, serve: impl Fn(TcpStream) -> F) {
        let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        while let Ok(place) = places.clone().acquire_owned().await {
            match self.socket.accept().await {
                Ok((stream, _)) => {
                    os::keep_from_children(&stream);
                    // This fails only for a client that has gone already.
                    let _ = stream.set_nodelay(true);
                    let connection = serve(stream);
                    tokio::spawn(async move {
                        connection.await;
                        drop(place);
                    });
                }
                Err(error) => {
                    tracing::warn!("Cannot accept a connection on {}: {error}", self.address);
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }
}
