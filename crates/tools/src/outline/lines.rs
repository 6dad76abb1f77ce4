//! Outlines as lines of text.

use std::fmt::{self, Write};
use std::hash::Hash;

use gantry_engine::Blob;
use xxhash_rust::xxh3::Xxh3;

use super::{Outline, Section};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Same,
    Added,
    Removed,
    Changed,
    /// Something that cannot be compared.
    Warning,
}

/// It displays indented and without its sign, and with no character that a terminal would obey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub sign: Sign,
    depth: usize,
    pub(super) text: String,
}

impl Line {
    pub fn new(sign: Sign, depth: usize, text: impl Into<String>) -> Self {
        Self { sign, depth, text: text.into() }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&"  ".repeat(self.depth))?;
        self.text.chars().try_for_each(|character| {
            let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            match character.is_control() || reorders {
                true => write!(out, "{}", character.escape_default()),
                false => out.write_char(character),
            }
        })
    }
}

impl Outline {
    /// All of it, with digests for what it cannot show, so that a line diff misses nothing.
    pub fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        self.sections.iter().for_each(|section| section.write(Sign::Same, 0, &mut lines));
        lines
    }
}

impl Section {
    pub(super) fn write(&self, sign: Sign, depth: usize, lines: &mut Vec<Line>) {
        lines.push(Line::new(sign, depth, &self.title));
        let mut add = |text: String| lines.push(Line::new(sign, depth + 1, text));
        for (name, item) in &self.values {
            item.flatten(name, &mut |path, value| add(format!("{path} = {value}")));
        }
        self.code.iter().cloned().for_each(&mut add);
        if sign == Sign::Same && !self.nodes.is_empty() {
            let mut state = Xxh3::new();
            self.nodes.hash(&mut state);
            add(format!("(nodes #{:08x})", state.digest() as u32));
        }
        if let Some(Blob { size, digest }) = self.undecoded {
            add(format!("({size} bytes not decoded #{:08x})", digest as u32));
        }
        self.children.iter().for_each(|child| child.write(sign, depth + 1, lines));
    }
}
