//! Names that every client accepts: `[a-z0-9_]`, and 40 characters.

use heck::ToSnakeCase;
use xxhash_rust::xxh3::xxh3_64;

const MAX_LEN: usize = 40;
/// Words that end a class's name and say nothing of its tools.
const SUFFIXES: [&str; 5] = ["_c", "_library", "_function", "_blueprint", "_toolset"];

pub(super) fn snake_case(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii(), "_").to_snake_case()
}

/// The toolset of a class that names none.
pub(super) fn of_class(class: &str) -> String {
    let name = snake_case(class);
    let short = |name, suffix| str::strip_suffix(name, suffix).unwrap_or(name);
    SUFFIXES.into_iter().fold(name.as_str(), short).to_owned()
}

/// A name that is too long ends in a hash of the whole, so it depends on no other tool.
pub(super) fn of_tool(toolset: &str, function: &str) -> Option<String> {
    let function = snake_case(function);
    if toolset.is_empty() || function.is_empty() {
        return None;
    }
    let name = format!("{toolset}_{function}");
    if name.len() <= MAX_LEN {
        return Some(name);
    }
    let hash = format!("_{:06x}", xxh3_64(name.as_bytes()) >> 40);
    Some(name[..MAX_LEN - hash.len()].trim_end_matches('_').to_owned() + &hash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_gives_its_name_less_the_noise() {
        assert_eq!(of_class("QuestBlueprintFunctionLibrary"), "quest");
        assert_eq!(of_class("UMGToolset"), "umg");
        assert_eq!(of_class("Library"), "library");
    }

    #[test]
    fn names_are_plain_short_and_distinct() {
        let name = |function: &str| of_tool("level_audit", function);
        assert_eq!(name("Größe Of HLODs").unwrap(), "level_audit_gr_e_of_hlo_ds");
        assert_eq!(name("計測"), None);
        let long = |end| name(&format!("FindEveryActorWithoutCollisionIn{end}")).unwrap();
        assert_eq!(long("Level").len(), MAX_LEN);
        assert_ne!(long("Level"), long("World"));
    }
}
