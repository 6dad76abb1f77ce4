//! Policy and approvals, as MCP clients meet them.

use serde_json::json;

use super::client::{Client, ERAS, Era, Wire, all_clients, light};
use super::request::Request;
use crate::support::{Process, Sandbox};

#[test]
fn a_blocked_tool_is_not_listed_and_no_gateway_reaches_it() {
    let sandbox = Sandbox::new();
    let project = sandbox.project("Arena", "+BlockedTools=spawn_*");
    let server = sandbox.serve(&project);
    for mut client in all_clients(&sandbox, &project, server.http) {
        assert!(client.tools().iter().all(|tool| tool["name"] != "spawn_actor"));
        let wrapped = json!({ "name": "spawn_actor", "arguments": light("Lamp") });
        client.fails("spawn_actor", light("Lamp"), "tool_blocked");
        client.fails(
            "tools_call",
            json!({ "name": "tools_call", "arguments": wrapped }),
            "tool_blocked",
        );
        client.fails("tools_call", wrapped, "tool_blocked");
        assert_eq!(client.call("tools_call", json!({ "name": "get_engine_version" }))["ok"], true);
    }
}

#[test]
fn with_nobody_to_ask_a_tagged_client_can_only_read() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve(&sandbox.project("Arena", ""));
    for era in ERAS {
        let tagged = |tag: &[u8]| Request::to(server.http).with("X-Gantry-Client", tag);
        let http = [&b"bot"[..], b"", b"\xff\xfe"].map(|tag| Client::http(era, tagged(tag)));
        let stdio = ["bot", ""]
            .map(|tag| Client::stdio(era, &mut sandbox.gantry(&["mcp", "--client", tag])));
        for mut client in http.into_iter().chain(stdio) {
            let wrapped = json!({ "name": "spawn_actor", "arguments": light("Lamp") });
            client.fails("spawn_actor", light("Lamp"), "approval_required");
            client.fails("tools_call", wrapped, "approval_required");
            assert_eq!(client.count_actors("Lamp"), 0);
        }
    }
}

#[test]
fn a_session_keeps_the_tag_that_opened_it() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve(&sandbox.project("Arena", ""));
    let tagged = Request::to(server.http).with("X-Gantry-Client", "bot");
    let mut client = Client::http(Era::Initialize, tagged);
    let Wire::Http { request, .. } = &mut client.wire else { unreachable!() };
    *request = request.without("X-Gantry-Client");
    client.fails("spawn_actor", light("Lamp"), "approval_required");
}

#[test]
fn a_person_approves_or_denies_each_call_of_a_tagged_client() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve(&sandbox.project("Arena", ""));
    let mut person = Process::start(&mut sandbox.gantry(&["approve"]));
    assert!(person.read_line().starts_with("Waiting"));
    for era in ERAS {
        let http = Client::http(era, Request::to(server.http).with("X-Gantry-Client", "bot"));
        for mut client in
            [http, Client::stdio(era, &mut sandbox.gantry(&["mcp", "--client", "bot"]))]
        {
            let before = client.count_actors("Lamp");
            let mut answer = |answer| {
                let id = client.start("spawn_actor", light("Lamp"));
                while !person.read_line().starts_with(r#""bot" asks to run "spawn_actor""#) {}
                person.write_line(answer);
                client.finish(id)
            };
            assert!(answer("n").unwrap_err().contains("approval_denied"));
            answer("y").unwrap();
            assert_eq!(client.count_actors("Lamp"), before + 1);
        }
    }
}
