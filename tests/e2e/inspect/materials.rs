//! Materials and textures.

use super::*;

#[test]
fn a_texture_falls_back_on_tags_unless_it_is_resized() {
    let project = Content::new();
    let tags = [("Dimensions", "64x32x8"), ("Format", "DXT1"), ("SRGB", "True"), ("LODBias", "0")];
    project.asset("Fog", "Engine.VolumeTexture", &tags, |_| vec![int("LODBias", 2)]);
    project.asset("Small", "Engine.Texture2D", &tags, |_| vec![int("MaxTextureSize", 16)]);
    assert_has(
        &project.inspect("inspect_texture", "Fog"),
        &json!({
            "surface_width": 64, "surface_height": 32, "surface_depth": 8, "pixel_format": "PF_DXT1",
            "srgb": true, "lod_bias": 2, "filter": unknown(),
        }),
    );
    assert_eq!(project.inspect("inspect_texture", "Small")["size_x"], Json::Null);
}

fn parameter(called: &str, value: Property) -> Vec<Property> {
    vec![structure("ParameterInfo", "MaterialParameterInfo", [name("Name", called)]), value]
}

#[test]
fn parameters_are_found_through_parents_and_functions() {
    let project = Content::new();
    project.asset("Wet", "Engine.MaterialFunction", &[], |it| {
        let again = object("MaterialFunction", it.root);
        let expressions = [
            it.expression("StaticSwitchParameter", vec![name("ParameterName", "Puddles")]),
            it.expression("MaterialFunctionCall", vec![again]),
            it.expression(
                "FunctionInput",
                vec![name("InputName", "Second"), int("SortPriority", 1)],
            ),
            it.expression("FunctionInput", vec![name("InputName", "First")]),
            it.expression("FunctionOutput", vec![name("OutputName", "Colour")]),
        ];
        vec![string("Description", "Rain"), objects("FunctionExpressions", expressions)]
    });
    project.asset("Stone", "Engine.Material", &[("BlendMode", "BLEND_Masked")], |it| {
        let [wet, gone] = ["Wet", "Gone"]
            .map(|it_is| object("MaterialFunction", it.import(it_is, "MaterialFunction")));
        let expressions = [
            it.expression(
                "ScalarParameter",
                vec![name("ParameterName", "Rough"), float("DefaultValue", 0.3)],
            ),
            it.expression("TextureSampleParameter2D", vec![name("ParameterName", "Albedo")]),
            it.expression("Multiply", vec![]),
            it.expression("MaterialFunctionCall", vec![wet]),
            it.expression("MaterialFunctionCall", vec![gone]),
        ];
        let all = structure(
            "ExpressionCollection",
            "MaterialExpressionCollection",
            [objects("Expressions", expressions)],
        );
        vec![object("EditorOnlyData", it.inner("Data", "Engine.MaterialEditorOnlyData", vec![all]))]
    });
    project.asset("Mossy", "Engine.MaterialInstanceConstant", &[], |it| {
        let association =
            enumerator("Association", "EMaterialParameterAssociation", "LayerParameter");
        let info = structure(
            "ParameterInfo",
            "MaterialParameterInfo",
            [name("Name", "Rough"), association, int("Index", 1)],
        );
        let scalars = [
            parameter("Rough", float("ParameterValue", 0.9)),
            vec![info, float("ParameterValue", 0.2)],
        ];
        let switch = |called, is_set| {
            [parameter(called, bool("Value", true)), vec![bool("bOverride", is_set)]].concat()
        };
        let switches = structs(
            "StaticSwitchParameters",
            "StaticSwitchParameter",
            [switch("Puddles", true), switch("Snow", false)],
        );
        vec![
            object("Parent", it.import("Stone", "Material")),
            structs("ScalarParameterValues", "ScalarParameterValue", scalars),
            structure("StaticParametersRuntime", "StaticParameterSetRuntimeData", [switches]),
        ]
    });
    project.asset("Loop", "Engine.MaterialInstanceConstant", &[], |it| {
        vec![object("Parent", it.root)]
    });

    assert_has(
        &project.inspect("inspect_material", "Mossy"),
        &json!({
            "scalar_parameters": ["Rough"], "vector_parameters": [], "texture_parameters": ["Albedo"],
            "static_switch_parameters": ["Puddles"],
            "base_material": {
                "path": "/Game/Stone.Stone", "blend_mode": "BLEND_Masked",
                "parameter_defaults": { "Rough": 0.3 }, "functions_not_read": ["/Game/Gone.Gone"],
            },
        }),
    );
    let instance = project.inspect("inspect_material_instance", "Mossy");
    assert_eq!(instance["scalar_overrides"], json!({ "Rough": 0.9, "Rough:Layer:1": 0.2 }));
    assert_eq!(instance["static_switch_overrides"], json!({ "Puddles": true }));
    assert_eq!(instance["vector_overrides"], json!({}));
    assert_has(
        &project.inspect("inspect_material_function", "Wet"),
        &json!({
            "description": "Rain", "inputs": [{ "name": "First" }, { "name": "Second" }],
            "outputs": [{ "name": "Colour" }], "additional_properties": [],
        }),
    );
    assert!(
        project.inspect("inspect_material", "Loop")["unavailable"]["scalar_parameters"].is_string()
    );
}
