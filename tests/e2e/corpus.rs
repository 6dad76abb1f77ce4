//! Real projects, and the methods that existing clients rely on.

use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use crate::host::{Scratch, call, labels, refusal, state};

pub(crate) fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)
}

pub(crate) fn read_json(path: &str) -> Json {
    serde_json::from_slice(&std::fs::read(shared(path)).unwrap()).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn a_client_explores_and_edits_a_real_project() {
    let host = Scratch::open(Some(&shared("corpus/Cog")), "");
    let client = &mut host.client();
    let levels = call(client, "list_levels", json!({}));
    assert_eq!(
        Vec::from_iter(levels["levels"].as_array().unwrap().iter().map(|it| &it["name"])),
        ["L_Empty", "L_Level1", "L_Level2"]
    );
    let count = |client: &mut _, all| {
        call(client, "find_assets", json!({ "class_path": "Blueprint", "include_subclasses": all }))
            ["matched"]
            .take()
    };
    // Also 17 ability Blueprints and 9 widget ones.
    assert_eq!([count(client, false), count(client, true)], [72, 98]);
    assert_eq!(
        call(client, "find_assets", json!({ "class_path": "Actor", "include_subclasses": true }))["matched"],
        0
    );
    let hero = call(client, "inspect_asset", json!({ "path": "/Game/Characters/Hero1/BP_Hero1" }));
    assert_eq!((&hero["class"], hero["tags"].get("FiBData")), (&json!("Blueprint"), None));
    assert!(
        hero["referencers"].as_array().unwrap().contains(&json!("/Game/Core/GameModes/GM_Default"))
    );
    let tagged = json!({ "tags": { "ParentClass": null }, "name_contains": "GA_Hero1_Shield", "include_tags": true });
    assert!(call(client, "find_assets", tagged)["assets"][0]["tags"]["ParentClass"].is_string());

    call(client, "load_level_by_path", json!({ "path": levels["levels"][0]["object_path"] }));
    assert!(labels(client).contains(&"SkyLight".to_owned()));
    let before = state(client);
    let moved =
        call(client, "set_actor_transform", json!({ "name": "SkyLight", "location": { "x": 5 } }));
    assert_eq!(moved["applied"]["location"], json!({ "x": 5.0, "y": 0.0, "z": 690.0 }));
    call(
        client,
        "spawn_actor",
        json!({ "class_path": "BP_Hero1", "label": "Hero", "properties": { "Tags": ["Ours"] } }),
    );
    let other = json!({ "path": "/Game/Maps/L_Level2" });
    assert_eq!(refusal(client, "load_level_by_path", other.clone()).data.code, "unsaved_changes");
    call(client, "undo", json!({}));
    call(client, "undo", json!({}));
    assert_eq!(state(client), before);
    call(client, "load_level_by_path", other);
}

#[test]
#[ignore = "needs ../shared"]
fn tools_keep_the_parameters_and_result_keys_that_clients_rely_on() {
    let (methods, mut checked) = (read_json("wire-methods.json")["methods"].take(), 0);
    for tool in gantry_tools::catalog().iter().flat_map(|toolset| &toolset.tools) {
        let Some(method) = methods.get(tool.name.as_str()) else { continue };
        let (name, input, output) = (&tool.name, tool.input_schema(), tool.output_schema());
        for (parameter, theirs) in method["params"].as_object().unwrap() {
            let ours = input["properties"]
                .get(parameter)
                .unwrap_or_else(|| panic!("{name} lacks {parameter}"));
            assert!(
                ours.get("type").is_none_or(|ty| *ty == theirs["type"]),
                "{name}.{parameter}: {ours}"
            );
        }
        for required in input["required"].as_array().into_iter().flatten() {
            assert!(
                method["required"].as_array().unwrap().contains(required),
                "{name} requires {required}"
            );
        }
        let keys = |list: &str| {
            Vec::from_iter(method[list].as_array().into_iter().flatten().flat_map(Json::as_str))
        };
        // A failure is an error here, so the keys that would carry one in a result are not needed.
        for key in keys("result")
            .into_iter()
            .filter(|key| !["error_code", "error_message", "actual_class"].contains(key))
        {
            assert!(output["properties"].get(key).is_some(), "{name} does not return {key}");
        }
        for key in keys("nested_keys").into_iter().filter(|key| *key != "slept_ms") {
            assert!(
                output.to_string().contains(&format!("\"{key}\":")),
                "{name} does not return {key}"
            );
        }
        checked += 1;
    }
    assert!(checked >= 19);
}
