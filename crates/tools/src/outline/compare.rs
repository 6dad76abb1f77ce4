//! How two outlines differ.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::time::{Duration, Instant};

use gantry_engine::ObjectPath;
use similar::{
    Algorithm, ChangeTag, DiffOp, DiffTag, capture_diff_slices_deadline, group_diff_ops,
};

use super::item::{Entries, Item};
use super::{Line, Outline, Section, Sign};
use crate::graphs::spelling::is_zero;

const DEFAULT: &str = "(default)";
const CONTEXT_LINES: usize = 2;
const MAX_UNDECODED_NAMED: usize = 5;
/// After this long on one list, its diff is still right but no longer the shortest.
const PATIENCE: Duration = Duration::from_secs(2);

impl Outline {
    /// Empty if nothing differs but noise.
    pub fn changes_to(&self, new: &Self) -> Vec<Line> {
        let mut report = Report::default();
        report.sections(&self.sections, &new.sections, 0, "");
        let Report { mut lines, undecoded } = report;
        for (index, what) in undecoded.iter().enumerate().take(MAX_UNDECODED_NAMED + 1) {
            let text = match index {
                MAX_UNDECODED_NAMED => format!("and in {} more", undecoded.len() - index),
                _ => format!("data that is not decoded differs in {what}"),
            };
            lines.push(Line::new(Sign::Warning, 0, text));
        }
        lines
    }
}

#[derive(Default)]
struct Report {
    lines: Vec<Line>,
    undecoded: Vec<String>,
}

impl Report {
    fn sections(&mut self, old: &[Section], new: &[Section], depth: usize, within: &str) {
        let pairs = pair(old, new, |section| &section.key);
        for pair in &pairs {
            match *pair {
                (Some(old), Some(new)) if old != new => self.section(old, new, depth, within),
                (Some(old), None) => old.write(Sign::Removed, depth, &mut self.lines),
                (None, Some(new)) => new.write(Sign::Added, depth, &mut self.lines),
                _ => {}
            }
        }
        let kept = Vec::from_iter(pairs.iter().filter_map(|(old, new)| old.and(*new)));
        let now = Vec::from_iter(kept.iter().map(|section| &section.key));
        let is_kept = HashSet::<&String>::from_iter(now.iter().copied());
        let before = Vec::from_iter(old.iter().map(|it| &it.key).filter(|it| is_kept.contains(it)));
        for op in diff(&before, &now).iter().filter(|op| op.tag() != DiffTag::Equal) {
            for index in op.new_range() {
                let place = index
                    .checked_sub(1)
                    .map_or("first".to_owned(), |before| format!("after {}", kept[before].title));
                let text = format!("{} now comes {place}", kept[index].title);
                self.lines.push(Line::new(Sign::Changed, depth, text));
            }
        }
    }

    fn section(&mut self, old: &Section, new: &Section, depth: usize, within: &str) {
        let mut title = match old.title == new.title {
            true => new.title.clone(),
            false => format!("{} -> {}", old.title, new.title),
        };
        title += if old.place == new.place { "" } else { ", moved" };
        let start = self.lines.len();
        self.lines.push(Line::new(Sign::Changed, depth, title));
        let changes = value_changes(&old.values, &new.values);
        self.lines.extend(changes.iter().map(|change| change.line(depth + 1)));
        let code = code_changes(&old.code, &new.code, depth + 1);
        if code.is_empty() {
            self.sections(&old.nodes, &new.nodes, depth + 1, within);
        } else {
            let unexplained = unexplained_changes(old, new, &code, depth + 1);
            self.lines.extend(code.into_iter().chain(unexplained));
        }
        if old.undecoded != new.undecoded {
            let [before, now] = [old, new].map(|it| it.undecoded.map_or(0, |blob| blob.size));
            let size = if before == now { String::new() } else { format!("{before} -> ") };
            self.undecoded.push(format!("{within}{}: {size}{now} bytes", new.title));
        }
        let within = format!("{within}{} > ", new.title);
        self.sections(&old.children, &new.children, depth + 1, &within);
        if self.lines.len() == start + 1 && old.title == new.title && old.place == new.place {
            self.lines.pop();
        }
    }
}

