//! Meshes, physics assets and landscapes.

use super::*;

#[test]
fn a_mesh_takes_its_first_lod_from_tags_and_explains_the_rest() {
    let project = Content::new();
    let tags = [("LODs", "2"), ("Vertices", "24"), ("Triangles", "12"), ("Bones", "3")];
    project.asset("Crate", "Engine.StaticMesh", &tags, |it| {
        let wood = object("MaterialInterface", it.import("Wood", "Material"));
        vec![
            structure(
                "ExtendedBounds",
                "BoxSphereBounds",
                [vector("BoxExtent", [1.0, 2.0, 3.0]), double("SphereRadius", 4.0)],
            ),
            structs(
                "StaticMaterials",
                "StaticMaterial",
                [vec![wood, name("MaterialSlotName", "Sides")]],
            ),
        ]
    });
    project.asset("Rig", "Engine.Skeleton", &[], |_| vec![]);
    project.asset("Hero", "Engine.SkeletalMesh", &tags, |it| {
        let smile = it.inner("Smile", "Engine.MorphTarget", vec![]);
        vec![
            object("Skeleton", it.import("Rig", "Skeleton")),
            objects("MorphTargets", [smile, ObjectRef::Null]),
        ]
    });
    let mesh = project.inspect("inspect_static_mesh", "Crate");
    assert_has(
        &mesh,
        &json!({
            "lods": [{ "vertices": 24, "triangles": 12 }, { "index": 1, "vertices": null }],
            "total_triangles": null,
            "bounds": { "min": { "x": -1.0 }, "size": { "z": 6.0 }, "center": { "y": 0.0 } },
            "material_slots": [{ "slot_name": "Sides", "material_path": "/Game/Wood.Wood" }],
        }),
    );
    assert_eq!(mesh["unavailable"]["lods[].vertices"], "functions run only in the engine");
    let hero = project.inspect("inspect_skeletal_mesh", "Hero");
    assert_has(
        &hero,
        &json!({
            "skeleton": "/Game/Rig.Rig", "bone_count": 3, "morph_targets": ["Smile"], "material_slots": null,
            "has_clothing_assets": false, "physics_asset": null,
        }),
    );
    assert!(hero["unavailable"]["material_slots"].is_string());
    assert_eq!(hero["unavailable"].get("physics_asset"), None);
}

#[test]
fn a_physics_asset_keeps_the_indices_of_its_bodies() {
    let project = Content::new();
    project.asset("Ragdoll", "Engine.PhysicsAsset", &[], |it| {
        let [hip, leg] = ["hip", "leg"]
            .map(|bone| it.inner(bone, "Engine.SkeletalBodySetup", vec![name("BoneName", bone)]));
        let bones = [name("ConstraintBone1", "leg"), name("ConstraintBone2", "hip")];
        let joint = vec![structure("DefaultInstance", "ConstraintInstance", bones)];
        vec![
            objects("SkeletalBodySetups", [hip, ObjectRef::Null, leg]),
            array("BoundsBodies", Kind::Int, vec![Value::Int(2)]),
            objects(
                "ConstraintSetup",
                [it.inner("Joint", "Engine.PhysicsConstraintTemplate", joint)],
            ),
        ]
    });
    assert_has(
        &project.inspect("inspect_physics_asset", "Ragdoll"),
        &json!({
            "bodies": [{ "name": "hip", "is_in_bounds_subset": false }, { "body_index": 2, "is_in_bounds_subset": true }],
            "constraints": [{ "child_bone": "leg", "parent_bone": "hip" }],
            "constraint_profiles": [],
        }),
    );
}

#[test]
fn a_landscape_is_chosen_by_name_or_guid_and_counts_its_proxies() {
    let project = Content::new();
    project.asset("Map", "Engine.World", &[], |it| {
        let level = it.inner("PersistentLevel", "Engine.Level", vec![]);
        let actors = [
            ("North", "Landscape", 1),
            ("South", "Landscape", 2),
            ("Part", "LandscapeStreamingProxy", 2),
        ];
        let actors = actors.map(|(label, class, id)| {
            let own = vec![string("ActorLabel", label), guid("LandscapeGuid", id)];
            it.within(level, label, &format!("Landscape.{class}"), own)
        });
        it.writer.set_level_actors(level, &actors);
        vec![]
    });
    let host = project.open();
    let client = &mut host.client();
    assert_eq!(refusal(client, "inspect_landscape", json!({})).data.code, "landscape_not_found");
    call(client, "load_level_by_path", json!({ "path": "/Game/Map" }));
    assert_eq!(refusal(client, "inspect_landscape", json!({})).data.code, "ambiguous_landscape");
    assert_eq!(
        refusal(client, "inspect_landscape", json!({ "name": "Part" })).data.code,
        "landscape_not_found"
    );
    assert_eq!(
        call(client, "inspect_landscape", json!({ "name": "north" }))["streaming_proxy_count"],
        0
    );
    let south = call(
        client,
        "inspect_landscape",
        json!({ "guid": "00000002-0000-0002-0000-0003ffffffff" }),
    );
    assert_has(
        &south,
        &json!({ "name": "South", "streaming_proxy_count": 1, "loaded_bounds": null }),
    );
}
