//! An actor's label, components and place in the world.

use gantry_engine::{Error, Fields, Name, Object, Result, Rotator, Transform, Value, Vector};

use super::as_object;
use crate::schema::known;
use crate::store::{MAX_CHAIN, Origin, Source, Store};
use crate::value::{UNDECODED, objects_in};

/// Each part of a transform: its property, the flag that frees it from the parent, and its fields.
const PARTS: [(&str, &str, [&str; 3]); 3] = [
    ("RelativeLocation", "bAbsoluteLocation", ["X", "Y", "Z"]),
    ("RelativeRotation", "bAbsoluteRotation", ["Pitch", "Yaw", "Roll"]),
    ("RelativeScale3D", "bAbsoluteScale", ["X", "Y", "Z"]),
];

impl Store {
    pub(crate) fn label(&mut self, actor: Object) -> Result<String> {
        Ok(match self.native_value(actor, "Actor", "ActorLabel")? {
            Value::String(label) if !label.is_empty() => label,
            _ => self[actor].name.to_string(),
        })
    }

    pub(crate) fn root_component(&mut self, actor: Object) -> Result<Option<Object>> {
        self.native_value(actor, "Actor", "RootComponent").map(as_object)
    }

    pub(crate) fn attach_parent(&mut self, component: Object) -> Result<Option<Object>> {
        self.native_value(component, "SceneComponent", "AttachParent").map(as_object)
    }

    pub(crate) fn components(&mut self, actor: Object) -> Result<Vec<Object>> {
        let mut components = self.children(actor);
        let mut listed = objects_in(&self.native_value(actor, "Actor", "InstanceComponents")?);
        listed.extend(objects_in(&self.native_value(
            actor,
            "Actor",
            "BlueprintCreatedComponents",
        )?));
        let root = self.root_component(actor)?;
        components.retain(|&child| {
            // The engine's naming rule is all that tells of a class that is not on disk.
            let class = self.class_of(child);
            let top = self.lineage(class).last().map_or(class, |top| top.object);
            if Some(child) == root || self.has_saved(child, "AttachParent") {
                let scene = self.class_at(known::SCENE_COMPONENT);
                self.learn(class, scene);
            }
            self.derives_from(class, known::ACTOR_COMPONENT)
                || listed.contains(&child)
                || self[top].name.ends_with("Component")
        });
        Ok(components)
    }

    pub(crate) fn world_transform(&mut self, component: Object) -> Result<Transform> {
        self.world_transform_within(component, MAX_CHAIN)
    }

    fn world_transform_within(&mut self, component: Object, depth: usize) -> Result<Transform> {
        let mut relative = to_parts(Transform::default());
        for ((property, _, fields), part) in PARTS.iter().zip(&mut relative) {
            // An unknown default is taken to be the identity, which it is for all but a few classes.
            match self.native_value(component, "SceneComponent", property)? {
                Value::Struct(value) => fields.iter().zip(part).for_each(|(field, number)| {
                    if let Some(Value::Float(known)) = value.get(field) {
                        *number = *known;
                    }
                }),
                value if value == UNDECODED => return Err(self.position_unknown(component)),
                _ => {}
            }
        }
        match self.parent_transform(component, depth)? {
            Some(parent) => {
                self.keep_absolute(component, relative, from_parts(relative).under(parent))
            }
            None => Ok(from_parts(relative)),
        }
    }

    /// The values of the properties that put `component` at `world`.
    pub(crate) fn relative_values(
        &mut self,
        component: Object,
        world: Transform,
    ) -> Result<Vec<(Name, Value)>> {
        let relative = match self.parent_transform(component, MAX_CHAIN)? {
            Some(parent) => {
                self.keep_absolute(component, to_parts(world), world.relative_to(parent))?
            }
            None => world,
        };
        let values = PARTS.iter().zip(to_parts(relative)).map(|((property, _, fields), part)| {
            let fields = fields.map(Name::from_static).into_iter().zip(part.map(Value::Float));
            (Name::from_static(property), Value::Struct(Fields(fields.collect())))
        });
        Ok(values.collect())
    }

    fn parent_transform(&mut self, component: Object, depth: usize) -> Result<Option<Transform>> {
        let Some(parent) = self.attach_parent(component)? else { return Ok(None) };
        let socket = self.native_value(component, "SceneComponent", "AttachSocketName")?;
        let is_on_socket = match socket {
            Value::Name(socket) if socket != Name::NONE => {
                self.has_socket(parent, &socket) != Ok(false)
            }
            _ => false,
        };
        if is_on_socket || depth == 0 || self[parent].is_placeholder() {
            return Err(self.position_unknown(component));
        }
        self.world_transform_within(parent, depth - 1).map(Some)
    }

    /// `moved`, but with `original` for each part that ignores the parent.
    fn keep_absolute(
        &mut self,
        component: Object,
        original: [[f64; 3]; 3],
        moved: Transform,
    ) -> Result<Transform> {
        let mut parts = to_parts(moved);
        for (((_, flag, _), part), original) in PARTS.iter().zip(&mut parts).zip(original) {
            if self.native_value(component, "SceneComponent", flag)? == Value::Bool(true) {
                *part = original;
            }
        }
        Ok(from_parts(parts))
    }

    fn position_unknown(&self, component: Object) -> Error {
        Error::needs_editor(format!(
            "where {} is depends on a socket or an object that cannot be read from disk",
            self.path(component)
        ))
    }

    pub(crate) fn has_socket(&mut self, component: Object, socket: &str) -> Result<bool> {
        let unknown = Error::needs_editor(format!(
            "the sockets of {} are unknown from disk",
            self[component].name
        ));
        let class = self.class_of(component);
        if self
            .lineage(class)
            .iter()
            .any(|it| matches!(it.origin, Origin::Listed | Origin::Unknown))
        {
            return Err(unknown);
        }
        if !self.derives_from(class, known::MESH_COMPONENT) {
            return Ok(self.derives_from(class, known::SPRING_ARM)
                && socket.eq_ignore_ascii_case("SpringEndpoint"));
        }
        match self.native_value(component, "StaticMeshComponent", "StaticMesh")? {
            Value::Object(None) => Ok(false),
            Value::Object(Some(mesh))
                if matches!(self[mesh].source, Source::Native | Source::Export(..)) =>
            {
                let mut sockets = self.saved_objects(mesh, "Sockets").into_iter();
                Ok(sockets
                    .any(|it| self.saved_name(it, "SocketName").is_some_and(|name| name == socket)))
            }
            _ => Err(unknown),
        }
    }
}

fn to_parts(Transform { location, rotation, scale }: Transform) -> [[f64; 3]; 3] {
    let vector = |Vector { x, y, z }| [x, y, z];
    [vector(location), [rotation.pitch, rotation.yaw, rotation.roll], vector(scale)]
}

fn from_parts([location, [pitch, yaw, roll], scale]: [[f64; 3]; 3]) -> Transform {
    let vector = |[x, y, z]: [f64; 3]| Vector { x, y, z };
    Transform {
        location: vector(location),
        rotation: Rotator { pitch, yaw, roll },
        scale: vector(scale),
    }
}