/// What was set in a graph's nodes that the changed lines of its code do not mention.
fn unexplained_changes(old: &Section, new: &Section, code: &[Line], depth: usize) -> Vec<Line> {
    let [removed, added] = [Sign::Removed, Sign::Added].map(|sign| {
        String::from_iter(code.iter().filter(|it| it.sign == sign).map(|it| it.text.as_str()))
    });
    // Code leaves out defaults, and names an asset without its path.
    let mentions = |code: &str, value: &Option<String>| {
        let Some(value) = value.as_deref().filter(|it| *it != DEFAULT && !is_zero(it)) else {
            return true;
        };
        let name = if value.starts_with('/') { ObjectPath::leaf_of(value) } else { value };
        code.contains(name.trim_matches('"').trim_end_matches("_C"))
    };
    let (mut lines, mut pending) =
        (Vec::new(), VecDeque::from(pair(&old.nodes, &new.nodes, |it| &it.key)));
    while let Some((old, new)) = pending.pop_front() {
        // The editor gives a new node the name of one that was deleted.
        let Some((old, new)) = old.zip(new).filter(|(old, new)| old.title == new.title) else {
            continue;
        };
        pending.extend(pair(&old.children, &new.children, |it| &it.key));
        let mut changes = value_changes(&old.values, &new.values);
        changes.retain(|it| {
            !(it.is_always_in_code() || mentions(&removed, &it.old) && mentions(&added, &it.new))
        });
        lines.extend((!changes.is_empty()).then(|| Line::new(Sign::Changed, depth, &new.title)));
        lines.extend(changes.iter().map(|change| change.line(depth + 1)));
    }
    lines
}

/// Hunks, each under the heading of the event or function that it is in.
fn code_changes(old: &[String], new: &[String], depth: usize) -> Vec<Line> {
    let (mut lines, mut shown) = (Vec::new(), 0);
    for hunk in group_diff_ops(diff(old, new), CONTEXT_LINES) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
        let start = first.new_range().start;
        let is_heading = |at: &usize| !new[*at].starts_with([' ', '/']);
        let heading = (shown..=start).rev().filter(|at| *at < new.len()).find(is_heading);
        let heading = heading.filter(|at| *at < start);
        lines.extend(heading.map(|at| Line::new(Sign::Same, depth, &new[at])));
        if start > heading.map_or(shown, |at| at + 1) {
            lines.push(Line::new(Sign::Same, depth, "..."));
        }
        for change in hunk.iter().flat_map(|op| op.iter_changes(old, new)) {
            let sign = match change.tag() {
                ChangeTag::Equal => Sign::Same,
                ChangeTag::Delete => Sign::Removed,
                ChangeTag::Insert => Sign::Added,
            };
            lines.push(Line::new(sign, depth, change.value()));
        }
        shown = last.new_range().end;
    }
    lines
}

/// A side is None where an element or a key does not exist.
struct Change {
    path: String,
    old: Option<String>,
    new: Option<String>,
}

impl Change {
    fn line(&self, depth: usize) -> Line {
        let path = &self.path;
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => {
                Line::new(Sign::Changed, depth, format!("{path}: {old} -> {new}"))
            }
            (Some(old), None) => Line::new(Sign::Removed, depth, format!("{path} = {old}")),
            (None, new) => {
                Line::new(Sign::Added, depth, format!("{path} = {}", new.as_deref().unwrap_or("")))
            }
        }
    }

    fn is_always_in_code(&self) -> bool {
        self.path.starts_with(super::members::WIRES) || self.path == "NodeComment"
    }
}

fn value_changes(old: &Entries, new: &Entries) -> Vec<Change> {
    let mut changes = Vec::new();
    for (name, old, new) in pair_entries(old, new) {
        field_changes(name, old, new, &mut changes);
    }
    changes
}

