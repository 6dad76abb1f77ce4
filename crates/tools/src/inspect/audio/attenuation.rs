//! Sound attenuation settings.

use gantry_engine::binding::Member;
use gantry_engine::{Editor, Result, Value, Vector};
use gantry_runtime::tool;
use schemars::JsonSchema;
use serde::Serialize;

use crate::inspect::{Entry, Fact, Identity, Node, Report, View};

/// Declares each setting once: its key in a group of the reply, and its binding.
macro_rules! settings {
    (switches { $($switch:ident,)* } $($group:ident { $($key:ident = $property:ident: $ty:ty,)* })*) => {
        gantry_engine::bindings! {
            classes {
                SoundAttenuation in "Engine" { properties { Attenuation: Value } }
                SoundAttenuationSettings in "Engine" {
                    properties { $($switch: bool,)* $($($property: $ty,)*)* }
                }
            }
        }
        $(
            #[derive(Serialize, JsonSchema)]
            struct $group { $($key: Fact<$ty>,)* }

            impl $group {
                fn of(settings: &Node) -> Self {
                    Self { $($key: settings.get(SoundAttenuationSettings::$property),)* }
                }
            }
        )*
    };
}

settings! {
    switches {
        bAttenuate,
        bSpatialize,
        bAttenuateWithLPF,
        bEnableListenerFocus,
        bEnableOcclusion,
        bEnableReverbSend,
        bEnablePriorityAttenuation,
    }
    Distance {
        distance_algorithm = DistanceAlgorithm: Entry,
        attenuation_shape = AttenuationShape: Entry,
        falloff_mode = FalloffMode: Entry,
        db_attenuation_at_max = dBAttenuationAtMax: f64,
        attenuation_shape_extents = AttenuationShapeExtents: Vector,
        cone_offset = ConeOffset: f64,
        falloff_distance = FalloffDistance: f64,
        cone_sphere_radius = ConeSphereRadius: f64,
        cone_sphere_falloff_distance = ConeSphereFalloffDistance: f64,
    }
    Spatialization {
        spatialization_algorithm = SpatializationAlgorithm: Entry,
        binaural_radius = BinauralRadius: f64,
        non_spatialized_radius_start = NonSpatializedRadiusStart: f64,
        non_spatialized_radius_end = NonSpatializedRadiusEnd: f64,
        non_spatialized_radius_mode = NonSpatializedRadiusMode: Entry,
        stereo_spread = StereoSpread: f64,
    }
    AirAbsorption {
        absorption_method = AbsorptionMethod: Entry,
        lpf_radius_min = LPFRadiusMin: f64,
        lpf_radius_max = LPFRadiusMax: f64,
        lpf_frequency_at_min = LPFFrequencyAtMin: f64,
        lpf_frequency_at_max = LPFFrequencyAtMax: f64,
        hpf_frequency_at_min = HPFFrequencyAtMin: f64,
        hpf_frequency_at_max = HPFFrequencyAtMax: f64,
    }
    ListenerFocus {
        focus_azimuth = FocusAzimuth: f64,
        non_focus_azimuth = NonFocusAzimuth: f64,
        focus_distance_scale = FocusDistanceScale: f64,
        non_focus_distance_scale = NonFocusDistanceScale: f64,
        focus_priority_scale = FocusPriorityScale: f64,
        non_focus_priority_scale = NonFocusPriorityScale: f64,
        focus_volume_attenuation = FocusVolumeAttenuation: f64,
        non_focus_volume_attenuation = NonFocusVolumeAttenuation: f64,
        enable_focus_interpolation = bEnableFocusInterpolation: bool,
        focus_attack_interp_speed = FocusAttackInterpSpeed: f64,
        focus_release_interp_speed = FocusReleaseInterpSpeed: f64,
    }
    Occlusion {
        occlusion_trace_channel = OcclusionTraceChannel: Entry,
        use_complex_collision_for_occlusion = bUseComplexCollisionForOcclusion: bool,
        occlusion_low_pass_filter_frequency = OcclusionLowPassFilterFrequency: f64,
        occlusion_volume_attenuation = OcclusionVolumeAttenuation: f64,
        occlusion_interpolation_time = OcclusionInterpolationTime: f64,
    }
    ReverbSend {
        reverb_send_method = ReverbSendMethod: Entry,
        reverb_wet_level_min = ReverbWetLevelMin: f64,
        reverb_wet_level_max = ReverbWetLevelMax: f64,
        reverb_distance_min = ReverbDistanceMin: f64,
        reverb_distance_max = ReverbDistanceMax: f64,
        manual_reverb_send_level = ManualReverbSendLevel: f64,
    }
    PriorityAttenuation {
        priority_attenuation_method = PriorityAttenuationMethod: Entry,
        priority_attenuation_min = PriorityAttenuationMin: f64,
        priority_attenuation_max = PriorityAttenuationMax: f64,
        priority_attenuation_distance_min = PriorityAttenuationDistanceMin: f64,
        priority_attenuation_distance_max = PriorityAttenuationDistanceMax: f64,
        manual_priority_attenuation = ManualPriorityAttenuation: f64,
    }
    FeatureFlags {
        apply_normalization_to_stereo_sounds = bApplyNormalizationToStereoSounds: bool,
        enable_log_frequency_scaling = bEnableLogFrequencyScaling: bool,
        enable_submix_sends = bEnableSubmixSends: bool,
        enable_source_data_override = bEnableSourceDataOverride: bool,
        enable_send_to_audio_link = bEnableSendToAudioLink: bool,
    }
}

