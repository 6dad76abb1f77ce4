//! Sound waves, cues and MetaSounds.

pub(crate) mod attenuation;
pub(crate) mod mixing;

use gantry_engine::binding::SoftPath;
use gantry_engine::{Editor, Error, Name, Object, Result, Value};
use gantry_runtime::tool;
use schemars::JsonSchema;
use serde::Serialize;

use super::common::{NamedValue, present, properties_except};
use super::versioned::recent;
use super::{Entry, Fact, Identity, Node, Report, View};

gantry_engine::bindings! {
    classes {
        MetaSoundPatch in "MetasoundEngine" {}
        MetaSoundSource in "MetasoundEngine" { properties { RootMetasoundDocument: Value } }
        MetasoundFrontendClass in "MetasoundFrontend" { properties { Interface: Value } }
        MetasoundFrontendClassInterface in "MetasoundFrontend" {
            properties { Inputs: Vec<Value>, Outputs: Vec<Value> }
        }
        MetasoundFrontendDocument in "MetasoundFrontend" { properties { RootGraph: Value } }
        MetasoundFrontendVertex in "MetasoundFrontend" { properties { Name: Name, TypeName: Name } }
        SoundBase in "Engine" {
            properties {
                AttenuationSettings: Option<Object>,
                Duration: f64,
                MaxDistance: f64,
                SoundClassObject: Option<Object>,
            }
        }
        SoundCue in "Engine" {
            properties {
                AllNodes: Vec<Object>,
                FirstNode: Option<Object>,
                PitchMultiplier: f64,
                SubtitlePriority: f64,
                VolumeMultiplier: f64,
            }
        }
        SoundNode in "Engine" { properties { ChildNodes: Vec<Object> } }
        SoundNodeWavePlayer in "Engine" { properties { SoundWaveAssetPtr: SoftPath } }
        SoundWave in "Engine" {
            properties {
                Comment: String,
                CuePoints: Vec<Value>,
                ImportedSampleRate: i32,
                LoadingBehavior: Entry,
                NumChannels: i32,
                SampleRate: i32,
                SoundAssetCompressionType: Entry,
                SoundGroup: Entry,
                Subtitles: Vec<Value>,
                bLooping: bool,
            }
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct WaveFacts {
    #[serde(flatten)]
    identity: Identity,
    sound_wave_class: Name,
    sample_rate: Fact<i32>,
    imported_sample_rate: Fact<i32>,
    num_channels: Fact<i32>,
    /// The duration times the sample rate.
    num_frames: Fact<i64>,
    /// In seconds.
    duration: Fact<f64>,
    compression_type: Fact<Entry>,
    sound_group: Fact<Entry>,
    sound_class: Fact<Option<String>>,
    loading_behavior: Fact<Entry>,
    is_looping: Fact<bool>,
    subtitle_count: Fact<usize>,
    cue_point_count: Fact<usize>,
    loop_region_count: Fact<usize>,
    lufs: Fact<f64>,
    sample_peak_db: Fact<f64>,
    comment: Fact<String>,
    runtime_format: Fact<String>,
    is_streaming: Fact<bool>,
    resource_size: Fact<u64>,
    compressed_data_size: Fact<u64>,
    supports_subtitles: Fact<bool>,
}

/// Gives a sound wave's duration, sample rate, channels, compression and looping.
#[tool(read)]
pub(super) fn inspect_sound_wave(
    editor: &Editor,
    /// The sound wave, such as /Game/Audio/S_Jump.
    path: String,
) -> Result<Report<WaveFacts>> {
    let wave = View::open(editor, &path, SoundWave::CLASS, "not_a_sound_wave")?;
    let (duration, sample_rate) =
        (wave.get_or_tag(SoundBase::Duration), wave.get_or_tag(SoundWave::SampleRate));
    let frames = || Ok((duration.clone().0? * f64::from(sample_rate.clone().0?)).round() as i64);
    let points = wave.list(SoundWave::CuePoints).or_empty();
    let loops =
        points.each(|it| it.get(recent::SoundWaveCuePoint::bIsLoopRegion).ok() == Some(true));
    let count = |is_loop| loops.as_ref().map(|all| all.iter().filter(|it| **it == is_loop).count());
    let identity = wave.identity();
    Ok(Report(WaveFacts {
        sound_wave_class: identity.class.clone(),
        identity,
        num_frames: Fact::derive(frames),
        sample_rate,
        imported_sample_rate: wave.get_or_tag(SoundWave::ImportedSampleRate),
        num_channels: wave.get_or_tag(SoundWave::NumChannels),
        duration,
        compression_type: wave.get_or_tag(SoundWave::SoundAssetCompressionType),
        sound_group: wave.get(SoundWave::SoundGroup),
        sound_class: wave.reference(SoundBase::SoundClassObject),
        loading_behavior: wave.get(SoundWave::LoadingBehavior),
        is_looping: wave.get_or_tag(SoundWave::bLooping),
        subtitle_count: wave.list(SoundWave::Subtitles).or_empty().count(),
        cue_point_count: count(false),
        loop_region_count: count(true),
        lufs: wave.get(recent::SoundWave::LUFS),
        sample_peak_db: wave.get(recent::SoundWave::SamplePeakDB),
        comment: wave.get(SoundWave::Comment).or_empty(),
        runtime_format: Fact::unreflected(),
        is_streaming: Fact::unreflected(),
        resource_size: Fact::unreflected(),
        compressed_data_size: Fact::unreflected(),
        supports_subtitles: Fact::unreflected(),
    }))
}

#[derive(Serialize, JsonSchema)]
pub(super) struct CueFacts {
    #[serde(flatten)]
    identity: Identity,
    /// In seconds.
    duration: Fact<f64>,
    max_distance: Fact<f64>,
    max_audible_distance: Fact<f64>,
    volume_multiplier: Fact<f64>,
    pitch_multiplier: Fact<f64>,
    subtitle_priority: Fact<f64>,
    attenuation_settings: Fact<Option<String>>,
    sound_class: Fact<Option<String>>,
    first_node: Fact<Name>,
    first_node_class: Fact<Name>,
    node_count: Fact<usize>,
    nodes: Fact<Vec<CueNode>>,
}

#[derive(Serialize, JsonSchema)]
struct CueNode {
    name: Fact<Name>,
    class: Fact<Name>,
    /// The nodes that feed it. Null for an input with no wire.
    inputs: Fact<Vec<Fact<Name>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sound_wave: Option<String>,
}

/// Gives a sound cue's duration, volume and attenuation, and its nodes with the waves they play.
#[tool(read, paged)]
pub(super) fn inspect_sound_cue(
    editor: &Editor,
    /// The cue, such as /Game/Audio/SC_Footstep.
    path: String,
) -> Result<Report<CueFacts>> {
    let cue = View::open(editor, &path, SoundCue::CLASS, "not_a_sound_cue")?;
    let nodes = present(cue.list(SoundCue::AllNodes)).map(|mut nodes| {
        nodes.sort_by_cached_key(|node| (node.class_name().ok(), node.name().ok()));
        nodes
    });
    let first = cue.at(SoundCue::FirstNode);
    Ok(Report(CueFacts {
        identity: cue.identity(),
        duration: cue.get_or_tag(SoundBase::Duration),
        max_distance: cue.get_or_tag(SoundBase::MaxDistance),
        max_audible_distance: Fact::unreflected(),
        volume_multiplier: cue.get_or_tag(SoundCue::VolumeMultiplier),
        pitch_multiplier: cue.get_or_tag(SoundCue::PitchMultiplier),
        subtitle_priority: cue.get(SoundCue::SubtitlePriority),
        attenuation_settings: cue.reference(SoundBase::AttenuationSettings),
        sound_class: cue.reference(SoundBase::SoundClassObject),
        first_node: first.name(),
        first_node_class: first.class_name(),
        node_count: nodes.count(),
        nodes: nodes.each(|node| CueNode {
            name: node.name(),
            class: node.class_name(),
            inputs: node.list(SoundNode::ChildNodes).or_empty().each(Node::name),
            sound_wave: node.reference(SoundNodeWavePlayer::SoundWaveAssetPtr).ok().flatten(),
        }),
    }))
}

#[derive(Serialize, JsonSchema)]
pub(super) struct MetaSoundFacts {
    #[serde(flatten)]
    identity: Identity,
    inputs: Fact<Vec<Vertex>>,
    outputs: Fact<Vec<Vertex>>,
    additional_properties: Fact<Vec<NamedValue>>,
}

#[derive(Serialize, JsonSchema)]
struct Vertex {
    name: Fact<Name>,
    #[serde(rename = "type")]
    ty: Fact<Name>,
}

/// Gives the inputs, outputs and settings of a MetaSound source or patch.
#[tool(read, paged)]
pub(super) fn inspect_metasound(
    editor: &Editor,
    /// The MetaSound, such as /Game/Audio/MS_Wind.
    path: String,
) -> Result<Report<MetaSoundFacts>> {
    MetaSoundSource::CLASS
        .find(editor)
        .map_err(|error| Error { code: "metasound_unavailable", ..error })?;
    let classes = [MetaSoundSource::CLASS, MetaSoundPatch::CLASS];
    let sound = View::open_any_of(editor, &path, &classes, "wrong_asset_type")?;
    let graph =
        sound.at(MetaSoundSource::RootMetasoundDocument).at(MetasoundFrontendDocument::RootGraph);
    let vertices = |list| {
        graph.at(MetasoundFrontendClass::Interface).list(list).or_empty().each(|vertex| Vertex {
            name: vertex.get(MetasoundFrontendVertex::Name),
            ty: vertex.get(MetasoundFrontendVertex::TypeName),
        })
    };
    Ok(Report(MetaSoundFacts {
        identity: sound.identity(),
        inputs: vertices(MetasoundFrontendClassInterface::Inputs),
        outputs: vertices(MetasoundFrontendClassInterface::Outputs),
        additional_properties: properties_except(
            &sound,
            &[MetaSoundSource::RootMetasoundDocument.name],
        ),
    }))
}
