//! A socket's owner, from one exact `sock_diag(7)` query.

use std::io::{self, Read};
use std::net::SocketAddrV4;

use socket2::{Socket, Type};

const SOCK_DIAG_BY_FAMILY: u16 = 20;
const HEADER: usize = 16;
/// The sizes of `inet_diag_req_v2` and `inet_diag_msg`.
const REQUEST: usize = 56;
const REPLY: usize = 72;
/// `ESTABLISHED`, and the two states of a client that has only stopped sending.
const CONNECTED: [u8; 3] = [1, 4, 5];

/// Whether the socket at `client` that is connected to `server` belongs to this process's user.
pub(crate) fn is_own_socket(client: SocketAddrV4, server: SocketAddrV4) -> io::Result<bool> {
    let ports = [client.port().to_be_bytes(), server.port().to_be_bytes()].concat();
    let request = [
        &((HEADER + REQUEST) as u32).to_ne_bytes()[..],
        &SOCK_DIAG_BY_FAMILY.to_ne_bytes(),
        &(libc::NLM_F_REQUEST as u16).to_ne_bytes(),
        &[0; 8],
        &[libc::AF_INET as u8, libc::IPPROTO_TCP as u8, 0, 0],
        &u32::MAX.to_ne_bytes(), // in any state
        &ports,
        &plain(client),
        &plain(server),
        &[0; 4],    // on any interface
        &[0xff; 8], // with any cookie
    ];
    let mut netlink =
        Socket::new(libc::AF_NETLINK.into(), Type::DGRAM, Some(libc::NETLINK_SOCK_DIAG.into()))?;
    // The kernel has answered by the time `send` returns.
    netlink.set_nonblocking(true)?;
    netlink.send(&request.concat())?;
    let mut reply = [0; 512];
    if netlink.read(&mut reply)? < HEADER + REPLY
        || reply[4..6] != SOCK_DIAG_BY_FAMILY.to_ne_bytes()
    {
        return Err(io::ErrorKind::NotFound.into());
    }

    let found = &reply[HEADER..];
    let address = if i32::from(found[0]) == libc::AF_INET6 { mapped } else { plain };
    // With no such connection the kernel describes a listener on the port, and a closed socket
    // has inode 0 and claims to be root's.
    let is_the_client = found[4..40] == [&ports[..], &address(client), &address(server)].concat();
    let is_open = CONNECTED.contains(&found[1]) && found[68..72] != [0; 4];
    // SAFETY: `geteuid` has no preconditions.
    let own_user = unsafe { libc::geteuid() };
    Ok(is_the_client && is_open && found[64..68] == own_user.to_ne_bytes())
}

fn plain(address: SocketAddrV4) -> [u8; 16] {
    (u128::from(address.ip().to_bits()) << 96).to_be_bytes()
}

/// As a dual-stack client, such as Java's, holds it.
fn mapped(address: SocketAddrV4) -> [u8; 16] {
    address.ip().to_ipv6_mapped().octets()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};

    #[test]
    fn only_an_open_connection_has_an_owner() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (accepted, SocketAddr::V4(from)) = listener.accept().unwrap() else { panic!() };
        let SocketAddr::V4(to) = accepted.local_addr().unwrap() else { panic!() };
        assert!(is_own_socket(from, to).unwrap());
        client.shutdown(Shutdown::Write).unwrap();
        assert!(is_own_socket(from, to).unwrap());
        drop(client);
        assert!(!is_own_socket(from, to).unwrap_or(false));
        assert!(!is_own_socket(to, SocketAddrV4::new(*to.ip(), 1)).unwrap_or(false));
    }
}
