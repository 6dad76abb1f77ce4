//! Sounds and the mix.

use super::*;

#[test]
fn sounds_give_their_format_nodes_and_interface() {
    let project = Content::new();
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
    let project = Content::new();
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
