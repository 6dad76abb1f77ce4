//! Sound classes, submixes and buses.

use std::collections::BTreeMap;

use gantry_engine::{Editor, Json, Object, Result, Value};
use gantry_runtime::tool;
use schemars::JsonSchema;
use serde::Serialize;

use crate::inspect::common::{NamedValue, paths, properties_except};
use crate::inspect::{Entry, Fact, Identity, Report, View};

gantry_engine::bindings! {
    classes {
        AudioBus in "Engine" { properties { AudioBusChannels: Entry } }
        SoundClass in "Engine" {
            properties { ChildClasses: Vec<Object>, ParentClass: Option<Object>, Properties: Value }
        }
        SoundClassProperties in "Engine" {
            properties {
                AttenuationDistanceScale: Value,
                DefaultSubmix: Value,
                LowPassFilterFrequency: Value,
                OutputTarget: Value,
                Pitch: Value,
                RadioFilterVolume: Value,
                VoiceCenterChannelVolume: Value,
                Volume: Value,
                bAlwaysPlay: Value,
                bApplyAmbientVolumes: Value,
                bApplyEffects: Value,
                bCenterChannelOnly: Value,
                bIsMusic: Value,
                bIsUISound: Value,
                bReverb: Value,
            }
        }
        SoundSubmixBase in "Engine" { properties { ChildSubmixes: Vec<Object> } }
        SoundSubmixWithParentBase in "Engine" { properties { ParentSubmix: Option<Object> } }
    }
}

#[derive(Serialize, JsonSchema)]
pub(in crate::inspect) struct SoundClassFacts {
    #[serde(flatten)]
    identity: Identity,
    /// The parent sound class's asset.
    parent_class: Fact<Option<String>>,
    child_classes: Fact<Vec<String>>,
    properties: BTreeMap<&'static str, Fact<Json>>,
}

/// Gives a sound class's parent and children, and its volume, pitch and routing.
#[tool(read)]
pub(in crate::inspect) fn inspect_sound_class(
    editor: &Editor,
    /// The sound class, such as /Game/Audio/SC_Music.
    path: String,
) -> Result<Report<SoundClassFacts>> {
    use SoundClassProperties as It;
    let class = View::open(editor, &path, SoundClass::CLASS, "wrong_asset_type")?;
    let properties = class.at(SoundClass::Properties);
    let reported = [
        It::AttenuationDistanceScale,
        It::DefaultSubmix,
        It::LowPassFilterFrequency,
        It::OutputTarget,
        It::Pitch,
        It::RadioFilterVolume,
        It::VoiceCenterChannelVolume,
        It::Volume,
        It::bAlwaysPlay,
        It::bApplyAmbientVolumes,
        It::bApplyEffects,
        It::bCenterChannelOnly,
        It::bIsMusic,
        It::bIsUISound,
        It::bReverb,
    ];
    Ok(Report(SoundClassFacts {
        identity: class.identity(),
        parent_class: class.reference(SoundClass::ParentClass),
        child_classes: paths(class.list(SoundClass::ChildClasses)),
        properties: reported.map(|member| (member.name, properties.at(member).json())).into(),
    }))
}

#[derive(Serialize, JsonSchema)]
pub(in crate::inspect) struct SubmixFacts {
    #[serde(flatten)]
    identity: Identity,
    parent_submix: Fact<Option<String>>,
    child_submixes: Fact<Vec<String>>,
    additional_properties: Fact<Vec<NamedValue>>,
}

/// Gives a submix's parent and children, and its levels and effects.
#[tool(read, paged)]
pub(in crate::inspect) fn inspect_sound_submix(
    editor: &Editor,
    /// The submix, such as /Game/Audio/Submix_Music.
    path: String,
) -> Result<Report<SubmixFacts>> {
    let submix = View::open(editor, &path, SoundSubmixBase::CLASS, "wrong_asset_type")?;
    let (parent, children) =
        (SoundSubmixWithParentBase::ParentSubmix, SoundSubmixBase::ChildSubmixes);
    Ok(Report(SubmixFacts {
        identity: submix.identity(),
        additional_properties: properties_except(&submix, &[parent.name, children.name]),
        parent_submix: match submix.is_a(SoundSubmixWithParentBase::CLASS) {
            true => submix.reference(parent),
            false => Fact::known(None),
        },
        child_submixes: paths(submix.list(children)),
    }))
}

#[derive(Serialize, JsonSchema)]
pub(in crate::inspect) struct BusFacts {
    #[serde(flatten)]
    identity: Identity,
    audio_bus_channels: Fact<Entry>,
    additional_properties: Fact<Vec<NamedValue>>,
}

/// Gives an audio bus's channel layout.
#[tool(read)]
pub(in crate::inspect) fn inspect_audio_bus(
    editor: &Editor,
    /// The bus, such as /Game/Audio/AB_Reverb.
    path: String,
) -> Result<Report<BusFacts>> {
    let bus = View::open(editor, &path, AudioBus::CLASS, "wrong_asset_type")?;
    Ok(Report(BusFacts {
        identity: bus.identity(),
        audio_bus_channels: bus.get(AudioBus::AudioBusChannels),
        additional_properties: properties_except(&bus, &[AudioBus::AudioBusChannels.name]),
    }))
}
