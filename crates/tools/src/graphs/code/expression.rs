//! Pure nodes and data pins as expressions.

use super::names::word;
use super::{Ids, Writer};
use crate::graphs::model::{End, Node, Pin, Role, UNKNOWN};
use crate::graphs::spelling::{identifier, is_zero};

/// A longer expression gets a name if it is used twice.
const MAX_REPEATED_CHARS: usize = 32;
/// A longer expression gets a name.
const MAX_INLINE_CHARS: usize = 140;
/// How deep pins that are split again and again are followed.
const MAX_SPLIT_DEPTH: usize = 16;

/// A node that gives one of these types is a step in a pipeline, and has a line of its own.
const STEPS: [(&str, &str); 2] = [("PoseLink", "Pose"), ("ExecuteContext", "Step")];

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Negation,
    Atom,
}

#[derive(Clone)]
pub(super) struct Expression {
    pub text: String,
    binding: Binding,
}

impl From<String> for Expression {
    fn from(text: String) -> Self {
        Self { text, binding: Binding::Atom }
    }
}

impl Expression {
    /// In parentheses unless it holds together more tightly than `outer`.
    fn within(self, outer: Binding) -> String {
        if self.binding > outer { self.text } else { format!("({})", self.text) }
    }

    pub(super) fn atom(self) -> String {
        self.within(Binding::Negation)
    }

    pub(super) fn negated(self) -> String {
        match self.binding {
            Binding::Negation => self.text[1..].to_owned(),
            _ => format!("!{}", self.atom()),
        }
    }
}

