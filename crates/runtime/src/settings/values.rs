//! The kinds of value that a setting takes. An error says what was wanted.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use gantry_engine::ini::{Action, Line};

use crate::Pattern;

pub(super) fn set<T>(setting: &mut T, value: Result<T, String>) -> Result<(), String> {
    value.map(|value| *setting = value)
}

/// The value, less any comment after it.
pub(super) fn text(line: &Line) -> &str {
    let value = line.value.as_deref().unwrap_or_default();
    let starts_comment = |(at, _): &(usize, &str)| {
        [";", "#", "//"].iter().any(|mark| value[at + 1..].starts_with(mark))
    };
    value
        .match_indices([' ', '\t'])
        .find(starts_comment)
        .map_or(value, |(at, _)| &value[..at])
        .trim()
}

pub(super) fn number<T>(line: &Line, range: RangeInclusive<T>) -> Result<T, String>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    let number = text(line).parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
}

pub(super) fn seconds(line: &Line) -> Result<Duration, String> {
    number(line, 0.01..=86_400.0).map(Duration::from_secs_f64)
}

pub(super) fn milliseconds(line: &Line) -> Result<Duration, String> {
    number(line, 0.1..=1000.0).map(|ms: f64| Duration::from_secs_f64(ms / 1000.0))
}

pub(super) fn choice<T: Copy>(line: &Line, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text(line)));
    let names = || Vec::from_iter(choices.iter().map(|(name, _)| *name)).join(", ");
    chosen.map(|(_, value)| *value).ok_or_else(|| format!("one of {}", names()))
}

pub(super) fn flag(line: &Line) -> Result<bool, String> {
    let words = [
        ("True", true),
        ("False", false),
        ("Yes", true),
        ("No", false),
        ("On", true),
        ("Off", false),
        ("1", true),
        ("0", false),
    ];
    choice(line, &words).map_err(|_| "True or False".to_owned())
}

/// A repeated `Key=` adds, as `+Key=` does: dropping the earlier line could unblock something.
pub(super) fn list<T: PartialEq>(
    setting: &mut Vec<T>,
    line: &Line,
    items: Vec<T>,
) -> Result<(), String> {
    match line.action {
        Action::Clear => setting.clear(),
        _ if line.value.is_none() => return Err("`=` and a value".to_owned()),
        Action::Set | Action::Add => setting.extend(items),
        Action::Remove => setting.retain(|item| !items.contains(item)),
    }
    Ok(())
}

pub(super) fn tool_patterns(line: &Line) -> Result<Vec<Pattern>, String> {
    patterns(line, |c| c.is_ascii_alphanumeric())
        .ok_or_else(|| "tool names, with * or ? as wildcards".to_owned())
}

/// An empty list could be meant to allow everything, or nothing.
pub(super) fn allow_list(setting: &mut Vec<Pattern>, line: &Line) -> Result<(), String> {
    list(setting, line, tool_patterns(line)?)?;
    match setting.is_empty() && line.action != Action::Clear {
        true => Err("at least one tool in all; * allows every tool".to_owned()),
        false => Ok(()),
    }
}

pub(super) fn property_patterns(line: &Line) -> Result<Vec<Pattern>, String> {
    let patterns = patterns(line, |c| c.is_alphanumeric() || ".-".contains(c));
    patterns.ok_or_else(|| {
        "Property or Class.Property, with * or ? as wildcards and ? for a space".to_owned()
    })
}

/// One pattern, or several between commas. One that could match nothing is refused, since it would
/// block nothing.
fn patterns(line: &Line, allowed: fn(char) -> bool) -> Option<Vec<Pattern>> {
    let inside = text(line).trim_start_matches('(').trim_end_matches(')');
    let items =
        inside.split(',').map(|item| item.trim().trim_matches('"')).filter(|item| !item.is_empty());
    let valid =
        |item: &str| item.chars().all(|c| allowed(c) || "_*?".contains(c)) && !item.ends_with('.');
    items
        .map(|item| valid(item).then(|| Pattern { text: item.into(), line: line.number }))
        .collect()
}

/// Bare, or as the editor writes a folder: `(Path="…")`.
pub(super) fn folder(line: &Line) -> Vec<PathBuf> {
    let path = text(line);
    let path = path.strip_prefix("(Path=").and_then(|path| path.strip_suffix(')')).unwrap_or(path);
    let path = path.trim_matches('"').replace('\\', "/");
    Vec::from_iter((!path.is_empty()).then(|| path.into()))
}