/// A field that one side lacks has its default there.
fn field_changes(path: &str, old: Option<&Item>, new: Option<&Item>, changes: &mut Vec<Change>) {
    let mut add = |path: &str, old: String, new: String| {
        changes.push(Change { path: path.to_owned(), old: Some(old), new: Some(new) });
    };
    match (old, new) {
        // An element is saved whole, so this field is one that an engine version added or dropped.
        (Some(only), None) | (None, Some(only)) if path.contains('[') && only.is_blank() => {}
        (Some(old), None) => old.flatten(path, &mut |path, old| add(path, old, DEFAULT.into())),
        (None, Some(new)) => new.flatten(path, &mut |path, new| add(path, DEFAULT.into(), new)),
        _ => element_changes(path, old, new, changes),
    }
}

fn element_changes(path: &str, old: Option<&Item>, new: Option<&Item>, changes: &mut Vec<Change>) {
    let mut add = |path: &str, old, new| changes.push(Change { path: path.to_owned(), old, new });
    match (old, new) {
        _ if old == new => {}
        (Some(old), None) => {
            old.without_zeros().flatten(path, &mut |at, it| add(at, Some(it), None))
        }
        (None, Some(new)) => {
            new.without_zeros().flatten(path, &mut |at, it| add(at, None, Some(it)))
        }
        (Some(whole @ Item::Struct(old)), Some(Item::Struct(new))) => {
            for (name, old, new) in pair_entries(old, new) {
                field_changes(&whole.path_to(path, name), old, new, changes);
            }
        }
        (Some(whole @ Item::Map(old)), Some(Item::Map(new))) => {
            for (key, old, new) in pair_entries(old, new) {
                element_changes(&whole.path_to(path, key), old, new, changes);
            }
        }
        (Some(Item::List(old)), Some(Item::List(new))) => {
            for op in diff(old, new).iter().filter(|op| op.tag() != DiffTag::Equal) {
                let (mut before, mut now) = (op.old_range(), op.new_range());
                for _ in 0..before.len().max(now.len()) {
                    let (from, to) = (before.next(), now.next());
                    let path = format!("{path}[{}]", to.or(from).unwrap_or_default());
                    element_changes(&path, from.map(|at| &old[at]), to.map(|at| &new[at]), changes);
                }
            }
        }
        _ => add(path, old.map(Item::inline), new.map(Item::inline)),
    }
}

fn diff<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    capture_diff_slices_deadline(Algorithm::Patience, old, new, Some(Instant::now() + PATIENCE))
}

type Pair<'a, T> = (Option<&'a T>, Option<&'a T>);

/// What was removed, then the rest in its new order. Namesakes pair in turn.
fn pair<'a, T>(old: &'a [T], new: &'a [T], key: fn(&T) -> &String) -> Vec<Pair<'a, T>> {
    let mut unpaired = HashMap::<&String, Vec<usize>>::new();
    for (index, item) in old.iter().enumerate().rev() {
        unpaired.entry(key(item)).or_default().push(index);
    }
    let mut partner = |item| unpaired.get_mut(key(item))?.pop().map(|index| &old[index]);
    let kept = Vec::from_iter(new.iter().map(|item| (partner(item), Some(item))));
    let mut removed = Vec::from_iter(unpaired.into_values().flatten());
    removed.sort_unstable();
    removed.into_iter().map(|index| (Some(&old[index]), None)).chain(kept).collect()
}

fn pair_entries<'a>(
    old: &'a Entries,
    new: &'a Entries,
) -> impl Iterator<Item = (&'a str, Option<&'a Item>, Option<&'a Item>)> {
    pair(old, new, |entry| &entry.0).into_iter().filter_map(|(old, new)| {
        Some((old.or(new)?.0.as_str(), old.map(|it| &it.1), new.map(|it| &it.1)))
    })
}
