//! A graph's links as they would be with no reroute nodes.

use std::collections::HashMap;

use crate::graphs::model::{End, Graph, Role};

pub(super) struct Wires(Vec<Vec<Vec<End>>>);

impl Wires {
    pub(super) fn new(graph: &Graph) -> Self {
        let mut wires =
            Vec::from_iter(graph.nodes.iter().map(|it| vec![Vec::new(); it.pins.len()]));
        let mut followed = HashMap::new();
        for (index, node) in graph.nodes.iter().enumerate().filter(|it| it.1.role != Role::Reroute)
        {
            // A reroute has one way on from an exec output, and one way back from a data input.
            let pins =
                node.pins.iter().enumerate().filter(|(_, pin)| pin.is_exec() == pin.is_output);
            for (pin, links) in pins.map(|(index, pin)| (index, &pin.links)) {
                for far in links.iter().filter_map(|end| follow(graph, *end, &mut followed)) {
                    wires[index][pin].push(far);
                    wires[far.node][far.pin].push(End { node: index, pin });
                }
            }
        }
        Self(wires)
    }

    pub(super) fn of(&self, node: usize, pin: usize) -> &[End] {
        &self.0[node][pin]
    }
}

/// The pin beyond any reroutes at `end`.
fn follow(graph: &Graph, end: End, followed: &mut HashMap<End, Option<End>>) -> Option<End> {
    let (mut far, mut passed) = (Some(end), Vec::new());
    while let Some(end) = far.filter(|end| graph.nodes[end.node].role == Role::Reroute) {
        if let Some(known) = followed.get(&end) {
            far = *known;
            break;
        }
        // A ring of reroutes meets this entry, and leads nowhere.
        followed.insert(end, None);
        passed.push(end);
        let mut pins = graph.nodes[end.node].pins.iter();
        let other_side = pins.find(|pin| pin.is_output != graph.pin(end).is_output);
        far = other_side.and_then(|pin| pin.links.first().copied());
    }
    followed.extend(passed.into_iter().map(|end| (end, far)));
    far
}
