//! An animation state machine: each state, with the transitions out of it.

use std::collections::HashMap;

use super::Writer;
use crate::graphs::changes::braced;
use crate::graphs::model::{Graph, Role};

impl Writer<'_> {
    /// Writes nothing for any other graph. `graphs` are by path.
    pub(super) fn state_machine(&mut self, graphs: &HashMap<&str, &Graph>) {
        for (index, node) in self.graph.nodes.iter().enumerate() {
            let Role::State(keyword) = node.role else { continue };
            self.depth = 0;
            self.remarks(index);
            let heading = format!("{keyword} {}", node.title);
            self.node_line(index, &(heading.trim_end().to_owned() + &self.settings(index)));
            self.depth = 1;
            for next in self.onward(index) {
                match self.node(next).role {
                    Role::Transition => self.transition(next, graphs),
                    _ => self.line(format!("-> {}", self.node(next).title)),
                }
            }
        }
        self.depth = 0;
    }

    fn onward(&self, node: usize) -> Vec<usize> {
        let outputs = self.node(node).pins.iter().filter(|pin| pin.is_output);
        outputs.flat_map(|pin| &pin.links).map(|end| end.node).collect()
    }

    fn settings(&self, node: usize) -> String {
        let settings = &self.node(node).settings;
        if settings.is_empty() { String::new() } else { format!(" {}", braced(settings)) }
    }

    fn transition(&mut self, index: usize, graphs: &HashMap<&str, &Graph>) {
        self.remarks(index);
        let to = self.onward(index).first().map_or("None", |state| &self.node(*state).title);
        let rule = self.node(index).subgraph.as_deref().and_then(|path| graphs.get(path));
        let automatic = |(name, _): &(String, String)| name.starts_with("bAutomaticRule");
        let is_timed = self.node(index).settings.iter().any(automatic);
        let rule = rule.map(|graph| self.condition(graph, is_timed)).unwrap_or_default();
        self.node_line(index, &format!("-> {to}{rule}{}", self.settings(index)));
    }

    /// ` when ..`, having written the `let`s and comments that it needs.
    fn condition(&mut self, graph: &Graph, is_timed: bool) -> String {
        let Some(result) = graph.nodes.iter().position(|node| node.role == Role::Output) else {
            return String::new();
        };
        let mut rule = Writer::new(graph, self.ids);
        rule.depth = self.depth;
        rule.prepare(result);
        let input = graph.nodes[result].inputs().first().map(|pin| rule.input(result, *pin).text);
        rule.remarks(result);
        rule.leftovers();
        self.lines.append(&mut rule.lines);
        let id = rule.minor_id(result, "");
        // An automatic rule leaves its graph unwired.
        match input.filter(|condition| !(is_timed && condition == "false")) {
            Some(condition) => format!(" when{id} {condition}"),
            None => id,
        }
    }
}
