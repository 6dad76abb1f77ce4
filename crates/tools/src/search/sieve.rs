//! Rules files out by their bytes, before anything is decoded.

use aho_corasick::AhoCorasick;

/// More would cost more passes over a file than they save.
const MAX_WORDS: usize = 3;

/// Passes every file that could show some text, in any case.
pub(super) struct Sieve(Vec<AhoCorasick>);

impl Sieve {
    pub(super) fn new(text: &str) -> Self {
        // A path is stored in parts, and a name without its number. Only ASCII's case is folded, and
        // the rest of Latin-1 has a third encoding.
        let is_break = |c: char| {
            let is_cased = c.is_lowercase() || c.is_uppercase();
            ".:/".contains(c) || !c.is_ascii() && (is_cased || c <= 'ÿ')
        };
        let words = text.split(is_break).map(|word| {
            let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
            word.strip_suffix('_').unwrap_or(word)
        });
        let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let finder = |word: &str| {
            let wide = Vec::from_iter(word.encode_utf16().flat_map(u16::to_le_bytes));
            AhoCorasick::builder().ascii_case_insensitive(true).build([word.as_bytes(), &wide]).ok()
        };
        Self(words.into_iter().take(MAX_WORDS).filter_map(finder).collect())
    }

    pub(super) fn passes(&self, bytes: &[u8]) -> bool {
        self.0.iter().all(|word| word.is_match(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_storing_a_text_passes() {
        let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        for (text, stored) in [
            ("door", b"a DOOR".to_vec()),
            ("door", wide("扉 Door")),
            ("扉", wide("扉 Door")),
            ("дверь", wide("ДВЕРЬ")),
            ("café", b"CAF\xc9".to_vec()),
            ("Door_12", b"Door\0".to_vec()),
            ("or_", b"Door\0".to_vec()),
            ("12", b"Door\0".to_vec()),
            ("/Game/Map.Map:Door_1.Hinge", b"Hinge\0Door\0/Game/Map\0".to_vec()),
        ] {
            assert!(Sieve::new(text).passes(&stored), "{text}");
        }
        assert!(!Sieve::new("Status.Stunned").passes(b"Status.Dead"));
    }
}
