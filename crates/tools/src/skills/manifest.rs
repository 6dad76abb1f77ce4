//! SKILL.md: YAML front matter, then Markdown.

use serde::Deserialize;

const MAX_FRONT_MATTER_BYTES: usize = 16 << 10;
// The format's own limits.
const MAX_NAME_CHARS: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 1024;

#[derive(Deserialize)]
pub(super) struct Manifest {
    pub(super) name: String,
    /// On one line.
    pub(super) description: String,
    pub(super) compatibility: Option<String>,
    #[serde(skip)]
    pub(super) body: String,
}

impl Manifest {
    pub(super) fn parse(text: &str, folder_name: &str) -> Result<Self, String> {
        let (front_matter, body) = split(text)?;
        if front_matter.len() > MAX_FRONT_MATTER_BYTES {
            return Err(format!("the front matter is over {} KiB", MAX_FRONT_MATTER_BYTES >> 10));
        }
        let Self { name, description, compatibility, .. } = serde_saphyr::from_str(front_matter)
            .map_err(|error| format!("in the front matter: {}", error.without_snippet()))?;
        if !is_valid_name(&name) {
            return Err(format!(
                "the name {name:?} must be up to {MAX_NAME_CHARS} lower-case letters and digits, \
                 with single hyphens between words"
            ));
        }
        if name != folder_name.to_lowercase() {
            return Err(format!("the name `{name}` must match its folder's, `{folder_name}`"));
        }
        let description = Vec::from_iter(description.split_whitespace()).join(" ");
        if !(1..=MAX_DESCRIPTION_CHARS).contains(&description.chars().count()) {
            return Err(format!("the description must be 1 to {MAX_DESCRIPTION_CHARS} characters"));
        }
        let body = body.trim_start_matches('\n').trim_end().to_owned();
        Ok(Self { name, description, compatibility, body })
    }
}

/// The front matter keeps its opening `---`, which is YAML too, so errors name the file's own lines.
fn split(text: &str) -> Result<(&str, &str), &'static str> {
    let mut end = 0;
    let mut lines = text.split_inclusive('\n').map(|line| {
        end += line.len();
        (line.trim_end(), end - line.len()..end)
    });
    if !matches!(lines.find(|(line, _)| !line.is_empty()), Some(("---", _))) {
        return Err("it must start with a `---` line, then `name` and `description`");
    }
    let (_, closing) =
        lines.find(|(line, _)| *line == "---").ok_or("no `---` line ends the front matter")?;
    Ok((&text[..closing.start], &text[closing.end..]))
}

fn is_valid_name(name: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase())
    };
    name.chars().count() <= MAX_NAME_CHARS && name.split('-').all(is_word)
}
