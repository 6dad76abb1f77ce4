//! Unreal's ini syntax.

use std::io;
use std::path::Path;

use crate::{Name, read_text};

/// The lines of an ini file, in order. Sections and keys ignore case.
#[derive(Clone, Debug, Default)]
pub struct Ini {
    pub lines: Vec<Line>,
}

/// A line that is neither blank, a comment nor a section's heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub section: Name,
    pub action: Action,
    pub key: Name,
    /// Without its quotes. None when the line has no `=`.
    pub value: Option<String>,
}

/// What a line does to its key, by the sign before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Set,
    /// `+` or `.`
    Add,
    /// `-`
    Remove,
    /// `!`
    Clear,
}

impl Ini {
    /// A file that does not exist is an empty one.
    pub fn read(path: &Path) -> io::Result<Self> {
        match read_text(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            text => Ok(Self::parse(&text?)),
        }
    }

    pub fn parse(text: &str) -> Self {
        let mut section = Name::default();
        let mut lines = Vec::new();
        let text = text.replace("\r\n", "\n");
        for (index, line) in text.split(['\n', '\r']).map(str::trim).enumerate() {
            if line.is_empty() || line.starts_with([';', '#']) || line.starts_with("//") {
                continue;
            }
            if let Some((name, _comment)) =
                line.strip_prefix('[').and_then(|line| line.split_once(']'))
            {
                section = name.trim().into();
                continue;
            }
            let (action, line) = match line.split_at_checked(1) {
                Some(("+" | ".", rest)) => (Action::Add, rest),
                Some(("-", rest)) => (Action::Remove, rest),
                Some(("!", rest)) => (Action::Clear, rest),
                _ => (Action::Set, line),
            };
            let (key, value) = line.split_once('=').map_or((line, None), |(k, v)| (k, Some(v)));
            let (key, value) = (key.trim().into(), value.map(unquote));
            lines.push(Line { number: index + 1, section: section.clone(), action, key, value });
        }
        Self { lines }
    }

    /// The last value given to a key.
    pub fn get(&self, section: &str, key: &str) -> Option<&str> {
        let sets =
            |line: &&Line| line.section == section && line.key == key && line.action == Action::Set;
        self.lines.iter().rfind(sets)?.value.as_deref()
    }
}

fn unquote(value: &str) -> String {
    let value = value.trim();
    let quoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
    match quoted {
        Some(inside) if !inside.replace("\\\"", "").contains('"') => {
            inside.replace("\\\\", "\\").replace("\\\"", "\"")
        }
        _ => value.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_sections_signs_and_quotes() {
        let ini = Ini::parse(
            "; note\r\n[Game]\r\nName=Old\r\n NAME = \"A \\\"B\\\"\" \r\n+List=x\r\nStray",
        );
        assert_eq!(ini.get("game", "name"), Some("A \"B\""));
        assert_eq!(ini.get("Other", "Name"), None);
        assert_eq!((ini.lines[2].action, ini.lines[2].number), (Action::Add, 5));
        assert_eq!(ini.lines[3].value, None);
    }
}
