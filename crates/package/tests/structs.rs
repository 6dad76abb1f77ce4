//! Structs with layouts of their own.

use gantry_package::Value;
use gantry_package::testing::{Encoder, PackageWriter, property as p};

use crate::samples::{holding, writers};

fn decode(name: &str, write: impl FnOnce(&mut Encoder<'_>)) -> Value {
    let mut writer = PackageWriter::new("/Game/Sample");
    let property = p::raw_struct("Value", name, writer.encode(write));
    let value = holding(writer, [property]).properties(0).unwrap()[0].value.clone();
    assert_eq!(value.first_undecoded(), None);
    value
}

fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, |value, step| match step.parse::<usize>() {
        Ok(index) => &value.items()[index],
        Err(_) => value.get(step).unwrap_or_else(|| panic!("no {step} in {value:?}")),
    })
}

#[test]
fn fields_have_their_reflected_names() {
    let color = decode("Color", |out| _ = out.raw([1, 2, 3, 4]));
    assert_eq!((at(&color, "R"), at(&color, "B")), (&Value::Int(3), &Value::Int(1)));

    let bounds = decode("Box", |out| _ = out.zeros(40).raw(2.5f64.to_le_bytes()).raw([1]));
    assert_eq!(at(&bounds, "Max.Z"), &Value::Double(2.5));
    assert_eq!(at(&bounds, "IsValid"), &Value::Bool(true));

    let tags = decode("GameplayTagContainer", |out| _ = out.size(1).name("Status.Dead"));
    assert_eq!(at(&tags, "GameplayTags.0.TagName").as_str(), Some("Status.Dead"));

    let agents = decode("NavAgentSelector", |out| _ = out.i32(0b10));
    assert_eq!(at(&agents, "bSupportsAgent0"), &Value::Bool(false));
    assert_eq!(at(&agents, "bSupportsAgent1"), &Value::Bool(true));
}

#[test]
fn a_channel_has_its_keys() {
    let channel = decode("MovieSceneFloatChannel", |out| {
        out.raw([4, 3]).size(4).size(1).i32(24_000);
        out.size(28).size(1).raw(0.5f32.to_le_bytes()).zeros(20).raw([2, 1, 0, 0]);
        out.zeros(8).i32(24_000).i32(1).i32(0);
    });
    assert_eq!(at(&channel, "PostInfinityExtrap").as_str(), Some("RCCE_Linear"));
    assert_eq!(at(&channel, "Times.0.Value"), &Value::Int(24_000));
    assert_eq!(at(&channel, "Values.0.Value"), &Value::Float(0.5));
    assert_eq!(at(&channel, "Values.0.InterpMode").as_str(), Some("RCIM_Cubic"));
}

#[test]
fn platform_overrides_are_a_map() {
    let value = decode("PerPlatformInt", |out| _ = out.i32(0).i32(2).size(1).name("IOS").i32(1));
    assert_eq!(at(&value, "Default"), &Value::Int(2));
    assert_eq!(at(&value, "PerPlatform").entries(), [(Value::Name("IOS".into()), Value::Int(1))]);
}

#[test]
fn a_projects_struct_may_share_a_native_name() {
    let own = p::structure("Own", "Box", [p::int("Apples", 6)]);
    let written = [p::array("Crates", own.ty.clone(), vec![own.value.clone()]), own];
    for writer in writers() {
        assert_eq!(holding(writer, written.clone()).properties(0).unwrap().0, written);
    }
}

#[test]
fn a_key_from_before_native_channels_has_its_modes_first() {
    let key = decode("MovieSceneFloatValue", |out| _ = out.zeros(4).raw([2, 1]).zeros(17));
    assert_eq!(at(&key, "InterpMode").as_str(), Some("RCIM_Cubic"));
}
