//! Where each node with exec pins is written.
//!
//! A node that one wire runs follows that wire. One that several run follows the last node that all
//! of them pass through, its dominator, and the wires fall through or jump to it.

use std::collections::HashMap;

use super::wires::Wires;
use crate::graphs::model::{End, Graph, Node, Role};

/// Exec outputs that lead to the same place.
#[derive(Clone)]
pub(super) struct Arm {
    pub pins: Vec<usize>,
    pub to: Option<End>,
}

pub(super) struct Flow {
    pub entries: Vec<usize>,
    /// The merges that several entries reach, and nodes that run only through a side input.
    pub shared: Vec<usize>,
    pub arms: Vec<Vec<Arm>>,
    /// The merges that follow each node, in order.
    pub merges: Vec<Vec<usize>>,
    /// The exec input that a node is written at. Its other inputs read as calls to it.
    door: Vec<Option<usize>>,
    /// The one node that leads here, leaving aside wires that loop back.
    only_source: Vec<Option<usize>>,
    pub is_loop_start: Vec<bool>,
}

impl Flow {
    pub(super) fn new(graph: &Graph, wires: &Wires) -> Self {
        let count = graph.nodes.len();
        let is_entry = |node: &Node| matches!(node.role, Role::Entry { .. }) && !node.disabled;
        let mut flow = Self {
            entries: (0..count).filter(|node| is_entry(&graph.nodes[*node])).collect(),
            shared: Vec::new(),
            arms: (0..count).map(|node| arms(&graph.nodes[node], node, wires)).collect(),
            merges: vec![Vec::new(); count],
            door: vec![None; count],
            only_source: vec![None; count],
            is_loop_start: vec![false; count],
        };
        let reached = flow.choose_doors(graph);
        let (order, strays) = flow.order(&reached);
        flow.place(&order, &strays);
        flow
    }

    pub(super) fn runs(&self, node: usize) -> bool {
        self.door[node].is_some()
    }

    pub(super) fn is_merge(&self, node: usize) -> bool {
        self.runs(node) && self.only_source[node].is_none()
    }

    pub(super) fn is_door(&self, end: End) -> bool {
        self.door[end.node] == Some(end.pin)
    }

    /// Whether the node at `to` is written right where the wire from `from` leads to it.
    pub(super) fn is_inline(&self, from: usize, to: End) -> bool {
        self.is_door(to) && self.only_source[to.node] == Some(from)
    }

    /// Each node's door is its first exec input that anything runs. Returns the nodes that run.
    fn choose_doors(&mut self, graph: &Graph) -> Vec<usize> {
        let (mut reached, mut next) = (self.entries.clone(), 0);
        while let Some(&node) = reached.get(next) {
            next += 1;
            for to in self.arms[node].iter().filter_map(|arm| arm.to) {
                // An exit has no body, so it is written at every wire.
                if !matches!(graph.nodes[to.node].role, Role::Exit | Role::Entry { .. }) {
                    let door = &mut self.door[to.node];
                    reached.extend(door.is_none().then_some(to.node));
                    *door = Some(door.map_or(to.pin, |pin| pin.min(to.pin)));
                }
            }
        }
        reached
    }

    fn successors(&self, node: usize) -> impl Iterator<Item = usize> {
        let ends = self.arms[node].iter().filter_map(|arm| arm.to);
        ends.filter(|end| self.is_door(*end)).map(|end| end.node)
    }

    /// Reverse postorder, and which nodes had to start a walk of their own.
    fn order(&self, reached: &[usize]) -> (Vec<usize>, Vec<bool>) {
        let mut seen = vec![false; self.arms.len()];
        let (mut order, mut starts) = (Vec::new(), seen.clone());
        for &start in reached {
            starts[start] = !seen[start];
            let mut stack = vec![(start, false)];
            while let Some((node, is_finished)) = stack.pop() {
                if is_finished {
                    order.push(node);
                } else if !std::mem::replace(&mut seen[node], true) {
                    stack.push((node, true));
                    stack.extend(self.successors(node).map(|next| (next, false)));
                }
            }
        }
        order.reverse();
        (order, starts)
    }

    fn place(&mut self, order: &[usize], starts: &[bool]) {
        // Rank 0 stands above every entry.
        let rank: HashMap<usize, usize> = order.iter().copied().zip(1..).collect();
        let mut sources = vec![Vec::new(); order.len() + 1];
        let mut dominator = vec![0; order.len() + 1];
        for (&node, own) in order.iter().zip(1..) {
            let from = std::mem::take(&mut sources[own]);
            // Latest first, so that the search only ever climbs.
            let common = from.iter().copied().rev().reduce(|mut a: usize, mut b| {
                while a != b {
                    if a > b { a = dominator[a] } else { b = dominator[b] }
                }
                a
            });
            dominator[own] = common.filter(|_| !starts[node]).unwrap_or(0);
            match dominator[own].checked_sub(1).map(|index| order[index]) {
                Some(source) if from.len() == 1 => self.only_source[node] = Some(source),
                Some(dominator) => self.merges[dominator].push(node),
                None if self.door[node].is_some() => self.shared.push(node),
                None => {}
            }
            for next in Vec::from_iter(self.successors(node)) {
                match rank[&next] > own {
                    true => sources[rank[&next]].push(own),
                    false => self.is_loop_start[next] = true,
                }
            }
        }
    }
}

fn arms(node: &Node, index: usize, wires: &Wires) -> Vec<Arm> {
    let can_group = matches!(node.role, Role::Switch | Role::Entry { .. } | Role::Async);
    let (mut arms, mut by_end) = (Vec::<Arm>::new(), HashMap::new());
    for pin in node.exec_outputs() {
        let to = wires.of(index, pin).first().copied();
        let is_onward = node.pins[pin].name == "then";
        let arm = if can_group && !is_onward {
            *by_end.entry(to).or_insert(arms.len())
        } else {
            arms.len()
        };
        match arms.get_mut(arm) {
            Some(arm) => arm.pins.push(pin),
            None => arms.push(Arm { pins: vec![pin], to }),
        }
    }
    arms
}