impl Writer<'_> {
    /// Works out the pure nodes that feed `consumer`, writing a `let` for each that needs a name.
    pub(super) fn prepare(&mut self, consumer: usize) {
        let mut stack = Vec::from_iter(self.pure_sources(consumer).map(|node| (node, false)));
        while let Some((node, is_ready)) = stack.pop() {
            if is_ready {
                self.define(node);
            } else if !std::mem::replace(&mut self.written[node], true) {
                stack.push((node, true));
                stack.extend(self.pure_sources(node).map(|node| (node, false)));
            }
        }
    }

    /// Last first, to be taken from a stack.
    fn pure_sources(&self, node: usize) -> impl Iterator<Item = usize> + use<> {
        let pins = self.node(node).pins.iter().enumerate();
        let inputs = pins.filter(|(_, pin)| !pin.is_output && !pin.is_exec());
        let mut sources =
            Vec::from_iter(inputs.flat_map(|(pin, _)| self.wires.of(node, pin)).map(|it| it.node));
        sources.retain(|it| {
            self.node(*it).is_pure() && !matches!(self.node(*it).role, Role::Entry { .. })
        });
        sources.into_iter().rev()
    }

    fn define(&mut self, index: usize) {
        let node = self.node(index);
        self.remarks(index);
        let mut value = self.expression(index);
        let outputs = node.pins.iter().enumerate().filter(|(_, pin)| pin.is_output);
        let uses: usize = outputs.map(|(pin, _)| self.wires.of(index, pin).len()).sum();
        let step = STEPS.iter().find(|(ending, _)| {
            let gives = |pin: &Pin| pin.is_output && pin.ty.ends_with(ending);
            node.role != Role::Value && node.pins.iter().any(gives)
        });
        let limit = if uses > 1 { MAX_REPEATED_CHARS } else { MAX_INLINE_CHARS };
        let is_plain = node.inputs().iter().all(|pin| !self.is_used(index, *pin));
        let is_variable = is_plain && matches!(node.role, Role::Get | Role::Value);
        if step.is_some() || node.disabled || value.text.len() > limit && !is_variable {
            let name = self.names.of(
                (index, None),
                &step.map_or_else(|| stem(node), |(_, name)| (*name).to_owned()),
            );
            self.node_line(index, &format!("let {name} = {}", value.text));
            value = name.into();
        } else if self.ids == Ids::All {
            value = format!("{}{}", value.atom(), self.id(index, "")).into();
        }
        self.values.insert(index, value);
    }

    /// What a node computes or does, from its inputs.
    pub(super) fn expression(&mut self, index: usize) -> Expression {
        let node = self.node(index);
        let (title, inputs) = (&node.title, node.inputs());
        match (&node.role, &inputs[..]) {
            (Role::Value, _) => title.clone().into(),
            (Role::Get | Role::Set | Role::Bind(_), _) => self.member(index).into(),
            (Role::CreateDelegate, _) => format!("&{}", self.member(index)).into(),
            (Role::Break, [input]) => self.input(index, *input),
            (Role::Operator("!"), [input]) => {
                let text = format!("!{}", self.input(index, *input).atom());
                Expression { text, binding: Binding::Negation }
            }
            (Role::Operator(symbol), [_, _, ..]) => self.operation(index, symbol, &inputs),
            (Role::Index, [array, at]) => {
                format!("{}[{}]", self.input(index, *array).atom(), self.input(index, *at).text)
                    .into()
            }
            (Role::MakeArray, _) => {
                let items = Vec::from_iter(inputs.iter().map(|pin| self.input(index, *pin).text));
                format!("[{}]", items.join(", ")).into()
            }
            (Role::Select, [no, yes, choice]) if node.pins[*choice].ty == "bool" => {
                let [choice, yes, no] =
                    [choice, yes, no].map(|pin| self.input(index, *pin).within(Binding::Choice));
                Expression { text: format!("{choice} ? {yes} : {no}"), binding: Binding::Choice }
            }
            (Role::Select, [options @ .., choice]) => {
                let choice = self.input(index, *choice).text;
                format!("Select({choice}){{{}}}", self.labelled(index, options).join(", ")).into()
            }
            (Role::Make, _) => {
                let given =
                    Vec::from_iter(inputs.into_iter().filter(|pin| self.is_given(index, *pin)));
                format!("{title}{{{}}}", self.labelled(index, &given).join(", ")).into()
            }
            _ => self.call(index, title).into(),
        }
    }

    fn operation(&mut self, node: usize, symbol: &str, inputs: &[usize]) -> Expression {
        let binding = match symbol {
            "||" => Binding::Or,
            "&&" => Binding::And,
            "+" | "-" => Binding::Sum,
            "*" | "/" | "%" => Binding::Product,
            _ => Binding::Comparison,
        };
        let operands = inputs.iter().enumerate().map(|(position, pin)| {
            let operand = self.input(node, *pin);
            let chains =
                position == 0 && operand.binding == binding && binding != Binding::Comparison;
            if chains { operand.text } else { operand.within(binding) }
        });
        Expression { text: Vec::from_iter(operands).join(&format!(" {symbol} ")), binding }
    }

    /// The pin for the object that a node acts on.
    pub(super) fn target_pin(&self, index: usize) -> Option<usize> {
        let node = self.node(index);
        let container =
            ["TargetArray", "TargetMap", "TargetSet"].iter().find_map(|it| node.find(it));
        container
            .filter(|_| node.role == Role::Call && node.title.contains('_'))
            .or(node.find("self"))
    }

    /// `Target.`, or nothing for `self` and for a static function.
    fn target(&mut self, index: usize) -> String {
        let Some(pin) = self.target_pin(index) else { return String::new() };
        let Pin { hidden, is_edited, .. } = self.node(index).pins[pin];
        if !self.is_used(index, pin) && (hidden || !is_edited) {
            return String::new();
        }
        let dot = if self.node(index).role == Role::Message { "?." } else { "." };
        self.input(index, pin).atom() + dot
    }

    fn member(&mut self, index: usize) -> String {
        let (target, title) = (self.target(index), &self.node(index).title);
        let mut parameters = self.entry.into_iter().flat_map(|entry| &self.node(entry).pins);
        let is_shadowed = target.is_empty()
            && parameters.any(|pin| word(&pin.label) == *title)
            && self.node(index).find("self").is_some();
        format!("{}{title}", if is_shadowed { "self." } else { &target })
    }

    pub(super) fn call(&mut self, index: usize, name: &str) -> String {
        let node = self.node(index);
        let is_on_container =
            self.target_pin(index).is_some_and(|pin| node.pins[pin].name != "self");
        let name = name.split_once('_').filter(|_| is_on_container).map_or(name, |(_, name)| name);
        format!("{}{name}({})", self.target(index), self.arguments(index))
    }

    /// The inputs that are wired or matter, then the settings. Only a leading one goes unnamed.
    pub(super) fn arguments(&mut self, index: usize) -> String {
        let (node, target) = (self.node(index), self.target_pin(index));
        let mut inputs = node.inputs();
        inputs.retain(|pin| Some(*pin) != target);
        let array = |pin: &usize| array_of(&node.pins[*pin].label);
        let groups = inputs.chunk_by(|a, b| array(a).is_some() && array(a) == array(b));
        let mut arguments = Vec::new();
        for (position, group) in groups.enumerate() {
            let pin = &node.pins[group[0]];
            // A bare flag among other inputs would pass for the node's subject.
            let is_stray_flag =
                pin.ty == "bool" && inputs.len() > 1 && !self.is_used(index, group[0]);
            let is_first = position == 0 && !pin.advanced;
            // `SetActorHiddenInGame()` would read as if it hid the actor.
            let is_sole = is_first && node.exec_inputs().len() < 2 && pin.literal != "None";
            let is_telling = !pin.advanced && !is_zero(&pin.literal) && !pin.literal.contains('=');
            // `A` and `B` are operands, and a comparison with zero needs its zero.
            let is_operand = pin.label == "B" && position == 1;
            let is_shown = (is_sole || is_telling || is_operand) && pin.literal != UNKNOWN;
            if !is_shown
                && !group.iter().any(|pin| self.is_given(index, *pin))
                && array(&group[0]).is_none()
            {
                continue;
            }
            let values = Vec::from_iter(group.iter().map(|pin| self.input(index, *pin).text));
            let (label, value) = match array(&group[0]) {
                Some(name) => (word(name), format!("[{}]", values.join(", "))),
                None => (word(&pin.label), values.concat()),
            };
            let is_next = label.len() == 1 && position == arguments.len();
            arguments.push(
                match value.strip_prefix(&pin.ty).and_then(|it| it.strip_prefix("::")) {
                    _ if is_first && !is_stray_flag || is_next || value == label => value,
                    entry => format!("{label}: {}", entry.unwrap_or(&value)),
                },
            );
        }
        let is_unknown =
            |pin: &usize| node.pins[*pin].literal == UNKNOWN && !self.is_used(index, *pin);
        arguments.extend(inputs.iter().any(is_unknown).then(|| UNKNOWN.to_owned()));
        arguments.extend(node.settings.iter().map(|(name, value)| format!("{name}: {value}")));
        arguments.join(", ")
    }

    pub(super) fn labelled(&mut self, node: usize, pins: &[usize]) -> Vec<String> {
        let entry = |pin: &usize| {
            format!("{}: {}", word(&self.node(node).pins[*pin].label), self.input(node, *pin).text)
        };
        pins.iter().map(entry).collect()
    }

    fn is_given(&self, node: usize, pin: usize) -> bool {
        let own = &self.node(node).pins[pin];
        let is_set = own.is_edited && !(own.default.is_empty() && is_zero(&own.literal));
        is_set || !own.parts.is_empty() && own.literal != UNKNOWN || self.is_used(node, pin)
    }

    /// Whether the pin, or any part of it, is wired.
    pub(super) fn is_used(&self, node: usize, pin: usize) -> bool {
        let mut pending = vec![pin];
        while let Some(pin) = pending.pop() {
            if !self.wires.of(node, pin).is_empty() {
                return true;
            }
            pending.extend(&self.node(node).pins[pin].parts);
        }
        false
    }

    pub(super) fn input(&mut self, node: usize, pin: usize) -> Expression {
        self.input_within(node, pin, MAX_SPLIT_DEPTH)
    }

    fn input_within(&mut self, node: usize, pin: usize, depth: usize) -> Expression {
        let pins = &self.node(node).pins;
        match self.wires.of(node, pin).to_vec()[..] {
            [] if pins[pin].parts.is_empty() || depth == 0 => pins[pin].literal.clone().into(),
            [] => {
                let mut known = pins[pin].parts.clone();
                known.retain(|part| pins[*part].literal != UNKNOWN || self.is_used(node, *part));
                let parts = known.iter().map(|part| {
                    let value = self.input_within(node, *part, depth - 1).text;
                    format!("{}: {value}", word(&pins[*part].label))
                });
                format!("{}{{{}}}", pins[pin].ty, Vec::from_iter(parts).join(", ")).into()
            }
            [source] => self.output(source),
            ref sources => {
                let each = Vec::from_iter(sources.iter().map(|source| self.output(*source).text));
                format!("[{}]", each.join(", ")).into()
            }
        }
    }

    pub(super) fn output(&mut self, End { node: index, mut pin }: End) -> Expression {
        let node = self.node(index);
        let mut members = Vec::new();
        while let Some(parent) = node.pins[pin].parent {
            members.push(word(&node.pins[pin].label));
            pin = parent;
        }
        let label = word(&node.pins[pin].label);
        let whole = match &node.role {
            Role::Entry { .. } if label == "OutputDelegate" => format!("&{}", node.title).into(),
            Role::Entry { .. } if self.entry == Some(index) => label.into(),
            Role::Entry { .. } => format!("{}.{label}", node.title).into(),
            Role::Set | Role::Get if !node.is_pure() => {
                self.values.get(&index).cloned().unwrap_or_else(|| node.title.clone().into())
            }
            _ if node.is_pure() => {
                let outputs = node.outputs();
                let is_main = outputs.len() == 1 && node.role != Role::Break
                    || matches!(node.role, Role::Cast | Role::Get) && outputs.first() == Some(&pin)
                    || label == "ReturnValue";
                members.extend((!is_main).then_some(label));
                self.values.get(&index).cloned().unwrap_or_else(|| "<cycle>".to_owned().into())
            }
            _ if !self.flow.runs(index) => format!("<{label} of {}, never run>", node.title).into(),
            _ if label == "ReturnValue" => self.names.of((index, Some(pin)), &stem(node)).into(),
            _ => self.names.of((index, Some(pin)), &label).into(),
        };
        members
            .into_iter()
            .rev()
            .fold(whole, |whole, member| format!("{}.{member}", whole.atom()).into())
    }

    pub(super) fn pin_label(&self, node: usize, pin: usize) -> String {
        identifier(&self.node(node).pins[pin].label)
    }
}

