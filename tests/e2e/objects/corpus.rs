//! The same tools over real projects.

use std::collections::BTreeSet;

use serde_json::json;

use super::maps::Map;
use crate::content::{column, each_expected};
use crate::corpus::shared;
use crate::host::{Scratch, call};

#[test]
#[ignore = "needs ../shared"]
fn every_labelled_actor_is_found_and_inspected() {
    let mut checked = 0;
    each_expected("labelled_actors", |client, package, record| {
        let level = match package.contains("/__ExternalActors__") {
            true => package
                .replace("/__ExternalActors__", "")
                .rsplitn(4, '/')
                .last()
                .unwrap()
                .to_owned(),
            false => package.to_owned(),
        };
        for expected in record["labelled_actors"].as_array().unwrap() {
            // The outliner lists neither a level's settings, nor its brush, nor its script.
            let class = expected["class"].as_str().unwrap();
            if class.ends_with("WorldSettings") || class.ends_with(".Brush") || !class.contains('/')
            {
                continue;
            }
            let (world, name) =
                (level.rsplit('/').next().unwrap(), expected["name"].as_str().unwrap());
            let path = format!("{level}.{world}:PersistentLevel.{name}");
            let actor = call(client, "inspect_actor", json!({ "level": level, "name": path }));
            assert_eq!(
                [&actor["label"], &actor["class_path"]],
                [&expected["label"], &expected["class"]]
            );
            // That level comes without its folders.
            assert!(actor["folder"].is_string() || level == "/Game/Maps/L_Empty", "{actor}");
            assert!(!actor.to_string().contains("$error"), "{actor}");
            if let Some(place) =
                expected.get("relative_location").filter(|_| actor["attached_to"].is_null())
            {
                for (index, axis) in ["x", "y", "z"].into_iter().enumerate() {
                    let [found, saved] = [&actor["transform"]["location"][axis], &place[index]]
                        .map(|it| it.as_f64().unwrap());
                    assert!((found - saved).abs() <= 1e-5 * saved.abs().max(1.0), "{actor}");
                }
            }
            checked += 1;
        }
    });
    assert!(checked > 500, "{checked}");
}

#[test]
#[ignore = "needs ../shared"]
fn every_blueprint_is_below_its_parent_and_has_readable_defaults() {
    let checked = each_expected("parent_class", |client, package, record| {
        // The registry has no record of the Blueprint inside a sequence.
        if record["asset_class"] == "/Script/LevelSequence.LevelSequence" {
            return;
        }
        let parent = &record["parent_class"];
        let derived = call(
            client,
            "find_derived_classes",
            json!({ "class_path": parent, "direct_only": true }),
        );
        let path = format!("{package}.{}_C", package.rsplit('/').next().unwrap());
        assert!(
            column(&derived["classes"], "path").as_array().unwrap().contains(&json!(path)),
            "{path}"
        );
        let defaults = call(client, "get_properties", json!({ "object": path }));
        assert_eq!(&defaults["ancestors"][0], parent, "{package}");
        assert!(!defaults.to_string().contains("$error"), "{defaults}");
    });
    assert!(checked > 300);
}

#[test]
#[ignore = "needs ../shared"]
fn what_blocks_an_ability_is_found_two_parents_up() {
    let host = Scratch::open(Some(&shared("corpus/Cog")), "");
    let client = &mut host.client();
    let shield = call(client, "get_properties", json!({ "object": "GA_Hero1_Shield" }));
    let tags = column(&shield["properties"]["ActivationBlockedTags"]["GameplayTags"], "TagName");
    assert_eq!(tags, json!(["Status.Dead", "Status.Stunned"]));
    assert_eq!(shield["set_by"]["ActivationBlockedTags"], "GA_Base_C");
    let filed = json!({ "level": "/Game/Maps/L_Level1", "label_contains": "SM_Cube4" });
    assert_eq!(
        column(&call(client, "find_actors", filed)["actors"], "folder"),
        json!(["Playground"])
    );
}

#[test]
#[ignore = "needs ../shared"]
fn every_level_is_drawn_with_each_actor_accounted_for() {
    let mut worlds = BTreeSet::new();
    each_expected("labelled_actors", |client, package, _| {
        if !package.contains("/__ExternalActors__") {
            let map = Map::render(client, json!({ "level": package, "size": 256 })).reply;
            let parts = ["drawn", "outside", "sky_and_settings", "unplaced"]
                .map(|key| map[key].as_u64().unwrap());
            assert_eq!(map["total_actors"], parts.iter().sum::<u64>(), "{package}");
            worlds.insert(package.to_owned());
        }
    });
    assert_eq!(worlds.len(), 15);
}
