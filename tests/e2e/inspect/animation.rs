//! Montages, sequences, curves and effects.

use super::*;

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
    let project = Content::new();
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
    let project = Content::new();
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
    let project = Content::new();
    project.asset("Path", "Engine.CurveVector", &[], |_| {
        let keys = [(0.0, 5.0), (2.0, -1.0)].map(|(time, value)| curve_key(time, value));
        let ty = struct_type("RichCurveKey");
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
    let project = Content::new();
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
