//! Names for nodes and their outputs, unique in a graph.

use std::collections::{HashMap, HashSet};

use crate::graphs::model::{Graph, Role};

/// A node, and its output or else the node itself.
type Subject = (usize, Option<usize>);

pub(super) struct Names {
    given: HashMap<Subject, String>,
    taken: HashSet<String>,
    /// The last number added to each stem.
    numbers: HashMap<String, usize>,
}

impl Names {
    /// Leaves variables and parameters their own names.
    pub(super) fn new(graph: &Graph) -> Self {
        let mut taken = HashSet::new();
        for node in &graph.nodes {
            match node.role {
                Role::Get | Role::Set => taken.extend([node.title.clone()]),
                Role::Entry { .. } => taken.extend(node.pins.iter().map(|pin| word(&pin.label))),
                _ => {}
            }
        }
        Self { given: HashMap::new(), taken, numbers: HashMap::new() }
    }

    pub(super) fn of(&mut self, subject: Subject, stem: &str) -> String {
        let name = self.given.entry(subject).or_insert_with(|| {
            let stem = word(stem);
            let number = self.numbers.entry(stem.clone()).or_default();
            loop {
                *number += 1;
                let name = if *number == 1 { stem.clone() } else { format!("{stem}{number}") };
                if self.taken.insert(name.clone()) {
                    break name;
                }
            }
        });
        name.clone()
    }
}

/// `ArrayElement` of `Array Element`.
pub(super) fn word(label: &str) -> String {
    let word: String = label.chars().filter(|c| c.is_alphanumeric() || *c == '_').collect();
    if word.is_empty() { "Value".to_owned() } else { word }
}
