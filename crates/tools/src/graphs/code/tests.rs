//! Graphs in, text out.

use super::{Ids, write_all};
use crate::graphs::model::{End, Graph, GraphKind, Node, Pin, Role, assign_ids};

#[derive(Default)]
struct Sketch(Graph);

impl Sketch {
    /// Pins are `inputs > outputs`, each `name` for an exec pin or `name:type[=literal]`. A name
    /// such as `Hit.X` is a part of the pin `Hit`. The node's id is its number.
    fn add(&mut self, role: Role, title: &str, pins: &str) -> usize {
        let index = self.0.nodes.len();
        let mut node = Node { id: index.to_string(), role, title: title.into(), ..Node::default() };
        let mut is_output = false;
        for spec in pins.split_whitespace() {
            if spec == ">" {
                is_output = true;
                continue;
            }
            let (name, ty) = spec.split_once(':').unwrap_or((spec, "exec"));
            let (ty, literal) = ty.split_once('=').map_or((ty, None), |(ty, it)| (ty, Some(it)));
            let (whole, label) = name.rsplit_once('.').unwrap_or(("", name));
            let (parent, position) = (node.find(whole), node.pins.len());
            parent.inspect(|parent| node.pins[*parent].parts.push(position));
            node.pins.push(Pin {
                name: name.into(),
                label: label.into(),
                ty: ty.into(),
                literal: literal.unwrap_or("0").into(),
                is_edited: literal.is_some(),
                is_output,
                parent,
                ..Pin::default()
            });
        }
        self.0.nodes.push(node);
        index
    }

    fn event(&mut self, title: &str, parameters: &str) -> usize {
        let role = Role::Entry { keywords: "event".into(), declarer: None, locals: Vec::new() };
        self.add(role, title, &format!("> then {parameters}"))
    }

    fn call(&mut self, title: &str) -> usize {
        self.add(Role::Call, title, "execute > then")
    }

    fn branch(&mut self, variable: &str) -> usize {
        let branch = self.add(Role::Branch, "Branch", "execute Condition:bool > then else");
        let get = self.add(Role::Get, variable, "> Value:bool");
        self.wire(get, "Value", branch, "Condition");
        branch
    }

    fn wire(&mut self, from: usize, output: &str, to: usize, input: &str) {
        let end = |node: usize, name: &str, is_output| {
            let mut pins = self.0.nodes[node].pins.iter();
            let pin = pins.position(|pin| pin.name == name && pin.is_output == is_output);
            End { node, pin: pin.unwrap_or_else(|| panic!("no pin {name}")) }
        };
        let (from, to) = (end(from, output, true), end(to, input, false));
        self.0.nodes[from.node].pins[from.pin].links.push(to);
        self.0.nodes[to.node].pins[to.pin].links.push(from);
    }

    /// Runs `nodes` one after another, from an output of `from`.
    fn run(&mut self, from: usize, output: &str, nodes: &[usize]) {
        self.wire(from, output, nodes[0], "execute");
        nodes.windows(2).for_each(|pair| self.wire(pair[0], "then", pair[1], "execute"));
    }

    fn code(self, ids: Ids) -> String {
        write_all(&[self.0], ids).map(|(_, code)| code).collect()
    }

    #[track_caller]
    fn reads(self, expected: &str) {
        let code = self.code(Ids::None);
        assert_eq!(code, format!("# {expected}\n"), "\n{code}");
    }
}

#[test]
fn branches_fall_through_to_where_they_meet() {
    let mut it = Sketch::default();
    let (start, first, second) = (it.event("Go", ""), it.branch("bA"), it.branch("bB"));
    let [a, b, c, after] = ["A", "B", "C", "After"].map(|name| it.call(name));
    it.run(start, "then", &[first, a, after]);
    it.run(first, "else", &[second, b, after]);
    it.run(second, "else", &[c]);
    it.reads(
        "
event Go():
  if bA:
    A()
  elif bB:
    B()
  else:
    C()
    stop
  After()",
    );
}

