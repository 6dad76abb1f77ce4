//! A graph as `get_graph` returns it. What is false or empty is left out.

use std::ops::Not;

use gantry_engine::Name;
use schemars::JsonSchema;
use serde::Serialize;

use super::model::{End, Graph, GraphKind, Node, Pin};

#[derive(Serialize, JsonSchema)]
pub(super) struct GraphListing {
    name: String,
    kind: GraphKind,
    object_path: String,
    nodes: Vec<NodeListing>,
    links: Vec<Link>,
}

#[derive(Serialize, JsonSchema)]
struct NodeListing {
    id: String,
    name: Name,
    class: Name,
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    x: i32,
    y: i32,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    compiler_message: String,
    #[serde(skip_serializing_if = "Not::not")]
    disabled: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    settings: Vec<String>,
    /// The object_path of the graph that the node stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    subgraph: Option<String>,
    pins: Vec<PinListing>,
}

#[derive(Serialize, JsonSchema)]
struct PinListing {
    name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    display_name: Option<String>,
    direction: Direction,
    #[serde(rename = "type")]
    ty: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    default: String,
    /// The pin that this one was split from.
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Name>,
    #[serde(skip_serializing_if = "Not::not")]
    hidden: bool,
    #[serde(skip_serializing_if = "Not::not")]
    advanced: bool,
    #[serde(skip_serializing_if = "Not::not")]
    orphaned: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Direction {
    Input,
    Output,
}

/// From an output to an input, by node id and pin name.
#[derive(Serialize, JsonSchema)]
struct Link {
    from: String,
    from_pin: Name,
    to: String,
    to_pin: Name,
}

impl From<Graph> for GraphListing {
    fn from(graph: Graph) -> Self {
        let mut links = Vec::new();
        for node in &graph.nodes {
            for pin in node.pins.iter().filter(|pin| pin.is_output) {
                links.extend(pin.links.iter().map(|to: &End| Link {
                    from: node.id.clone(),
                    from_pin: pin.name.clone(),
                    to: graph.nodes[to.node].id.clone(),
                    to_pin: graph.pin(*to).name.clone(),
                }));
            }
        }
        let nodes = graph.nodes.into_iter().map(NodeListing::from).collect();
        Self { name: graph.name, kind: graph.kind, object_path: graph.path, nodes, links }
    }
}

impl From<Node> for NodeListing {
    fn from(node: Node) -> Self {
        let pin = |pin: &Pin| PinListing {
            name: pin.name.clone(),
            display_name: (pin.label != *pin.name).then(|| pin.label.clone()),
            direction: if pin.is_output { Direction::Output } else { Direction::Input },
            ty: pin.ty.clone(),
            default: pin.default.clone(),
            parent: pin.parent.map(|parent| node.pins[parent].name.clone()),
            hidden: pin.hidden,
            advanced: pin.advanced,
            orphaned: pin.orphaned,
        };
        Self {
            pins: node.pins.iter().map(pin).collect(),
            settings: node.settings.iter().map(|(name, it)| format!("{name}: {it}")).collect(),
            id: node.id,
            name: node.name,
            class: node.class,
            title: node.title,
            x: node.position[0],
            y: node.position[1],
            comment: node.comment,
            compiler_message: node.message,
            disabled: node.disabled,
            subgraph: node.subgraph,
        }
    }
}
