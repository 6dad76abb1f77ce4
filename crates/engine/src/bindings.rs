//! The engine symbols that code above the hosts names.

use crate::{Name, Rotator, Vector};

crate::bindings! {
    classes {
        Actor in "Engine" {
            properties { ActorLabel: String, RootComponent: Option<crate::Object>, Tags: Vec<Name>, InitialLifeSpan: f64 }
        }
        ActorComponent in "Engine" {}
        Blueprint in "Engine" {}
        Class in "CoreUObject" {}
        CurveTable in "Engine" {}
        DataTable in "Engine" {
            properties {
                ImportKeyField: String,
                RowStruct: Option<crate::Object>,
                bIgnoreExtraFields: bool,
                bIgnoreMissingFields: bool,
                bStripFromClientBuilds: bool,
            }
        }
        Enum in "CoreUObject" {}
        Function in "CoreUObject" {}
        PointLight in "Engine" {}
        PointLightComponent in "Engine" {}
        SceneComponent in "Engine" {
            properties {
                AttachParent: Option<crate::Object>,
                RelativeLocation: Vector,
                RelativeRotation: Rotator,
                RelativeScale3D: Vector,
            }
        }
        ScriptStruct in "CoreUObject" {}
        StaticMesh in "Engine" {}
        StaticMeshActor in "Engine" {}
        StringTable in "Engine" {}
        Subsystem in "Engine" {}
        World in "Engine" {}
    }
}
