//! Sessions, ports and limits of the HTTP transport.

use std::io::{Read, Write};

use serde_json::json;

use super::client::{Client, Era, Wire, initialize_params, light};
use super::fixture::{Event, Host};
use super::request::{Request, Response, connect, ping};
use crate::support::{Sandbox, Served};

#[test]
fn every_initialize_revision_gets_a_session_that_delete_ends() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve(&sandbox.project("Arena", ""));
    for version in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let mut params = initialize_params();
        params["protocolVersion"] = version.into();
        let initialize =
            json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params });
        let mut opened = Request::to(server.http).send(&initialize);
        assert_eq!(opened.message().unwrap()["result"]["protocolVersion"], version);
        let id = opened.header("mcp-session-id").unwrap();
        let session = Request::to(server.http).with("Mcp-Session-Id", id);
        let delete = session.line("DELETE /mcp HTTP/1.0");
        assert_eq!(delete.with("Origin", "https://example.com").send("").status, 403);
        assert_eq!(session.send(ping()).header("content-type"), Some("application/json"));
        assert_eq!(session.line("GET /mcp HTTP/1.0").send("").status, 405);
        assert_eq!([delete.send("").status, delete.send("").status], [200, 404]);
        assert_eq!(session.send(ping()).status, 404);
        assert_eq!(session.send(&initialize).status, 200);
    }
}

#[test]
fn a_sessions_call_outlives_its_connection_but_not_its_session() {
    let sandbox = Sandbox::new();
    let host = Host::start(&sandbox, sandbox.project("Arena", ""));
    let [mut client, mut other] =
        [(); 2].map(|()| Client::http(Era::Initialize, Request::to(host.http)));
    let id = client.start("hold", json!({}));
    assert_eq!(host.next_event(), Event::Started);
    client.disconnect();
    other.cancel(id);
    assert!(host.is_quiet());
    let Wire::Http { request, .. } = &client.wire else { unreachable!() };
    request.line("DELETE /mcp HTTP/1.0").send("");
    assert_eq!(host.next_event(), Event::Cancelled);
}

#[test]
fn two_servers_that_want_one_port_are_each_found_by_their_project() {
    let sandbox = Sandbox::new();
    let projects = ["First", "Second"].map(|name| sandbox.project(name, ""));
    let first = sandbox.serve(&projects[0]);
    let [tcp, http] = [first.tcp, first.http].map(|address| address.port().to_string());
    let arguments = ["serve", "Second", "--scratch", "--port", &tcp, "--http-port", &http];
    let second = Served::start(&mut sandbox.gantry(&arguments));
    assert!(first.http != second.http && first.tcp != second.tcp);

    Client::http(Era::Stateless, Request::to(second.http)).call("spawn_actor", light("Lamp"));
    let count =
        |project: &_| Client::in_project(Era::Stateless, &sandbox, project).count_actors("Lamp");
    assert_eq!([count(&projects[0]), count(&projects[1])], [0, 1]);
}

#[test]
fn a_request_past_a_limit_is_refused_with_the_setting_to_raise() {
    let sandbox = Sandbox::new();
    let server =
        sandbox.serve(&sandbox.project("Arena", "MaxRequestMiB=6\nMaxRequestElements=1000"));
    let request = Request::to(server.http);
    let padded = |padding| json!({ "jsonrpc": "2.0", "id": 1, "method": "ping", "params": { "x": padding } });
    let assert_refused = |mut response: Response, setting| {
        assert_eq!(response.status, 413);
        assert!(response.message().unwrap().to_string().contains(setting));
    };
    assert_eq!(request.send(padded(json!("x".repeat(5 << 20)))).status, 200);
    assert_refused(request.send(padded(json!("x".repeat(6 << 20)))), "MaxRequestMiB");
    assert_refused(request.send(padded(json!(vec![0; 1000]))), "MaxRequestElements");

    let mut chunked =
        request.line("POST /mcp HTTP/1.1").with("Transfer-Encoding", "chunked").begin();
    write!(chunked, "{:x}\r\n{}\r\n0\r\n\r\n", 7 << 20, " ".repeat(7 << 20)).unwrap();
    assert_refused(Response::read(chunked), "MaxRequestMiB");
}

#[test]
fn a_bad_request_is_told_what_is_wrong() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve(&sandbox.project("Arena", ""));
    let request = Request::to(server.http);
    for body in ["{".to_owned(), "[".repeat(100_000)] {
        assert_eq!(request.send(body).message().unwrap()["error"]["code"], -32700);
    }
    let lost = request.line("POST / HTTP/1.0").send(ping()).message().unwrap();
    assert!(lost.to_string().contains(&format!("http://{}/mcp", server.http)));
}

#[test]
fn idle_and_stalled_connections_are_closed() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve(&sandbox.project("Arena", "StallTimeoutSeconds=0.1"));
    let (silent, mut half_a_head) = (connect(server.http), connect(server.http));
    half_a_head.write_all(b"POST /mcp HT").unwrap();
    let request = Request::to(server.http).line("POST /mcp HTTP/1.1");
    let kept_alive = request.start(ping());
    assert_eq!(Response::read(request.with("Content-Length", "9").begin()).status, 408);
    for mut stream in [silent, half_a_head, kept_alive] {
        stream.read_to_end(&mut Vec::new()).expect("the server closes the connection");
    }
}
