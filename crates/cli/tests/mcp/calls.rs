//! What a call does, alike in every era and on every transport.

use serde_json::{Value, json};

use super::client::{Client, light};
use super::fixture::{Event, Host};
use crate::support::Sandbox;

fn with_each_client(test: impl Fn(&mut Client, &Host)) {
    let sandbox = Sandbox::new();
    let host = Host::start(&sandbox, sandbox.project("Arena", ""));
    host.clients(&sandbox).iter_mut().for_each(|client| test(client, &host));
}

#[test]
fn a_level_is_edited_and_the_edit_undone() {
    with_each_client(|client, _| {
        assert_eq!(client.call("spawn_actor", light("灯 💡"))["label"], "灯 💡");
        assert_eq!(client.count_actors("灯"), 1);
        client.call("undo", json!({}));
        assert_eq!(client.count_actors("灯"), 0);
    });
}

#[test]
fn a_failure_is_a_result_with_its_code_and_hint() {
    with_each_client(|client, _| {
        let text = client.fails("spawn_actr", json!({}), "\nDid you mean `spawn_actor`?");
        assert!(text.starts_with("spawn_actr: unknown_tool: "), "{text}");
        client.fails("spawn_actor", json!({}), "spawn_actor: missing_required_field: `class_path`");
    });
}

#[test]
fn a_picture_is_image_content_and_is_never_paged() {
    with_each_client(|client, _| {
        let text = json!({ "type": "text", "text": r#"{"ok":true,"width":1}"# });
        let image = json!({ "type": "image", "data": "A".repeat(40_000), "mimeType": "image/png" });
        let result = client.request("tools/call", json!({ "name": "take_picture" }));
        assert_eq!(result["content"], json!([text, image]));
    });
}

#[test]
fn a_long_reply_comes_whole_in_pages_under_the_limit() {
    with_each_client(|client, _| {
        let (mut numbers, mut arguments) = (Vec::new(), json!({}));
        while arguments.get("cursor") != Some(&Value::Null) {
            let page = client.call("count_far", arguments);
            assert!(page.to_string().len() < 32_000);
            numbers.extend(page["numbers"].as_array().unwrap().clone());
            arguments = json!({ "cursor": page["page"]["cursor"] });
        }
        assert_eq!(numbers, Vec::from_iter(0..20_000));
    });
}

#[test]
fn progress_rises_until_the_result() {
    with_each_client(|client, host| {
        let id =
            client.send("tools/call", json!({ "name": "hold", "_meta": { "progressToken": "p" } }));
        let reports = Vec::from_iter((0..4).map(|_| client.receive()["params"].take()));
        assert!(reports.iter().all(|it| it["progressToken"] == "p" && it["total"] == 1000.0));
        assert!(reports.is_sorted_by(|a, b| a["progress"].as_f64() < b["progress"].as_f64()));
        host.release();
        assert_eq!(client.finish(id), Ok(json!({ "ok": true })));
    });
}

#[test]
fn a_cancelled_call_stops_and_the_client_goes_on() {
    for meta in [json!({}), json!({ "progressToken": 1 })] {
        with_each_client(|client, host| {
            let id = client.send("tools/call", json!({ "name": "hold", "_meta": meta }));
            assert_eq!(host.next_event(), Event::Started);
            client.cancel(id);
            assert_eq!(host.next_event(), Event::Cancelled);
            assert_eq!(client.count_actors("none"), 0);
        });
    }
}

#[test]
fn an_unknown_notification_is_ignored() {
    with_each_client(|client, _| {
        client.notify("notifications/from_the_future", json!({ "x": 1 }));
        let id = client.start("get_engine_version", json!({}));
        assert_eq!(client.receive()["id"], id);
    });
}

#[test]
fn no_call_reaches_the_methods_of_the_connection() {
    with_each_client(|client, _| {
        for name in ["hello", "rpc.discover", "rpc.next_question", "rpc.answer"] {
            client.fails(name, json!({ "approver": true }), "unknown_tool");
            client.fails("tools_call", json!({ "name": name }), "unknown_tool");
        }
    });
}
