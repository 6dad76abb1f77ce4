use gantry_engine::bindings::Actor;
use gantry_engine::{Editor, Error, Name, Object, Result, Transform};
use gantry_runtime::write::{Change, InitialProperties, Plan};
use gantry_runtime::{Arguments, tool};
use schemars::JsonSchema;
use serde::Serialize;

use super::check_instantiable;
use crate::parameters::{Angles, Axes, Placement};

const PROPERTY_FAILED: &str = "property_application_failed";

#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct Spawned {
    name: Name,
    label: String,
    class: Name,
    #[serde(flatten)]
    transform: Transform,
}

#[derive(Serialize)]
struct Asked<'a> {
    label: Option<&'a str>,
    #[serde(flatten)]
    transform: Transform,
}

/// Places a new actor in the open level. If any of its properties cannot be set, nothing is placed.
#[tool(write, core)]
pub(super) fn spawn_actor(
    editor: &Editor,
    /// An actor class or a Blueprint, such as /Script/Engine.PointLight or /Game/Props/BP_Door.
    class_path: String,
    /// In world space, in centimetres. The origin if left out.
    location: Option<Axes>,
    /// In degrees.
    rotation: Option<Angles>,
    /// 1 on any axis left out.
    scale: Option<Axes>,
    /// Its name in the outliner.
    label: Option<String>,
    /// Values by property path, such as {"LightComponent.Intensity": 5000}.
    properties: Option<Arguments>,
) -> Result<Plan<Spawned>> {
    let class = editor.class(&class_path).map_err(|error| error.recode("invalid_class_path"))?;
    check_instantiable(editor, class, Actor::CLASS, "class_not_spawnable")?;
    label.as_deref().map(check_label).transpose()?;
    let placement = Placement { location, rotation, scale };
    let transform = placement.over(Transform::default());
    let properties = InitialProperties::check(editor, class, properties.unwrap_or_default());
    let (properties, expected) = properties.map_err(|error| error.recode(PROPERTY_FAILED))?;

    let creation =
        Change::create(editor.path_of(class)?, Asked { label: label.as_deref(), transform });
    let mut written = placement.properties();
    written.extend(label.as_ref().and(Some(Actor::ActorLabel.name.into())));
    let root = editor.default_object(class).and_then(|it| Actor::RootComponent.get(editor, it));
    let plan = Plan::new(creation.within(root.ok().flatten(), written), move |edit| {
        let editor = edit.editor;
        let actor = editor
            .spawn_actor(edit.transaction, class, transform)
            .map_err(|error| error.recode("spawn_failed"))?;
        if let Some(label) = &label {
            editor.set_actor_label(edit.transaction, actor, label)?;
        }
        let placed = Spawned::read(editor, actor)?;
        // With no scale given, the class may have its own.
        let asked = Transform {
            scale: scale.map_or(placed.transform.scale, |_| transform.scale),
            ..transform
        };
        let kept = placed.transform.is_near(asked)
            && label.as_ref().is_none_or(|label| *label == placed.label);
        edit.record(
            Change::create(editor.path_of(actor)?, placed)
                .unless(kept, Asked { label: label.as_deref(), transform }),
        );
        properties.apply(edit, actor).map_err(|error| error.recode(PROPERTY_FAILED))?;
        Spawned::read(editor, actor)
    });
    Ok(plan.expecting(expected))
}

impl Spawned {
    fn read(editor: &Editor, actor: Object) -> Result<Self> {
        Ok(Self {
            name: editor.name_of(actor)?,
            label: editor.actor_label(actor)?,
            class: editor.class_name_of(actor)?,
            transform: editor.actor_transform(actor)?,
        })
    }
}

fn check_label(label: &str) -> Result<()> {
    if Name::fits(label) && !label.trim().is_empty() && !label.contains(char::is_control) {
        return Ok(());
    }
    let detail = format!("a label is one line of 1 to {} characters", Name::MAX_LEN);
    Err(Error::new("invalid_label", detail))
}
