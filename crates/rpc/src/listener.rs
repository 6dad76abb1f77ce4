//! Accepts connections on loopback.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use gantry_engine::Error;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;

use crate::os;

/// The editor needs descriptors for itself.
const MAX_CONNECTIONS: usize = 512;
/// How many more may be in the middle of being told so.
const MAX_TURNED_AWAY: usize = 64;
const DRAIN_TIME: Duration = Duration::from_secs(2);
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

    /// Runs `serve` on a task of its own for each connection. One that there is no room for is
    /// sent the `farewell`.
    pub async fn run<F>(self, farewell: fn(Error) -> Vec<u8>, serve: impl Fn(TcpStream) -> F)
    where
        F: Future + Send + 'static,
    {
        let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        let doorstep = Arc::new(Semaphore::new(MAX_TURNED_AWAY));
        loop {
            let mut stream = self.accept().await;
            if let Ok(place) = places.clone().try_acquire_owned() {
                tokio::spawn(serve(stream).map(|_| drop(place)));
            } else if let Ok(place) = doorstep.clone().try_acquire_owned() {
                let error =
                    Error::new("server_busy", format!("{MAX_CONNECTIONS} connections are open"));
                tokio::spawn(async move {
                    if stream.write_all(&farewell(error)).await.and(stream.shutdown().await).is_ok()
                    {
                        drain(stream).await;
                    }
                    drop(place);
                });
            }
        }
    }

    async fn accept(&self) -> TcpStream {
        loop {
            match self.socket.accept().await {
                Ok((stream, _)) => {
                    os::keep_from_children(&stream);
                    // This fails only for a client that has gone already.
                    let _ = stream.set_nodelay(true);
                    return stream;
                }
                Err(error) => {
                    tracing::warn!("Cannot accept a connection on {}: {error}", self.address);
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }
}

/// Closing with input unread resets the connection, and the client would lose the last reply.
pub(crate) async fn drain(mut stream: TcpStream) {
    let _ = tokio::time::timeout(DRAIN_TIME, tokio::io::copy(&mut stream, &mut tokio::io::sink()))
        .await;
}
