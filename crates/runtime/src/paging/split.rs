//! Cuts compact JSON into pieces that are each valid JSON of the same shape.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::value::RawValue;

use super::{Members, parse, to_text};

/// However deep or long the keys, a piece holds this much, so that cutting ends.
const MIN_BUDGET: usize = 64;
/// An object with more members than this is a table, whose small members are not a heading.
const MAX_HEADING_MEMBERS: usize = 40;
const MAX_PATH_CHARS: usize = 80;

pub(super) struct Piece {
    pub(super) json: String,
    pub(super) window: Option<Window>,
}

/// Which part of which list, object or string a piece holds.
#[derive(Serialize)]
pub(super) struct Window {
    of: String,
    offset: usize,
    count: usize,
    total: usize,
}

pub(super) fn split(json: &str, budget: usize) -> Vec<Piece> {
    split_at(json, budget, "")
}

fn split_at(json: &str, budget: usize, path: &str) -> Vec<Piece> {
    let budget = budget.max(MIN_BUDGET);
    match json.as_bytes()[0] {
        b'[' if json.len() > budget => {
            let items: Vec<&RawValue> = parse(json);
            let parts = items.iter().map(|item| Part { key: String::new(), json: item.get() });
            Container { open: "[".to_owned(), close: ']', path, budget }
                .pack(&Vec::from_iter(parts))
        }
        b'{' if json.len() > budget => split_object(&parse(json), budget, path),
        b'"' if json.len() > budget => split_string(&parse::<String>(json), budget, path),
        _ => vec![Piece { json: json.to_owned(), window: None }],
    }
}

/// The smallest members are a heading that every piece repeats.
fn split_object(members: &Members<'_>, budget: usize, path: &str) -> Vec<Piece> {
    let parts =
        members.iter().map(|(key, value)| Part { key: to_text(key) + ":", json: value.get() });
    let parts = Vec::from_iter(parts);
    let mut by_size = Vec::from_iter(0..parts.len());
    by_size.sort_by_key(|index| parts[*index].len());
    let mut room = if parts.len() <= MAX_HEADING_MEMBERS { budget / 4 } else { 0 };
    let fits =
        |index: &usize| room.checked_sub(parts[*index].len()).map(|left| room = left).is_some();
    let heading: HashSet<usize> = by_size.into_iter().take_while(fits).collect();

    let (mut open, mut rest) = ("{".to_owned(), Vec::new());
    for (index, part) in parts.into_iter().enumerate() {
        match heading.contains(&index) {
            true => open.extend([&part.key, part.json, ","]),
            false => rest.push(part),
        }
    }
    Container { open, close: '}', path, budget }.pack(&rest)
}

/// An element, or a member with its quoted key and colon.
struct Part<'a> {
    key: String,
    json: &'a str,
}

impl Part<'_> {
    /// With its comma.
    fn len(&self) -> usize {
        self.key.len() + self.json.len() + 1
    }
}

struct Container<'a> {
    open: String,
    close: char,
    path: &'a str,
    budget: usize,
}

impl Container<'_> {
    /// As many whole parts to a piece as fit. A part that fits in none is itself split.
    fn pack(&self, parts: &[Part<'_>]) -> Vec<Piece> {
        let room = self.budget.saturating_sub(self.open.len());
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while let Some(first) = parts.get(offset) {
            let mut used = 0;
            let fits = |part: &&Part<'_>| {
                used += part.len();
                used <= room
            };
            let count = parts[offset..].iter().take_while(fits).count();
            if count == 0 {
                let inner = split_at(
                    first.json,
                    room.saturating_sub(first.key.len() + 1),
                    &self.path_to(first, offset),
                );
                pieces.extend(inner.into_iter().map(|Piece { json, window }| Piece {
                    json: self.wrap(&[Part { key: first.key.clone(), json: &json }]),
                    window,
                }));
            } else {
                let window = window(self.path, offset, count, parts.len());
                pieces.push(Piece { json: self.wrap(&parts[offset..][..count]), window });
            }
            offset += count.max(1);
        }
        pieces
    }

    fn wrap(&self, parts: &[Part<'_>]) -> String {
        let mut json = self.open.clone();
        json.extend(parts.iter().flat_map(|part| [&part.key, part.json, ","]));
        json.pop();
        json.push(self.close);
        json
    }

    fn path_to(&self, part: &Part<'_>, index: usize) -> String {
        match part.key.trim_end_matches(':').trim_matches('"') {
            _ if part.key.is_empty() => format!("{}[{index}]", self.path),
            key if self.path.is_empty() => key.to_owned(),
            key => format!("{}.{key}", self.path),
        }
    }
}

/// Cuts after a line where one ends late enough in the piece.
fn split_string(text: &str, budget: usize, path: &str) -> Vec<Piece> {
    let escaped_len = |c: char| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => 2,
        ..' ' => 6,
        _ => c.len_utf8(),
    };
    let (mut pieces, mut rest, mut offset) = (Vec::new(), text, 0);
    let total = text.chars().count();
    while !rest.is_empty() {
        let mut used = 2;
        let overflows = |(_, c): &(usize, char)| {
            used += escaped_len(*c);
            used > budget
        };
        let end = rest.char_indices().find(overflows).map_or(rest.len(), |(end, _)| {
            rest[..end].rfind('\n').filter(|line| *line > end / 2).map_or(end, |line| line + 1)
        });
        let count = rest[..end].chars().count();
        pieces.push(Piece {
            json: to_text(&&rest[..end]),
            window: window(path, offset, count, total),
        });
        (rest, offset) = (&rest[end..], offset + count);
    }
    pieces
}

/// None for the reply's own members, which are not a sequence.
fn window(path: &str, offset: usize, count: usize, total: usize) -> Option<Window> {
    let of = path.chars().take(MAX_PATH_CHARS).collect();
    (!path.is_empty()).then_some(Window { of, offset, count, total })
}
