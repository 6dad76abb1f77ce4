//! What the widget tools read. A struct that is read field by field is declared as a class.

use std::collections::BTreeMap;

use gantry_engine::{Name, Object, Text, Value};

gantry_engine::bindings! {
    classes {
        DelegateEditorBinding in "UMGEditor" {
            properties { FunctionName: Name, ObjectName: String, PropertyName: Name, SourceProperty: Name }
        }
        ExpandableArea in "UMG" { properties { BodyContent: Object, HeaderContent: Object } }
        NamedSlotBinding in "UMG" { properties { Content: Object, Name: Name } }
        PanelSlot in "UMG" { properties { Content: Object } }
        PanelWidget in "UMG" { properties { Slots: Vec<Object> } }
        TextBlock in "UMG" { properties { Text: Text } }
        UserWidget in "UMG" { properties { NamedSlotBindings: Vec<Value> } }
        WidgetAnimation in "UMG" {
            properties { AnimationBindings: Vec<Value>, DisplayLabel: String, MovieScene: Object }
            methods {
                GetEndTime() -> (ReturnValue: f64);
                GetStartTime() -> (ReturnValue: f64);
            }
        }
        WidgetBlueprint in "UMGEditor" {
            properties {
                Animations: Vec<Object>,
                Bindings: Vec<Value>,
                PaletteCategory: String,
                PropertyBindings: i32,
                WidgetTree: Object,
                bCanCallInitializedWithoutPlayerContext: bool,
            }
        }
        WidgetBlueprintGeneratedClass in "UMG" { properties { AvailableNamedSlots: Vec<Name> } }
        WidgetTree in "UMG" {
            properties { NamedSlotBindings: BTreeMap<Name, Object>, RootWidget: Object }
        }
    }
}