#[test]
fn cycles_and_code_that_events_share_get_labels() {
    let mut it = Sketch::default();
    let (one, two, poll) = (it.event("One", "Wait:float"), it.event("Two", ""), it.branch("bDone"));
    let delay = it.add(Role::Call, "Delay", "execute Duration:float Info:LatentActionInfo > then");
    let finish = it.call("Finish");
    it.wire(one, "Wait", delay, "Duration");
    it.run(one, "then", &[poll, finish]);
    it.run(poll, "else", &[delay, poll]);
    it.run(two, "then", &[finish]);
    it.reads(
        "
event One(Wait: float):
  label L2:
  if bDone:
    goto L1
  else:
    await Delay(Wait)
    goto L2
event Two():
  goto L1
label L1:
  Finish()",
    );
}

#[test]
fn loops_casts_switches_and_sequences_nest() {
    let mut it = Sketch::default();
    let start = it.event("Go", "Actors:Actor[] Mode:E_Mode");
    let sequence = it.add(Role::Sequence, "Sequence", "execute > then_0 then_1 then_2");
    let pins = "execute Array:Actor[] > LoopBody Element:Actor Index:int Completed";
    let each = it.add(Role::Macro, "ForEachLoop", pins);
    let cast =
        it.add(Role::Cast, "Cast<Door>", "execute Object:Actor > then CastFailed AsDoor:Door");
    let open = it.add(Role::Call, "Open", "execute self:Door Speed:float=2 Delay:float > then");
    let switch = it.add(Role::Switch, "Switch", "execute Selection:E_Mode > Slow Fast Off");
    let [done, hurry] = ["Done", "Hurry"].map(|name| it.call(name));
    it.run(start, "then", &[sequence]);
    it.run(sequence, "then_0", &[each]);
    it.run(each, "LoopBody", &[cast, open]);
    it.run(each, "Completed", &[done]);
    it.run(sequence, "then_2", &[switch]);
    it.run(switch, "Slow", &[hurry]);
    it.run(switch, "Fast", &[hurry]);
    it.wire(start, "Actors", each, "Array");
    it.wire(start, "Mode", switch, "Selection");
    it.wire(each, "Element", cast, "Object");
    it.wire(cast, "AsDoor", open, "self");
    it.reads(
        "
event Go(Actors: Actor[], Mode: E_Mode):
  first:
    for Element in Actors:
      AsDoor := Cast<Door>(Element) else stop
      AsDoor.Open(2)
    Done()
  then:
    switch Mode:
    case Slow, Fast:
      Hurry()",
    );
}

#[test]
fn a_loop_over_indices_a_while_loop_and_a_comparison_with_zero_read_as_such() {
    let mut it = Sketch::default();
    let start = it.event("Go", "Actors:Actor[] Where:Vector");
    let pins = "execute Array:Actor[] > LoopBody Element:Actor Index:int Completed";
    let each = it.add(Role::Macro, "ForEachLoop", pins);
    let show = it.add(Role::Call, "Show", "execute Number:int > then");
    let again = it.add(Role::Macro, "WhileLoop", "execute Condition:bool > LoopBody Completed");
    let is_near =
        it.add(Role::Call, "IsNear", "A:Vector B:float=0 Tolerance:float > ReturnValue:bool");
    let step = it.call("Step");
    it.run(start, "then", &[each]);
    it.run(each, "LoopBody", &[show]);
    it.run(each, "Completed", &[again]);
    it.run(again, "LoopBody", &[step]);
    it.wire(start, "Actors", each, "Array");
    it.wire(each, "Index", show, "Number");
    it.wire(start, "Where", is_near, "A");
    it.wire(is_near, "ReturnValue", again, "Condition");
    it.reads(
        "
event Go(Actors: Actor[], Where: Vector):
  for _, Index in Actors:
    Show(Index)
  while IsNear(Where, 0):
    Step()",
    );
}

