use crate::{Name, Object, Result};

/// What reflection cannot reach of a graph. Graphs and nodes are objects, and all else about them
/// is a property.
pub trait Graphs {
    /// In the node's order, with the parts of a split pin among them.
    fn pins(&self, node: Object) -> Result<Vec<Pin>>;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pin {
    pub id: PinId,
    /// As stored. Two pins of a node can share one.
    pub name: Name,
    pub is_output: bool,
    pub ty: PinType,
    /// The literal in the engine's text form, unless it is an object or a text.
    pub default_value: String,
    pub default_object: Option<Object>,
    pub default_text: String,
    /// What `default_value` was when the node was made.
    pub initial_value: String,
    pub links: Vec<PinRef>,
    /// The pin that this one was split from.
    pub parent: Option<PinId>,
    /// A split pin is hidden behind its parts.
    pub hidden: bool,
    /// It shows only when the node is expanded.
    pub advanced: bool,
    /// The node no longer has this pin, and keeps it only for its wire or value.
    pub orphaned: bool,
}

/// A pin's GUID, which is unique only within its node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PinId(pub u128);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PinRef {
    pub node: Object,
    pub pin: PinId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PinType {
    /// The type of the value, of a container's elements, or of a map's keys.
    pub element: TerminalType,
    pub container: PinContainer,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TerminalType {
    /// Such as `exec`, `bool`, `real`, `object` or `struct`.
    pub category: Name,
    /// Such as `double` or `self`.
    pub sub_category: Option<Name>,
    /// The class, struct or enum.
    pub object: Option<Object>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum PinContainer {
    #[default]
    None,
    Array,
    Set,
    /// With the type of its values.
    Map(TerminalType),
}
