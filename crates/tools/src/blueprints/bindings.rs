//! What the Blueprint summaries read. A struct that is read field by field is declared as a class.

use gantry_engine::{Name, Object, Text, Value};

use crate::inspect::Entry;

gantry_engine::bindings! {
    classes {
        AnimBlueprint in "Engine" { properties { TargetSkeleton: Object, bIsTemplate: bool } }
        AnimBlueprintGeneratedClass in "Engine" {
            properties { BakedStateMachines: Vec<Value>, SyncGroupNames: Vec<Name> }
        }
        AnimNode_Root in "Engine" { properties { Name: Name, Result: Value } }
        BakedAnimationState in "Engine" { properties { StateName: Name } }
        BakedAnimationStateMachine in "Engine" { properties { MachineName: Name, States: Vec<Value> } }
        Blueprint in "Engine" {
            properties {
                BlueprintType: Entry,
                FunctionGraphs: Vec<Object>,
                ImplementedInterfaces: Vec<Value>,
                MacroGraphs: Vec<Object>,
                NewVariables: Vec<Value>,
                ParentClass: Object,
                SimpleConstructionScript: Object,
                Status: Entry,
                UbergraphPages: Vec<Object>,
            }
        }
        BlueprintGeneratedClass in "Engine" { properties { SimpleConstructionScript: Object } }
        BPInterfaceDescription in "Engine" { properties { Interface: Object, Graphs: Vec<Object> } }
        BPVariableDescription in "Engine" {
            properties {
                Category: Text,
                DefaultValue: String,
                PropertyFlags: i64,
                RepNotifyFunc: Name,
                VarName: Name,
                VarType: Value,
            }
        }
        EdGraphPinType in "Engine" { properties { PinCategory: Name, PinSubCategory: Name } }
        LevelSequence in "LevelSequence" {}
        PoseLinkBase in "Engine" { properties { LinkID: i32 } }
        SCS_Node in "Engine" {
            properties {
                AttachToName: Name,
                ChildNodes: Vec<Object>,
                ComponentClass: Object,
                ComponentTemplate: Object,
                InternalVariableName: Name,
                ParentComponentOrVariableName: Name,
            }
        }
        SimpleConstructionScript in "Engine" {
            properties { DefaultSceneRootNode: Object, RootNodes: Vec<Object> }
        }
    }
}
