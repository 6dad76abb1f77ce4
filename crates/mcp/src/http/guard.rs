//! Who is turned away before a body is read or a session is touched.

use gantry_rpc::Admission;
use hyper::HeaderMap;
use hyper::header::{AUTHORIZATION, HOST, HeaderValue, ORIGIN};
use hyper::http::uri::Authority;

use super::Refusal;

const LOOPBACK: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// A browser runs as the editor's own user, so this is all that keeps web pages out. `Host` may
/// name any port, for tunnels. `Origin` may not: a page on another local port is still a page.
pub(super) fn check_site(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    if headers.get(HOST).and_then(|host| loopback(host.as_bytes())).is_none() {
        return Err(Refusal::forbidden("`Host` must be 127.0.0.1 or localhost"));
    }
    let is_own = |origin: &HeaderValue| {
        let authority = origin.as_bytes().strip_prefix(b"http://").and_then(loopback);
        authority.is_some_and(|authority| authority.port_u16() == Some(port))
    };
    match headers.get_all(ORIGIN).iter().all(is_own) {
        true => Ok(()),
        false => Err(Refusal::forbidden("`Origin` names a web page, and those are not let in")),
    }
}

fn loopback(authority: &[u8]) -> Option<Authority> {
    let is_loopback =
        |it: &Authority| LOOPBACK.iter().any(|name| it.host().eq_ignore_ascii_case(name));
    Authority::try_from(authority).ok().filter(is_loopback)
}

pub(super) fn check_token(headers: &HeaderMap, admission: &Admission) -> Result<(), Refusal> {
    match headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' ')) {
        Some((scheme, token))
            if scheme.eq_ignore_ascii_case("bearer") && admission.accepts(token.trim()) =>
        {
            Ok(())
        }
        _ => Err(Refusal::not_admitted()),
    }
}
