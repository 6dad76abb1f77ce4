//! What clients are shown, held to what the strictest of them takes.

use serde_json::{Value, json};

use super::client::all_clients;
use crate::support::Sandbox;

/// The tools and the instructions, which must be the same for every client.
fn listing(settings: &str) -> (Vec<Value>, String) {
    let sandbox = Sandbox::new();
    let project = sandbox.project("Arena", settings);
    let server = sandbox.serve(&project);
    let mut clients = all_clients(&sandbox, &project, server.http);
    let mut seen = Vec::from_iter(clients.iter_mut().map(|client| {
        (client.tools(), client.server["instructions"].as_str().unwrap().to_owned())
    }));
    seen.dedup();
    assert_eq!(seen.len(), 1);
    seen.remove(0)
}

fn names(tools: &[Value]) -> Vec<&str> {
    tools.iter().map(|tool| tool["name"].as_str().unwrap()).collect()
}

#[test]
fn the_default_is_at_most_40_tools_in_24_kb() {
    let (tools, _) = listing("");
    assert!(names(&tools).contains(&"spawn_actor") && names(&tools).contains(&"tools_call"));
    assert!(tools.len() <= 40, "{:?}", names(&tools));
    let bytes = json!(tools).to_string().len();
    assert!(bytes <= 24_000, "{bytes}");
}

#[test]
fn search_mode_is_the_three_gateways_in_under_2_kb() {
    let (tools, instructions) = listing("ExposureMode=search");
    assert_eq!(names(&tools), ["tools_call", "toolsets_describe", "toolsets_list"]);
    assert!(names(&tools).iter().all(|name| instructions.contains(name)));
    let bytes = json!(tools).to_string().len() + instructions.len();
    assert!(bytes < 2000, "{bytes}");
}

#[test]
fn annotations_follow_the_access_level() {
    let (tools, _) = listing("");
    let hints = |name: &str| {
        let it = &tools.iter().find(|tool| tool["name"] == name).unwrap()["annotations"];
        ["readOnlyHint", "destructiveHint", "openWorldHint"].map(|hint| it[hint].as_bool())
    };
    assert_eq!(hints("find_assets"), [Some(true), None, Some(false)]);
    assert_eq!(hints("spawn_actor"), [false, false, false].map(Some));
    assert_eq!(hints("delete_actor"), [false, true, false].map(Some));
    assert_eq!(hints("tools_call"), [false, true, true].map(Some));
}

#[test]
fn every_tool_is_within_the_limits_of_every_client() {
    let (tools, instructions) = listing("ExposureMode=all");
    assert!(instructions.chars().count() <= 2048);
    assert_eq!(tools.len(), gantry_tools::catalog().iter().map(|it| it.tools.len()).sum::<usize>());
    for (name, tool) in names(&tools).into_iter().zip(&tools) {
        let is_plain = |c| matches!(c, 'a'..='z' | '0'..='9' | '_');
        assert!(name.len() <= 40 && name.chars().all(is_plain), "{name}");
        // One of 2,048 characters has been cut.
        assert!(
            (1..2048).contains(&tool["description"].as_str().unwrap().chars().count()),
            "{name}"
        );
        let schema = &tool["inputSchema"];
        assert!(schema.to_string().len() < 5000, "{name}");
        assert_eq!(schema["type"], "object", "{name}");
        assert!(COMBINATORS.iter().all(|key| schema.get(key).is_none()), "{name}");
        check_schema(name, schema);
    }
}

const COMBINATORS: [&str; 3] = ["oneOf", "anyOf", "allOf"];

fn check_schema(tool: &str, schema: &Value) {
    let has = |key: &&str| schema.get(key).is_some();
    assert!(!["$ref", "$defs"].iter().any(has), "{tool}: {schema}");
    assert!(schema["type"].is_string() || COMBINATORS.iter().any(has), "{tool}: {schema}");
    assert!(schema["type"] != "array" || has(&"items"), "{tool}: {schema}");
    let properties = schema["properties"].as_object().into_iter().flat_map(|it| it.values());
    let branches = COMBINATORS.iter().filter_map(|key| schema[key].as_array()).flatten();
    let others = schema.get("additionalProperties").filter(|it| **it != false);
    for inner in properties.chain(branches).chain(others).chain(schema.get("items")) {
        check_schema(tool, inner);
    }
}
