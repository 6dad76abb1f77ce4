//! What sort of thing an actor or a component is, as a map shows it.

use gantry_engine::binding::Class;
use gantry_engine::{Editor, Object};

use super::canvas::Rgb;

gantry_engine::bindings! {
    classes {
        AmbientSound in "Engine" {}
        Brush in "Engine" {}
        BrushComponent in "Engine" {}
        CameraActor in "Engine" {}
        CapsuleComponent in "Engine" {}
        DirectionalLight in "Engine" {}
        Info in "Engine" {}
        LandscapeComponent in "Landscape" {}
        LandscapeProxy in "Landscape" {}
        Light in "Engine" {}
        MeshComponent in "Engine" {}
        NavigationData in "NavigationSystem" {}
        Pawn in "Engine" {}
        PlayerStart in "Engine" {}
        RectLight in "Engine" {}
        ShapeComponent in "Engine" {}
        SkeletalMeshActor in "Engine" {}
        SphereComponent in "Engine" {}
        SpotLight in "Engine" {}
        StaticMeshActor in "Engine" {}
        StaticMeshComponent in "Engine" { properties { StaticMesh: Option<Object> } }
        TriggerBase in "Engine" {}
    }
}

/// In the order of their claim to a label, and of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Kind {
    Start,
    Pawn,
    Other,
    Camera,
    Light,
    Sound,
    Volume,
    Mesh,
    /// It concerns the whole level, wherever it stands.
    Ambient,
}

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Disc,
    Square,
    Diamond,
    Triangle,
    Ring,
}

/// The first that a class derives from gives its kind.
const KINDS: [(Class, Kind); 13] = [
    (PlayerStart::CLASS, Kind::Start),
    (Pawn::CLASS, Kind::Pawn),
    (CameraActor::CLASS, Kind::Camera),
    (DirectionalLight::CLASS, Kind::Ambient),
    (Light::CLASS, Kind::Light),
    (AmbientSound::CLASS, Kind::Sound),
    (Brush::CLASS, Kind::Volume),
    (TriggerBase::CLASS, Kind::Volume),
    (StaticMeshActor::CLASS, Kind::Mesh),
    (SkeletalMeshActor::CLASS, Kind::Mesh),
    (LandscapeProxy::CLASS, Kind::Mesh),
    (Info::CLASS, Kind::Ambient),
    (NavigationData::CLASS, Kind::Ambient),
];

/// False too where the host lacks a base, or cannot tell.
pub(super) fn is_any(editor: &Editor, class: Object, bases: &[Class]) -> bool {
    bases.iter().any(|base| base.is_base_of(editor, class).unwrap_or(false))
}

impl Kind {
    /// The kind of a class's actors, and whether it matters which way they face.
    pub(super) fn of(editor: &Editor, class: Object) -> (Self, bool) {
        let found = KINDS.iter().find(|(base, _)| is_any(editor, class, &[*base]));
        let kind = found.map_or(Self::Other, |(_, kind)| *kind);
        let faces = matches!(kind, Self::Start | Self::Pawn | Self::Camera | Self::Other)
            || is_any(
                editor,
                class,
                &[SpotLight::CLASS, RectLight::CLASS, DirectionalLight::CLASS],
            );
        (kind, faces)
    }

    /// Its name in the legend, its symbol and its colour.
    pub(super) fn style(self) -> (&'static str, Symbol, Rgb) {
        match self {
            Self::Start => ("Player start", Symbol::Triangle, [74, 222, 128]),
            Self::Pawn => ("Pawn", Symbol::Disc, [251, 113, 133]),
            Self::Other => ("Other actor", Symbol::Diamond, [96, 190, 255]),
            Self::Camera => ("Camera", Symbol::Triangle, [200, 150, 255]),
            Self::Light => ("Light", Symbol::Disc, [253, 224, 71]),
            Self::Sound => ("Sound", Symbol::Ring, [45, 212, 191]),
            Self::Volume => ("Volume", Symbol::Square, [251, 146, 60]),
            Self::Mesh => ("Mesh", Symbol::Square, [190, 200, 214]),
            Self::Ambient => ("Sky and settings", Symbol::Ring, [140, 146, 170]),
        }
    }
}
