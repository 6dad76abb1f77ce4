//! The tools that summarize one asset, on small packages.

mod corpus;
mod project;

use gantry_package::testing::property::{
    array, bool, double, enumerator, float, int, name, object, soft_object, string, structure,
    vector,
};
use gantry_package::{Kind, ObjectRef, Property, Value};
use serde_json::{Value as Json, json};

use self::project::{Project, assert_has, curve_key, guid, objects, structs, unknown};
use crate::host::{call, refusal};

/// Each tool that takes an asset of some class, and its code for another class.
const CHECKED: [(&str, &str); 18] = [
    ("inspect_anim_montage", "not_an_anim_montage"),
    ("inspect_audio_bus", "wrong_asset_type"),
    ("inspect_curve", "not_a_curve"),
    ("inspect_material", "not_a_material"),
    ("inspect_material_function", "wrong_asset_type"),
    ("inspect_material_instance", "not_a_material_instance"),
    ("inspect_metasound", "wrong_asset_type"),
    ("inspect_niagara_system", "not_a_niagara_system"),
    ("inspect_physics_asset", "not_a_physics_asset"),
    ("inspect_sequence", "not_a_sequence"),
    ("inspect_skeletal_mesh", "not_a_skeletal_mesh"),
    ("inspect_sound_attenuation", "not_a_sound_attenuation"),
    ("inspect_sound_class", "wrong_asset_type"),
    ("inspect_sound_cue", "not_a_sound_cue"),
    ("inspect_sound_submix", "wrong_asset_type"),
    ("inspect_sound_wave", "not_a_sound_wave"),
    ("inspect_static_mesh", "not_a_static_mesh"),
    ("inspect_texture", "not_a_texture"),
];