#[test]
fn timelines_async_tasks_and_delegates() {
    let mut it = Sketch::default();
    let (open, close) = (it.event("Open", ""), it.event("Close", "OutputDelegate:delegate"));
    let bind = it.add(Role::Bind("+="), "OnHit", "execute self:Actor Delegate:delegate > then");
    let swing = it.add(Role::Async, "Swing", "execute Reverse > Update Finished Angle:float");
    let set = it.add(Role::Set, "Yaw", "execute Yaw:float > then");
    let task = it.add(Role::Async, "PlayMontage", "execute > then OnDone OnCancelled");
    let [started, ended] = ["Started", "Ended"].map(|name| it.call(name));
    it.run(open, "then", &[bind, swing]);
    it.wire(close, "OutputDelegate", bind, "Delegate");
    it.wire(close, "then", swing, "Reverse");
    it.run(swing, "Update", &[set]);
    it.wire(swing, "Angle", set, "Yaw");
    it.run(swing, "Finished", &[task, started]);
    it.run(task, "OnDone", &[ended]);
    it.run(task, "OnCancelled", &[ended]);
    it.reads(
        "
event Open():
  OnHit += &Close
  Angle := async Swing()
    on Update:
      Yaw = Angle
    on Finished:
      async PlayMontage()
        on OnDone, OnCancelled:
          Ended()
      Started()
event Close():
  Swing.Reverse()",
    );
}

#[test]
fn pure_nodes_are_inlined_through_reroutes_and_split_pins() {
    let mut it = Sketch::default();
    let start = it.event("Go", "Hit:HitResult Hit.Time:float");
    let sum = it.add(Role::Operator("+"), "", "A:float B:float=1 > ReturnValue:float");
    let product = it.add(Role::Operator("*"), "", "A:float B:float=2 > ReturnValue:float");
    let reroute = it.add(Role::Reroute, "", "In:float > Out:float");
    let far =
        it.add(Role::Call, "GetDistanceToNearestEnemy", "Team:int=12345678 > ReturnValue:float");
    let go =
        it.add(Role::Call, "Move", "execute To:Vector To.X:float To.Y:float To.Z:float > then");
    it.run(start, "then", &[go]);
    it.wire(start, "Hit.Time", sum, "A");
    it.wire(sum, "ReturnValue", product, "A");
    it.wire(product, "ReturnValue", go, "To.X");
    it.wire(far, "ReturnValue", reroute, "In");
    it.wire(reroute, "Out", go, "To.Y");
    it.wire(reroute, "Out", go, "To.Z");
    it.reads(
        "
event Go(Hit: HitResult):
  let DistanceToNearestEnemy = GetDistanceToNearestEnemy(12345678)
  Move(Vector{X: (Hit.Time + 1) * 2, Y: DistanceToNearestEnemy, Z: DistanceToNearestEnemy})",
    );
}

#[test]
fn comments_disabled_and_unreachable_nodes_show_with_ids() {
    let mut it = Sketch::default();
    let (start, ghost) = (it.event("Go", ""), it.event("Tick", ""));
    let [muted, lost, after] = ["Muted", "Lost", "After"].map(|name| it.call(name));
    let boxed = it.add(Role::Comment { size: [100, 100] }, "", "");
    it.run(start, "then", &[muted]);
    it.run(lost, "then", &[after]);
    let nodes = &mut it.0.nodes;
    (nodes[ghost].disabled, nodes[muted].disabled) = (true, true);
    (nodes[boxed].position, nodes[muted].position) = ([200, 0], [250, 50]);
    (nodes[boxed].comment, nodes[muted].comment) = ("Box\r\nof two".into(), "Bubble".into());
    let expected = "# 
event Go(): @0
  // Box
  // of two
  // Bubble
  disabled Muted() @2
// disabled: Tick@1
// unreachable: Lost@3, +1 more
";
    assert_eq!(it.code(Ids::Statements), expected);
}

#[test]
fn a_state_machine_holds_its_rules() {
    let (mut it, mut rule) = (Sketch::default(), Sketch::default());
    let entry = it.add(Role::State("entry"), "", "> Out");
    let [idle, run] = ["Idle", "Run"].map(|name| it.add(Role::State("state"), name, "In > Out"));
    let transition = it.add(Role::Transition, "", "In > Out");
    it.wire(entry, "Out", idle, "In");
    it.wire(idle, "Out", transition, "In");
    it.wire(transition, "Out", run, "In");
    it.0.nodes[transition].subgraph = Some("rule".into());
    it.0.nodes[transition].settings = vec![("CrossfadeDuration".into(), "0.5".into())];
    let result = rule.add(Role::Output, "output", "bCanEnter:bool");
    let moving = rule.add(Role::Get, "bMoving", "> Value:bool");
    rule.wire(moving, "Value", result, "bCanEnter");
    (it.0.name, it.0.kind, rule.0.path) = ("Gait".into(), GraphKind::Subgraph, "rule".into());
    let code = Vec::from_iter(write_all(&[it.0, rule.0], Ids::None).map(|(_, code)| code));
    let expected = "# Gait
entry
  -> Idle
state Idle
  -> Run when bMoving {CrossfadeDuration: 0.5}
state Run
";
    assert_eq!(code, [expected]);
}

