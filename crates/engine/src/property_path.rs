//! The syntax of property paths, such as `Items[2].Payload.Map["k"]`.

use std::fmt;

use crate::{Error, Json, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Segment {
    Field(String),
    /// What stood in brackets: an index, a map's key, or a field with `.` or `[` in its name.
    Key(Json),
}

#[derive(Clone, Debug, PartialEq)]
pub struct PropertyPath(Vec<Segment>);

impl PropertyPath {
    pub const MAX_SEGMENTS: usize = 64;

    pub fn parse(text: &str) -> Result<Self> {
        let invalid = |why: &str| {
            Error::new("invalid_property_path", format!("`{text}` {why}"))
                .hint("A path looks like RootComponent.RelativeLocation, Tags[2] or Map[\"key\"].")
        };
        let mut segments = Vec::new();
        let mut rest = text.trim();
        while segments.is_empty() || !rest.is_empty() {
            if segments.len() == Self::MAX_SEGMENTS {
                let detail = format!("a property path has at most {} parts", Self::MAX_SEGMENTS);
                return Err(Error::new("recursion_depth_exceeded", detail));
            }
            let segment;
            (segment, rest) = match rest.strip_prefix('[') {
                Some(inside) => key(inside).ok_or_else(|| invalid("has an empty or open `[`"))?,
                None if segments.is_empty() => {
                    field(rest).ok_or_else(|| invalid("lacks a name"))?
                }
                None => (rest.strip_prefix('.').and_then(field))
                    .ok_or_else(|| invalid("has a misplaced `.` or `]`"))?,
            };
            segments.push(segment);
        }
        Ok(Self(segments))
    }

    /// Never empty.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The first `len` segments.
    pub(crate) fn prefix(&self, len: usize) -> Self {
        Self(self.0[..len].to_vec())
    }
}

fn field(text: &str) -> Option<(Segment, &str)> {
    let (name, rest) = text.split_at(text.find(['.', '[', ']']).unwrap_or(text.len()));
    (!name.trim().is_empty()).then(|| (Segment::Field(name.trim().to_owned()), rest))
}

/// Reads up to the closing bracket: JSON, or else bare text.
fn key(text: &str) -> Option<(Segment, &str)> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Json>();
    if let Some(Ok(json)) = stream.next()
        && let Some(rest) = text[stream.byte_offset()..].trim_start().strip_prefix(']')
    {
        return Some((Segment::Key(json), rest));
    }
    let (bare, rest) = text.split_once(']')?;
    let bare = bare.trim().trim_matches('\'');
    (!bare.is_empty()).then(|| (Segment::Key(bare.into()), rest))
}

impl fmt::Display for PropertyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, segment)| match segment {
            Segment::Field(name) if index == 0 => write!(f, "{name}"),
            Segment::Field(name) => write!(f, ".{name}"),
            Segment::Key(key) => write!(f, "[{key}]"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn parses_to_a_canonical_form() {
        for (text, canonical) in [
            ("Tags[ 2 ]", "Tags[2]"),
            ("Items[2].Payload.Map[\"k]\"]", "Items[2].Payload.Map[\"k]\"]"),
            ("My Variable.Map['k'][bare word]", "My Variable.Map[\"k\"][\"bare word\"]"),
            ("Cells[{\"x\": 1}].名前", "Cells[{\"x\":1}].名前"),
        ] {
            assert_eq!(PropertyPath::parse(text).unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn refuses_broken_and_endless_paths() {
        for text in ["", ".A", "A.", "A..B", "A[", "A[]", "A]", "A[0]B"] {
            assert_eq!(PropertyPath::parse(text).unwrap_err().code, "invalid_property_path");
        }
        let endless = "A.".repeat(100) + "A";
        assert_eq!(PropertyPath::parse(&endless).unwrap_err().code, "recursion_depth_exceeded");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_parses_prints_back(text in r#"[ab1é .\[\]"'{}:]{0,12}"#) {
            if let Ok(path) = PropertyPath::parse(&text) {
                prop_assert_eq!(PropertyPath::parse(&path.to_string()).unwrap(), path);
            }
        }
    }
}
