//! A socket's owner, by looking for the socket among the descriptors of this user's processes.

use std::io;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::atomic::{AtomicU32, Ordering};

use libproc::bsd_info::BSDInfo;
use libproc::file_info::{ListFDs, ProcFDType, pidfdinfo};
use libproc::net_info::{InSIAddr, SocketFDInfo, SocketInfoKind, TcpSIState};
use libproc::proc_pid::{listpidinfo, pidinfo};
use libproc::processes::{ProcFilter, pids_by_type};

/// `INI_IPV4`, which a dual-stack socket also has while it is connected to an IPv4 address.
const USES_IPV4: u8 = 1;

/// Searched first, because a bridge connects anew for each call.
static LAST_CLIENT: AtomicU32 = AtomicU32::new(0);

/// Whether the socket at `client` that is connected to `server` belongs to this process's user.
pub(crate) fn is_own_socket(client: SocketAddrV4, server: SocketAddrV4) -> io::Result<bool> {
    // SAFETY: `geteuid` has no preconditions.
    let uid = unsafe { libc::geteuid() };
    let holds = |pid: u32| holds(pid as i32, uid, (client, server)).unwrap_or(false);
    if holds(LAST_CLIENT.load(Ordering::Relaxed)) {
        return Ok(true);
    }
    let holder = pids_by_type(ProcFilter::ByUID { uid })?.into_iter().find(|pid| holds(*pid));
    Ok(holder.inspect(|pid| LAST_CLIENT.store(*pid, Ordering::Relaxed)).is_some())
}

/// Whether the process is `uid`'s and has the connection open. It fails if the process has ended.
fn holds(pid: i32, uid: libc::uid_t, ends: (SocketAddrV4, SocketAddrV4)) -> Result<bool, String> {
    let process = pidinfo::<BSDInfo>(pid, 0)?;
    // Process 0 is the kernel.
    if pid == 0 || process.pbi_uid != uid {
        return Ok(false);
    }
    Ok(listpidinfo::<ListFDs>(pid, process.pbi_nfiles as usize)?
        .iter()
        .filter(|descriptor| matches!(descriptor.proc_fdtype.into(), ProcFDType::Socket))
        .filter_map(|descriptor| pidfdinfo(pid, descriptor.proc_fd).ok())
        .any(|socket| connected_ends(&socket) == Some(ends)))
}

/// The local and remote ends of a TCP socket that is connected over IPv4.
fn connected_ends(socket: &SocketFDInfo) -> Option<(SocketAddrV4, SocketAddrV4)> {
    if !matches!(socket.psi.soi_kind.into(), SocketInfoKind::Tcp) {
        return None;
    }
    // SAFETY: `soi_kind` says that the kernel filled this member.
    let tcp = unsafe { socket.psi.soi_proto.pri_tcp };
    let ip = tcp.tcpsi_ini;
    // The last two are of a client that has only stopped sending.
    let is_connected = matches!(
        tcp.tcpsi_state.into(),
        TcpSIState::Established | TcpSIState::FinWait1 | TcpSIState::FinWait2
    );
    let end = |address: InSIAddr, port: i32| {
        // SAFETY: both members are 16 bytes of plain integers, and the kernel wrote them all.
        let address = unsafe { address.ina_46.i46a_addr4.s_addr };
        SocketAddrV4::new(Ipv4Addr::from(address.to_ne_bytes()), u16::from_be(port as u16))
    };
    (is_connected && ip.insi_vflag & USES_IPV4 != 0)
        .then(|| (end(ip.insi_laddr, ip.insi_lport), end(ip.insi_faddr, ip.insi_fport)))
}
