//! Operating-system calls that the standard library lacks.
#![allow(unsafe_code)]

use tokio::net::TcpStream;

/// Call on every thread that writes to sockets. The editor does not ignore SIGPIPE, so a write to a
/// client that has gone would kill it.
pub fn prepare_thread() {
    #[cfg(unix)]
    // SAFETY: `sigemptyset` initializes the set before the other two calls read it, and the mask
    // that changes is this thread's alone.
    unsafe {
        let mut signals = std::mem::MaybeUninit::uninit();
        libc::sigemptyset(signals.as_mut_ptr());
        libc::sigaddset(signals.as_mut_ptr(), libc::SIGPIPE);
        libc::pthread_sigmask(libc::SIG_BLOCK, signals.as_ptr(), std::ptr::null_mut());
    }
}

/// A process that the editor starts would otherwise hold the connection open.
#[cfg(windows)]
pub(crate) fn keep_from_children(stream: &TcpStream) {
    use std::os::windows::io::AsRawSocket;
    use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
    // SAFETY: the borrow keeps the socket, which is a kernel handle, open for the call.
    unsafe { SetHandleInformation(stream.as_raw_socket() as HANDLE, HANDLE_FLAG_INHERIT, 0) };
}

/// Accepted sockets already close on `exec`.
#[cfg(not(windows))]
pub(crate) fn keep_from_children(_: &TcpStream) {}

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub(crate) use linux::is_own_socket;

#[cfg(not(target_os = "linux"))]
pub(crate) fn is_own_socket(
    _: std::net::SocketAddrV4,
    _: std::net::SocketAddrV4,
) -> std::io::Result<bool> {
    Err(std::io::ErrorKind::Unsupported.into())
}