#[derive(Serialize, JsonSchema)]
pub(in crate::inspect) struct AttenuationFacts {
    #[serde(flatten)]
    identity: Identity,
    distance: Feature<Distance>,
    spatialization: Feature<Spatialization>,
    air_absorption: Feature<AirAbsorption>,
    listener_focus: Feature<ListenerFocus>,
    occlusion: Feature<Occlusion>,
    reverb_send: Feature<ReverbSend>,
    priority_attenuation: Feature<PriorityAttenuation>,
    feature_flags: FeatureFlags,
}

/// Its settings are left out if it is known to be off.
#[derive(Serialize, JsonSchema)]
struct Feature<T> {
    enabled: Fact<bool>,
    #[serde(flatten)]
    settings: Option<T>,
}

fn feature<T>(settings: &Node, switch: Member<bool>, read: fn(&Node) -> T) -> Feature<T> {
    let enabled = settings.get(switch);
    Feature { settings: (enabled.0 != Ok(false)).then(|| read(settings)), enabled }
}

/// Gives an attenuation asset's falloff, spatialization, air absorption, focus, occlusion, reverb
/// and priority settings.
#[tool(read)]
pub(in crate::inspect) fn inspect_sound_attenuation(
    editor: &Editor,
    /// The attenuation asset, such as /Game/Audio/ATT_Footsteps.
    path: String,
) -> Result<Report<AttenuationFacts>> {
    use SoundAttenuationSettings as It;
    let asset = View::open(editor, &path, SoundAttenuation::CLASS, "not_a_sound_attenuation")?;
    let settings = &asset.at(SoundAttenuation::Attenuation);
    Ok(Report(AttenuationFacts {
        identity: asset.identity(),
        distance: feature(settings, It::bAttenuate, Distance::of),
        spatialization: feature(settings, It::bSpatialize, Spatialization::of),
        air_absorption: feature(settings, It::bAttenuateWithLPF, AirAbsorption::of),
        listener_focus: feature(settings, It::bEnableListenerFocus, ListenerFocus::of),
        occlusion: feature(settings, It::bEnableOcclusion, Occlusion::of),
        reverb_send: feature(settings, It::bEnableReverbSend, ReverbSend::of),
        priority_attenuation: feature(
            settings,
            It::bEnablePriorityAttenuation,
            PriorityAttenuation::of,
        ),
        feature_flags: FeatureFlags::of(settings),
    }))
}
