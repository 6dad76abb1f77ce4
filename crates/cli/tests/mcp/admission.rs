//! Who is let in.

use super::request::{Request, ping};
use crate::support::Sandbox;

#[test]
fn web_pages_are_refused() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve(&sandbox.project("Arena", ""));
    let (request, port) = (Request::to(server.http), server.http.port());
    let status = |header, value: &str| request.with(header, value).send(ping()).status;
    for host in ["example.com", "localhost.example.com", &format!("example.com:{port}"), ""] {
        assert_eq!(status("Host", host), 403, "{host}");
    }
    for origin in ["https://example.com", "null", "http://localhost:3", "http://localhost", ""] {
        assert_eq!(status("Origin", origin), 403, "{origin}");
    }
    assert_eq!(status("Origin", &format!("http://example.com:{port}")), 403);
    assert_eq!(request.without("Host").send(ping()).status, 403);
    assert_eq!(status("Host", "LocalHost:9999"), 200);
    assert_eq!(status("Origin", &format!("http://127.0.0.1:{port}")), 200);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root, to connect as a second user"]
fn a_second_user_needs_the_projects_token_on_both_ports() {
    use gantry_rpc::{Client, Hello};
    use rustix::thread::{Uid, set_thread_uid};

    let sandbox = Sandbox::new();
    let server = sandbox.serve(&sandbox.project("Arena", ""));
    sandbox.project("Other", "");
    let [token, wrong] = ["Arena", "Other"].map(|it| sandbox.output(&["token", "--project", it]));
    let (tcp, request) = (server.tcp, Request::to(server.http));
    // On Linux each thread has a user of its own, and a socket belongs to that of its maker.
    let stranger = std::thread::spawn(move || {
        const NOBODY: u32 = 65534;
        set_thread_uid(Uid::from_raw(NOBODY)).expect("this test runs as root");

        let mut refused = request.send(ping());
        assert_eq!((refused.status, refused.header("www-authenticate")), (401, Some("Bearer")));
        assert_eq!(refused.message().unwrap()["error"]["data"]["code"], "not_admitted");
        let bearing =
            |token: &str| request.with("Authorization", format!("Bearer {}", token.trim()));
        assert_eq!([&wrong, "", &token].map(|it| bearing(it).send(ping()).status), [401, 401, 200]);
        assert_eq!(bearing(&token).with("Origin", "https://example.com").send(ping()).status, 403);

        let call = |token: Option<&str>| {
            let mut client = Client::connect(tcp).unwrap();
            if let Some(token) = token {
                client.hello(&Hello { token: Some(token.trim().into()), ..Hello::default() })?;
            }
            client.call("get_engine_version", ())
        };
        for token in [None, Some(&*wrong)] {
            assert!(call(token).unwrap_err().to_string().contains("not_admitted"));
        }
        call(Some(&token)).unwrap();
    });
    stranger.join().unwrap();
}
