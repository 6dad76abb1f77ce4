//! Narrows a reply to the fields that were asked for.

use gantry_engine::{Error, Result, suggest};
use indexmap::{IndexMap, IndexSet};
use serde_json::value::{RawValue, to_raw_value};

use super::{Members, parse, to_text};

/// A field names a member of the reply, or a key of the objects in one of its members. Plain
/// members, such as counts, always stay.
pub(super) fn select(reply: &str, fields: &[String]) -> Result<String> {
    let mut selection = Selection { fields, seen: IndexSet::new(), saw_empty: false };
    let mut kept: IndexMap<String, Box<RawValue>> = IndexMap::new();
    for (key, value) in parse::<Members<'_>>(reply) {
        selection.seen.insert(key.clone());
        let narrowed = selection.narrow(value);
        let is_plain = !value.get().starts_with(['[', '{']);
        let whole = (is_plain || fields.contains(&key)).then(|| value.to_owned());
        kept.extend(narrowed.or(whole).map(|value| (key, value)));
    }
    match fields.iter().find(|field| !selection.seen.contains(*field)) {
        // An empty list does not show what its items would have held.
        Some(unknown) if !selection.saw_empty => {
            Err(Error::new("unknown_field", format!("the reply has no `{unknown}`"))
                .hint(suggest(unknown, &selection.seen)))
        }
        _ => Ok(to_text(&kept)),
    }
}

struct Selection<'a> {
    fields: &'a [String],
    seen: IndexSet<String>,
    saw_empty: bool,
}

impl Selection<'_> {
    /// None if nothing in `value` is wanted.
    fn narrow(&mut self, value: &RawValue) -> Option<Box<RawValue>> {
        match value.get() {
            "[]" => {
                self.saw_empty = true;
                Some(value.to_owned())
            }
            list if list.starts_with("[{") => {
                let items: Vec<Members<'_>> = serde_json::from_str(list).ok()?;
                let items: Vec<_> =
                    items.into_iter().map(|item| self.narrow_object(item)).collect();
                to_raw_value(&items).ok().filter(|_| items.iter().any(|item| !item.is_empty()))
            }
            object if object.starts_with('{') => {
                let members = self.narrow_object(parse(object));
                to_raw_value(&members).ok().filter(|_| !members.is_empty())
            }
            _ => None,
        }
    }

    fn narrow_object<'a>(&mut self, mut members: Members<'a>) -> Members<'a> {
        members.retain(|key, _| {
            if !self.seen.contains(key) {
                self.seen.insert(key.clone());
            }
            self.fields.contains(key)
        });
        members
    }
}