#[test]
fn a_wrong_missing_or_unreadable_asset_is_refused() {
    let project = Project::new();
    project.asset("Table", "Engine.DataTable", &[], |_| vec![]);
    project
        .write("Content/Lfs.uasset", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n");
    let host = project.open();
    let client = &mut host.client();
    for (tool, wrong_class) in CHECKED {
        let mut code = |params| refusal(client, tool, params).data.code;
        assert_eq!(code(json!({ "path": "/Game/Table" })), wrong_class, "{tool}");
        assert_eq!(code(json!({ "path": "/Game/Nothing" })), "asset_not_found", "{tool}");
        assert_eq!(code(json!({ "path": "/Game/Lfs" })), "package_unreadable", "{tool}");
        assert_eq!(code(json!({})), "missing_required_field", "{tool}");
    }
    let cube = json!({ "path": "/Engine/BasicShapes/Cube" });
    assert_eq!(refusal(client, "inspect_static_mesh", cube).data.code, "needs_editor");
}

#[test]
fn a_data_asset_opens_by_any_path_with_its_saved_properties() {
    let project = Project::new();
    project.asset("Sword", "MyGame.WeaponData", &[], |_| {
        vec![float("Damage", 0.1), structure("Grip", "Grip", [name("Socket", "hand_r")])]
    });
    let properties = json!([
        { "name": "Damage", "type": "float", "value": 0.1 },
        { "name": "Grip", "type": "FGrip", "value": { "Socket": "hand_r" } },
    ]);
    let host = project.open();
    for path in ["/Game/Sword", "/game/sword.Sword", "/Script/MyGame.WeaponData'/Game/Sword.Sword'"]
    {
        let reply = call(&mut host.client(), "inspect_data_asset", json!({ "path": path }));
        let expected =
            json!({ "path": "/Game/Sword.Sword", "class": "WeaponData", "parent_class": null });
        assert_has(&reply, &expected);
        assert_eq!(reply["properties"], properties);
        assert!(reply["unavailable"]["parent_class"].is_string());
    }
}

#[test]
fn a_mesh_takes_its_first_lod_from_tags_and_explains_the_rest() {
    let project = Project::new();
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
    let project = Project::new();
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
fn a_texture_falls_back_on_tags_unless_it_is_resized() {
    let project = Project::new();
    let tags = [("Dimensions", "64x32x8"), ("Format", "DXT1"), ("SRGB", "True"), ("LODBias", "0")];
    project.asset("Fog", "Engine.VolumeTexture", &tags, |_| vec![int("LODBias", 2)]);
    project.asset("Small", "Engine.Texture2D", &tags, |_| vec![int("MaxTextureSize", 16)]);
    assert_has(
        &project.inspect("inspect_texture", "Fog"),
        &json!({
            "surface_width": 64, "surface_height": 32, "surface_depth": 8, "pixel_format": "PF_DXT1",
            "srgb": true, "lod_bias": 2, "filter": unknown(),
        }),
    );
    assert_eq!(project.inspect("inspect_texture", "Small")["size_x"], Json::Null);
}

fn parameter(called: &str, value: Property) -> Vec<Property> {
    vec![structure("ParameterInfo", "MaterialParameterInfo", [name("Name", called)]), value]
}

#[test]
fn parameters_are_found_through_parents_and_functions() {
    let project = Project::new();
    project.asset("Wet", "Engine.MaterialFunction", &[], |it| {
        let again = object("MaterialFunction", it.root);
        let expressions = [
            it.expression("StaticSwitchParameter", vec![name("ParameterName", "Puddles")]),
            it.expression("MaterialFunctionCall", vec![again]),
            it.expression(
                "FunctionInput",
                vec![name("InputName", "Second"), int("SortPriority", 1)],
            ),
            it.expression("FunctionInput", vec![name("InputName", "First")]),
            it.expression("FunctionOutput", vec![name("OutputName", "Colour")]),
        ];
        vec![string("Description", "Rain"), objects("FunctionExpressions", expressions)]
    });
    project.asset("Stone", "Engine.Material", &[("BlendMode", "BLEND_Masked")], |it| {
        let [wet, gone] = ["Wet", "Gone"]
            .map(|it_is| object("MaterialFunction", it.import(it_is, "MaterialFunction")));
        let expressions = [
            it.expression(
                "ScalarParameter",
                vec![name("ParameterName", "Rough"), float("DefaultValue", 0.3)],
            ),
            it.expression("TextureSampleParameter2D", vec![name("ParameterName", "Albedo")]),
            it.expression("Multiply", vec![]),
            it.expression("MaterialFunctionCall", vec![wet]),
            it.expression("MaterialFunctionCall", vec![gone]),
        ];
        let all = structure(
            "ExpressionCollection",
            "MaterialExpressionCollection",
            [objects("Expressions", expressions)],
        );
        vec![object("EditorOnlyData", it.inner("Data", "Engine.MaterialEditorOnlyData", vec![all]))]
    });
    project.asset("Mossy", "Engine.MaterialInstanceConstant", &[], |it| {
        let association =
            enumerator("Association", "EMaterialParameterAssociation", "LayerParameter");
        let info = structure(
            "ParameterInfo",
            "MaterialParameterInfo",
            [name("Name", "Rough"), association, int("Index", 1)],
        );
        let scalars = [
            parameter("Rough", float("ParameterValue", 0.9)),
            vec![info, float("ParameterValue", 0.2)],
        ];
        let switch = |called, is_set| {
            [parameter(called, bool("Value", true)), vec![bool("bOverride", is_set)]].concat()
        };
        let switches = structs(
            "StaticSwitchParameters",
            "StaticSwitchParameter",
            [switch("Puddles", true), switch("Snow", false)],
        );
        vec![
            object("Parent", it.import("Stone", "Material")),
            structs("ScalarParameterValues", "ScalarParameterValue", scalars),
            structure("StaticParametersRuntime", "StaticParameterSetRuntimeData", [switches]),
        ]
    });
    project.asset("Loop", "Engine.MaterialInstanceConstant", &[], |it| {
        vec![object("Parent", it.root)]
    });

    assert_has(
        &project.inspect("inspect_material", "Mossy"),
        &json!({
            "scalar_parameters": ["Rough"], "vector_parameters": [], "texture_parameters": ["Albedo"],
            "static_switch_parameters": ["Puddles"],
            "base_material": {
                "path": "/Game/Stone.Stone", "blend_mode": "BLEND_Masked",
                "parameter_defaults": { "Rough": 0.3 }, "functions_not_read": ["/Game/Gone.Gone"],
            },
        }),
    );
    let instance = project.inspect("inspect_material_instance", "Mossy");
    assert_eq!(instance["scalar_overrides"], json!({ "Rough": 0.9, "Rough:Layer:1": 0.2 }));
    assert_eq!(instance["static_switch_overrides"], json!({ "Puddles": true }));
    assert_eq!(instance["vector_overrides"], json!({}));
    assert_has(
        &project.inspect("inspect_material_function", "Wet"),
        &json!({
            "description": "Rain", "inputs": [{ "name": "First" }, { "name": "Second" }],
            "outputs": [{ "name": "Colour" }], "additional_properties": [],
        }),
    );
    assert!(
        project.inspect("inspect_material", "Loop")["unavailable"]["scalar_parameters"].is_string()
    );
}

#[test]
fn a_montage_places_each_element_by_its_link() {
    let link = |method: &str, value, named: Property| {
        let method =
            enumerator("LinkMethod", "EAnimLinkMethod", &format!("EAnimLinkMethod::{method}"));
        vec![
            named,
            method,
            float("LinkValue", value),
            float("SegmentBeginTime", 1.0),
            float("SegmentLength", 2.0),
        ]
    };
    let project = Project::new();
    project.asset("Swing", "Engine.AnimMontage", &[], |it| {
        let sections = [
            link("Absolute", 0.0, name("SectionName", "Up")),
            link("Relative", 0.5, name("SectionName", "Down")),
        ];
        let hit = object("Notify", it.inner("Hit", "Engine.AnimNotify_PlaySound", vec![]));
        vec![
            float("SequenceLength", 3.0),
            structs("CompositeSections", "CompositeSection", sections),
            structs("Notifies", "AnimNotifyEvent", [link("Proportional", 0.5, hit)]),
        ]
    });
    assert_has(
        &project.inspect("inspect_anim_montage", "Swing"),
        &json!({
            "sections": [{ "name": "Up", "end_time": 1.5 }, { "start_time": 1.5, "end_time": 3.0 }],
            "notifies": [{ "time": 2.0, "notify_class": "AnimNotify_PlaySound" }],
            "blend_in_time": unknown(),
        }),
    );
}

#[test]
fn a_sequence_lists_its_own_tracks_and_those_of_its_bindings() {
    let project = Project::new();
    project.asset("Intro", "LevelSequence.LevelSequence", &[], |it| {
        let fade = it.inner("Fade", "MovieSceneTracks.MovieSceneFadeTrack", vec![]);
        let sound = it.inner("Sound", "MovieSceneTracks.MovieSceneAudioTrack", vec![]);
        it.within(sound, "Clip", "MovieSceneTracks.MovieSceneAudioSection", vec![]);
        let scene = vec![
            structure("DisplayRate", "FrameRate", [int("Numerator", 25), int("Denominator", 2)]),
            objects("Tracks", [fade]),
            structs(
                "Spawnables",
                "MovieSceneSpawnable",
                [vec![guid("Guid", 1), string("Name", "Car")]],
            ),
            structs(
                "ObjectBindings",
                "MovieSceneBinding",
                [vec![guid("ObjectGuid", 1), objects("Tracks", [sound])]],
            ),
        ];
        vec![object("MovieScene", it.inner("Scene", "MovieScene.MovieScene", scene))]
    });
    let guid = "00000001-0000-0002-0000-0003FFFFFFFF";
    assert_has(
        &project.inspect("inspect_sequence", "Intro"),
        &json!({
            "display_rate_fps": 12.5,
            "bindings": [{ "guid": guid, "name": "Car", "type": "spawnable" }],
            "tracks": [{ "name": "Fade", "section_count": 0, "binding_guid": "" }, { "section_count": 1, "binding_guid": guid }],
        }),
    );
}

#[test]
fn a_curve_has_every_channel_even_if_only_one_was_saved() {
    let project = Project::new();
    project.asset("Path", "Engine.CurveVector", &[], |_| {
        let keys = [(0.0, 5.0), (2.0, -1.0)].map(|(time, value)| curve_key(time, value));
        let ty = gantry_package::testing::property::struct_type("RichCurveKey");
        vec![structure("FloatCurves", "RichCurve", [array("Keys", ty, keys.into())])]
    });
    assert_has(
        &project.inspect("inspect_curve", "Path"),
        &json!({
            "time_range": { "min": 0.0, "max": 2.0 }, "value_range": { "min": -1.0, "max": 5.0 },
            "channels": [{ "name": "X", "key_count": 2 }, { "key_count": 0, "time_range": null }, { "name": "Z" }],
        }),
    );
}

#[test]
fn a_niagara_system_gives_its_warm_up_only_if_it_has_one() {
    let project = Project::new();
    project.asset(
        "Cold",
        "Niagara.NiagaraSystem",
        &[("WarmupTime", "0.000000"), ("FixedBoundsSize", "None")],
        |_| vec![],
    );
    project.asset("Fire", "Niagara.NiagaraSystem", &[("HasGPUEmitter", "True")], |_| {
        let handle = vec![name("Name", "Sparks"), bool("bIsEnabled", false)];
        vec![float("WarmupTime", 2.0), structs("EmitterHandles", "NiagaraEmitterHandle", [handle])]
    });
    assert_has(
        &project.inspect("inspect_niagara_system", "Fire"),
        &json!({
            "has_gpu_emitters": true, "needs_warmup": true, "warmup_time": 2.0,
            "emitters": [{ "name": "Sparks", "enabled": false, "mode": "Standard" }],
        }),
    );
    let cold = project.inspect("inspect_niagara_system", "Cold");
    assert_has(&cold, &json!({ "needs_warmup": false, "fixed_bounds": null, "emitter_count": 0 }));
    assert_eq!(cold.get("warmup_time"), None);
}

#[test]
fn sounds_give_their_format_nodes_and_interface() {
    let project = Project::new();
    project.asset("Step", "Engine.SoundWave", &[("bLooping", "False")], |_| {
        let points = [true, false, false].map(|is_loop| vec![bool("bIsLoopRegion", is_loop)]);
        vec![
            float("Duration", 0.5),
            int("SampleRate", 48000),
            structs("CuePoints", "SoundWaveCuePoint", points),
        ]
    });
    project.asset("Steps", "Engine.SoundCue", &[], |it| {
        let player = it.inner(
            "Left",
            "Engine.SoundNodeWavePlayer",
            vec![soft_object("SoundWaveAssetPtr", "/Game/Step.Step")],
        );
        let random = it.inner(
            "Pick",
            "Engine.SoundNodeRandom",
            vec![objects("ChildNodes", [player, ObjectRef::Null])],
        );
        vec![
            object("FirstNode", random),
            objects("AllNodes", [player, random]),
            float("PitchMultiplier", 1.1),
        ]
    });
    project.asset("Wind", "MetasoundEngine.MetaSoundSource", &[], |_| {
        let inputs = structs(
            "Inputs",
            "MetasoundFrontendClassInput",
            [vec![name("Name", "Gust"), name("TypeName", "Float")]],
        );
        let interface = structure("Interface", "MetasoundFrontendClassInterface", [inputs]);
        let graph = structure("RootGraph", "MetasoundFrontendGraphClass", [interface]);
        vec![
            structure("RootMetasoundDocument", "MetasoundFrontendDocument", [graph]),
            float("Volume", 0.5),
        ]
    });
    assert_has(
        &project.inspect("inspect_sound_wave", "Step"),
        &json!({
            "num_frames": 24000, "is_looping": false, "cue_point_count": 2, "loop_region_count": 1, "resource_size": null,
        }),
    );
    assert_has(
        &project.inspect("inspect_sound_cue", "Steps"),
        &json!({
            "first_node_class": "SoundNodeRandom", "pitch_multiplier": 1.1, "volume_multiplier": unknown(),
            "nodes": [{ "inputs": ["Left", null] }, { "sound_wave": "/Game/Step.Step" }],
        }),
    );
    assert_has(
        &project.inspect("inspect_metasound", "Wind"),
        &json!({
            "inputs": [{ "name": "Gust", "type": "Float" }], "additional_properties": [{ "name": "Volume", "value": 0.5 }],
        }),
    );
}

#[test]
fn the_mix_gives_its_hierarchy_and_settings() {
    let project = Project::new();
    project.asset("Music", "Engine.SoundClass", &[], |it| {
        vec![
            object("ParentClass", it.import("Master", "SoundClass")),
            structure("Properties", "SoundClassProperties", [float("Volume", 0.7)]),
        ]
    });
    project.asset("Main", "Engine.SoundSubmix", &[], |it| {
        vec![
            objects("ChildSubmixes", [it.import("Echo", "SoundSubmix")]),
            bool("bMuteWhenBackgrounded", true),
        ]
    });
    project.asset("Bus", "Engine.AudioBus", &[], |_| {
        vec![enumerator("AudioBusChannels", "EAudioBusChannels", "EAudioBusChannels::Quad")]
    });
    project.asset("Near", "Engine.SoundAttenuation", &[], |_| {
        let settings = [
            float("FalloffDistance", 900.0),
            bool("bSpatialize", false),
            bool("bEnableOcclusion", true),
        ];
        vec![structure("Attenuation", "SoundAttenuationSettings", settings)]
    });
    assert_has(
        &project.inspect("inspect_sound_class", "Music"),
        &json!({
            "parent_class": "/Game/Master.Master", "child_classes": [], "properties": { "Volume": 0.7, "Pitch": unknown() },
        }),
    );
    assert_has(
        &project.inspect("inspect_sound_submix", "Main"),
        &json!({
            "parent_submix": null, "child_submixes": ["/Game/Echo.Echo"],
            "additional_properties": [{ "name": "bMuteWhenBackgrounded", "value": true }],
        }),
    );
    assert_eq!(project.inspect("inspect_audio_bus", "Bus")["audio_bus_channels"], "Quad");
    let near = project.inspect("inspect_sound_attenuation", "Near");
    assert_has(
        &near,
        &json!({
            "distance": { "falloff_distance": 900.0 },
            "occlusion": { "enabled": true, "occlusion_interpolation_time": unknown() },
        }),
    );
    assert_eq!(near["spatialization"], json!({ "enabled": false }));
}

#[test]
fn a_landscape_is_chosen_by_name_or_guid_and_counts_its_proxies() {
    let project = Project::new();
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

#[test]
fn settings_are_what_the_config_says_without_its_secrets() {
    let project = Project::new();
    project.write(
        "Config/DefaultEngine.ini",
        "\u{feff}[/Script/Engine.NetSettings]\r\nPort=1\r\nPort=2\r\n+Maps=A\r\n+Maps=B\r\n-Maps=A\r\n\
         SecurityToken=hunter2\r\nbUseToken=True\r\n+Stores=(Name=\"A\",ClientSecret=\"hunter2\")\r\n",
    );
    let host = project.open();
    let client = &mut host.client();
    let tool = "inspect_project_setting";
    let all = call(client, tool, json!({ "settings_class": "netsettings" }));
    assert_has(
        &all,
        &json!({
            "settings_class": "/Script/Engine.NetSettings", "source": "config", "property_count": 5,
            "properties": [{ "value": "True" }, { "value": ["B"] }, { "value": "2" }, { "value": null }, { "value": null }],
        }),
    );
    assert!(!all.to_string().contains("hunter2"));
    let one =
        |property| json!({ "settings_class": "/Script/Engine.NetSettings", "property": property });
    assert_has(&call(client, tool, one("port")), &json!({ "property": "Port", "value": "2" }));
    assert_eq!(
        call(client, tool, one("SecurityToken"))["unavailable"]["value"],
        "it may be a secret"
    );
    assert_eq!(refusal(client, tool, one("Other")).data.code, "needs_editor");
    assert_eq!(
        refusal(client, tool, json!({ "settings_class": "Nope" })).data.code,
        "settings_class_not_found"
    );
}

#[test]
fn input_mappings_come_from_the_config_and_from_contexts_of_both_layouts() {
    let project = Project::new();
    project.write(
        "Config/DefaultInput.ini",
        "[/Script/Engine.InputSettings]\nDefaultPlayerInputClass=/Script/Engine.PlayerInput\n\
         +ActionMappings=(ActionName=\"Jump, high\",bShift=True,bCtrl=False,Key=SpaceBar)\n\
         +AxisMappings=(AxisName=\"Forward\",Scale=-1.000000,Key=S)\n",
    );
    for (context, is_nested) in [("New", true), ("Old", false)] {
        project.asset(context, "EnhancedInput.InputMappingContext", &[], |it| {
            let negate = it.inner("Flip", "EnhancedInput.InputModifierNegate", vec![]);
            let mapping = vec![
                structure("Key", "Key", [name("KeyName", "W")]),
                objects("Modifiers", [negate]),
            ];
            let all = structs("Mappings", "EnhancedActionKeyMapping", [mapping]);
            vec![if is_nested {
                structure("DefaultKeyMappings", "InputMappingContextMappingData", [all])
            } else {
                all
            }]
        });
    }
    let context = json!({ "mappings": [{ "key": "W", "modifiers": ["InputModifierNegate"], "triggers": [] }] });
    assert_has(
        &call(&mut project.open().client(), "inspect_input_mappings", json!({})),
        &json!({
            "uses_enhanced_input": false,
            "action_mappings": [{ "action": "Jump, high", "key": "SpaceBar", "shift": true, "ctrl": false, "alt": false }],
            "axis_mappings": [{ "axis": "Forward", "key": "S", "scale": -1.0 }],
            "mapping_contexts": [context, context],
        }),
    );
}

#[test]
fn in_the_editor_settings_come_from_the_class_and_a_missing_plugin_is_named() {
    let editor = crate::stand_in::StandIn::start();
    let client = &mut editor.client();
    let tool = "inspect_project_setting";
    let page = call(
        client,
        tool,
        json!({ "settings_class": "/Script/EngineSettings.GeneralProjectSettings" }),
    );
    assert_eq!(page["source"], "editor");
    let mut code = |params| refusal(client, tool, params).data.code;
    assert_eq!(
        code(json!({ "settings_class": "/Script/Engine.Actor" })),
        "not_a_developer_settings"
    );
    assert_eq!(
        code(json!({ "settings_class": "/Script/Engine.NoSettings" })),
        "settings_class_not_found"
    );
    assert_eq!(
        code(json!({ "settings_class": page["settings_class"], "property": "Nope" })),
        "property_not_found"
    );
    let sound = json!({ "path": "/Game/Wind" });
    assert_eq!(refusal(client, "inspect_metasound", sound).data.code, "metasound_unavailable");
    let cube = call(client, "inspect_static_mesh", json!({ "path": "/Engine/BasicShapes/Cube" }));
    assert_has(&cube, &json!({ "name": "Cube", "bounds": null }));
    assert_eq!(cube["unavailable"]["bounds"], "this engine has no StaticMesh.ExtendedBounds");
}