/// `Poses` of `Poses_2`, as an animation node names the elements of an array.
fn array_of(label: &str) -> Option<&str> {
    label.rsplit_once('_').filter(|(_, index)| index.parse::<u8>().is_ok()).map(|(name, _)| name)
}

/// What to call a node's result.
fn stem(node: &Node) -> String {
    let result = node.outputs().first().map(|pin| &node.pins[*pin]);
    let title = node.title.rsplit("::").next().unwrap_or_default().trim_start_matches("K2_");
    let noun = title.strip_prefix("Get").filter(|noun| noun.starts_with(char::is_uppercase));
    match (&node.role, noun, result) {
        (Role::Get, ..) => title.to_owned(),
        (Role::Cast, _, Some(result)) => result.label.clone(),
        (Role::Break, ..) => {
            node.inputs().first().map_or_else(String::new, |pin| node.pins[*pin].ty.clone())
        }
        (Role::Call, Some(noun), _) => noun.split('<').next().unwrap_or(noun).to_owned(),
        (.., Some(result)) if result.ty == "bool" => "bResult".to_owned(),
        (.., Some(result)) if node.pins.iter().any(|pin| pin.literal == result.ty) => {
            format!("New{}", result.ty)
        }
        (.., Some(result)) if result.ty.starts_with(char::is_uppercase) => {
            result.ty.replace("[]", "Array")
        }
        _ => "Result".to_owned(),
    }
}
