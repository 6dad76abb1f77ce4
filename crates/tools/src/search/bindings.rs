//! What only searches read.

gantry_engine::bindings! {
    classes {
        MaterialExpression in "Engine" { properties { Desc: String } }
        MaterialExpressionComment in "Engine" { properties { Text: String } }
    }
}
