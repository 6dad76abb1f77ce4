//! The skills' paragraph of the server instructions.

use super::library::Summary;

/// The instructions hold 2,048 characters, and other toolsets need their part.
pub(super) const MAX_CHARS: usize = 1300;
/// The lengths to try for a description. Less than the last says nothing.
const DESCRIPTION_CHARS: [usize; 8] = [1024, 500, 300, 200, 140, 100, 70, 40];
const INTRODUCTION: &str = "Before a job that a skill covers, read the skill with skills_get. \
    skills_list describes them all in full. Skills:";

/// Shortens the descriptions, then drops them, then drops names, until the paragraph fits.
pub(super) fn write(skills: &[Summary]) -> String {
    if skills.is_empty() {
        return String::new();
    }
    let described = DESCRIPTION_CHARS.into_iter().map(|limit| {
        let line = |it: &Summary| format!("\n- {}: {}", it.name, shorten(&it.description, limit));
        String::from_iter(skills.iter().map(line))
    });
    let names = Vec::from_iter(skills.iter().map(|skill| skill.name.as_str()));
    // A name takes three characters at least, with its comma and space.
    let named = (1..=names.len().min(MAX_CHARS / 3)).rev().map(|shown| match names.len() - shown {
        0 => format!(" {}.", names.join(", ")),
        more => format!(" {} and {more} more.", names[..shown].join(", ")),
    });
    let mut paragraphs = described.chain(named).map(|list| format!("{INTRODUCTION}{list}"));
    paragraphs.find(|text| text.chars().nth(MAX_CHARS).is_none()).unwrap_or_default()
}

fn shorten(text: &str, limit: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(limit) else { return text.to_owned() };
    let word_end = text[..end].rfind(' ').filter(|space| *space > end / 2);
    format!("{}…", &text[..word_end.unwrap_or(end)])
}