#[test]
fn long_chains_neither_overflow_nor_multiply() {
    const LENGTH: usize = 5000;
    let mut it = Sketch::default();
    let (mut nested, mut merging) = (it.event("Nested", ""), it.event("Diamonds", ""));
    let doubling = it.event("Doubling", "Out:int");
    let (mut value, end) = (doubling, it.call("End"));
    for _ in 0..LENGTH {
        let (deeper, fork) = (it.branch("bDeeper"), it.branch("bFork"));
        let [side, join] = ["Side", "Join"].map(|name| it.call(name));
        it.run(nested, "then", &[deeper]);
        it.run(deeper, "else", &[end]);
        it.run(merging, "then", &[fork, side, join]);
        it.run(fork, "else", &[join]);
        let reroute = it.add(Role::Reroute, "", "In:int > Out:int");
        let twice = it.add(Role::Operator("+"), "", "A:int B:int > Out:int");
        it.wire(value, "Out", reroute, "In");
        it.wire(reroute, "Out", twice, "A");
        it.wire(reroute, "Out", twice, "B");
        (nested, merging, value) = (deeper, join, twice);
    }
    let print = it.add(Role::Call, "Print", "execute Value:int > then");
    it.run(doubling, "then", &[print]);
    it.wire(value, "Out", print, "Value");
    let code = it.code(Ids::None);
    for once_each in ["bDeeper", "Side()", "Join()"] {
        assert_eq!(code.matches(once_each).count(), LENGTH, "{once_each}");
    }
    assert!(code.len() < LENGTH * 250, "{}", code.len());
}

/// Whatever the wiring, each node that can run is written once, and each jump has its label.
#[test]
fn tangled_graphs_lose_no_node() {
    let mut seed = 1_usize;
    let mut below = |limit: usize| {
        seed = (seed * 1103 + 12345) % 1_000_003;
        seed % limit
    };
    for _ in 0..500 {
        let mut it = Sketch::default();
        let roles = [Role::Branch, Role::Sequence, Role::Call, Role::Switch, Role::Async];
        for _ in 0..12 {
            it.add(roles[below(roles.len())].clone(), "Node", "execute Selection:int > then else");
        }
        let events = [it.event("A", ""), it.event("B", "")];
        let mut next = vec![Vec::new(); it.0.nodes.len()];
        let outputs = (0..12).flat_map(|node| [(node, "then"), (node, "else")]);
        for (node, output) in outputs.chain(events.map(|event| (event, "then"))) {
            if let to @ ..12 = below(16) {
                it.wire(node, output, to, "execute");
                next[node].push(to);
            }
        }
        let (mut reached, mut done) = (events.to_vec(), 0);
        while let Some(&node) = reached.get(done) {
            done += 1;
            for to in &next[node] {
                reached.extend((!reached.contains(to)).then_some(*to));
            }
        }
        let code = it.code(Ids::Statements);
        for node in reached {
            assert_eq!(code.matches(&format!(" @{node}\n")).count(), 1, "{node} in\n{code}");
        }
        for label in code.lines().filter_map(|line| line.trim().strip_prefix("goto ")) {
            assert_eq!(code.matches(&format!("label {label}:")).count(), 1, "{label} in\n{code}");
        }
    }
}

#[test]
fn nodes_that_share_a_guid_get_ids_of_their_own() {
    let mut nodes = ["A", "B", "C"].map(|name| Node { name: name.into(), ..Node::default() });
    assign_ids(&mut nodes, &["1", "1", "2"].map(String::from));
    let [a, b, c] = nodes.map(|node| node.id);
    assert_eq!((a.len(), b.len(), c.len()), (8, 8, 4));
    assert_ne!(a, b);
}
