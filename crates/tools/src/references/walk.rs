//! A breadth-first walk over references.

use std::collections::{BTreeSet, HashSet, VecDeque};

use gantry_engine::{Editor, Name, ObjectPath, Result};
use gantry_runtime::pace;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::links::{Direction, is_out_of_sight, links};

const MAX_DEPTH: u8 = 8;
/// A few steps from a common asset reach all of a large project.
const MAX_EDGES: usize = 50_000;

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u8")]
#[schemars(description = "")]
pub(super) struct Depth(u8);

impl TryFrom<u8> for Depth {
    type Error = String;

    fn try_from(depth: u8) -> Result<Self, String> {
        match depth {
            1..=MAX_DEPTH => Ok(Self(depth)),
            _ => Err(format!("expected a number from 1 to {MAX_DEPTH}")),
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(description = "")]
pub(super) struct Graph {
    root: Name,
    depth: Depth,
    node_count: usize,
    edge_count: usize,
    /// More references lie beyond `depth`, or beyond the first 50,000.
    truncated: bool,
    /// The files of the nodes that the host can see, without any level's external actors.
    total_size_bytes: u64,
    /// Nearest first.
    edges: Vec<Edge>,
    /// Referred to, but not in the project.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missing: Vec<Name>,
    /// Unreadable or, with the editor closed, outside the project. The walk stops at these.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    not_followed: BTreeSet<Name>,
    #[serde(skip)]
    pub(super) nodes: BTreeSet<Name>,
}

#[derive(Serialize, JsonSchema)]
struct Edge {
    from: Name,
    to: Name,
    direction: Direction,
    /// `from` loads without `to`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    soft: bool,
    /// How many of the level's external actors hold the reference.
    #[serde(skip_serializing_if = "Option::is_none")]
    external_actors: Option<usize>,
}

pub(super) struct Walk<'a> {
    pub(super) editor: &'a Editor,
    pub(super) directions: &'a [Direction],
    pub(super) include_soft: bool,
}

impl Walk<'_> {
    pub(super) async fn start(&self, root: Name, depth: Depth) -> Result<Graph> {
        let (mut nodes, mut not_followed) = (BTreeSet::from([root.clone()]), BTreeSet::new());
        let (mut edges, mut known, mut truncated) = (Vec::new(), HashSet::new(), false);
        let mut pending = VecDeque::from([(root.clone(), 0)]);
        // The last nodes are looked at only to learn whether anything lies beyond them.
        'walk: while let Some((node, distance)) = pending.pop_front() {
            pace().await;
            let found = match self.edges_at(&node).await {
                Err(error) if is_out_of_sight(&error) => {
                    not_followed.insert(node);
                    continue;
                }
                found => found?,
            };
            for (next, edge) in found {
                if !known.insert((edge.from.clone(), edge.to.clone())) {
                    continue;
                }
                if distance == depth.0 || edges.len() == MAX_EDGES {
                    truncated = true;
                    break 'walk;
                }
                edges.push(edge);
                if nodes.insert(next.clone()) && !is_native(&next) {
                    pending.push_back((next, distance + 1));
                }
            }
        }
        let (mut total_size_bytes, mut missing) = (0, Vec::new());
        for node in nodes.iter().filter(|node| !is_native(node)) {
            pace().await;
            match self.editor.package_size(node) {
                Ok(Some(size)) => total_size_bytes += size,
                Ok(None) => missing.extend((*node != root).then(|| node.clone())),
                Err(error) if is_out_of_sight(&error) => drop(not_followed.insert(node.clone())),
                Err(error) => return Err(error),
            }
        }
        Ok(Graph {
            root,
            depth,
            node_count: nodes.len(),
            edge_count: edges.len(),
            truncated,
            total_size_bytes,
            edges,
            missing,
            not_followed,
            nodes,
        })
    }

    /// Each with the package at its other end.
    async fn edges_at(&self, node: &Name) -> Result<Vec<(Name, Edge)>> {
        let mut edges = Vec::new();
        for &direction in self.directions {
            let links = links(self.editor, node, direction).await?.into_iter();
            for (other, link) in links.filter(|(_, link)| link.is_hard || self.include_soft) {
                let (from, to) = match direction {
                    Direction::Up => (other.clone(), node.clone()),
                    Direction::Down => (node.clone(), other.clone()),
                };
                let external_actors = Some(link.externals.len()).filter(|count| *count > 0);
                edges.push((
                    other,
                    Edge { from, to, direction, soft: !link.is_hard, external_actors },
                ));
            }
        }
        Ok(edges)
    }
}

/// A C++ module refers to no asset that the registry knows of, and nearly every asset refers to one.
fn is_native(package: &str) -> bool {
    ObjectPath::is_under(package, "/Script")
}
