//! Answers a wrong name with the right ones.

/// More names than this are no help in a message.
const MAX_LISTED: usize = 30;
const MIN_SIMILARITY: f64 = 0.8;
/// Comparing costs the product of the lengths, and no real name is this long.
const MAX_COMPARED_LEN: usize = 128;

/// A sentence that offers the candidate nearest to `wrong` or, if none is near, lists them.
pub fn suggest<S: AsRef<str>>(wrong: &str, candidates: impl IntoIterator<Item = S>) -> String {
    let candidates: Vec<S> = candidates.into_iter().collect();
    let wrong = wrong.chars().take(MAX_COMPARED_LEN).collect::<String>().to_lowercase();
    let nearest = candidates
        .iter()
        .map(|name| (strsim::jaro_winkler(&wrong, &name.as_ref().to_lowercase()), name.as_ref()))
        .filter(|(similarity, _)| *similarity >= MIN_SIMILARITY)
        .reduce(|best, next| if next.0 > best.0 { next } else { best });
    if let Some((_, name)) = nearest {
        return format!("Did you mean `{name}`?");
    }
    let listed: Vec<&str> = candidates.iter().take(MAX_LISTED).map(AsRef::as_ref).collect();
    match (listed.len(), candidates.len() - listed.len()) {
        (0, _) => "There are none to choose from.".to_owned(),
        (_, 0) => format!("Valid names: {}.", listed.join(", ")),
        (_, more) => format!("Valid names: {} and {more} more.", listed.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offers_the_nearest_or_lists_all() {
        assert_eq!(suggest("LOCATON", ["label", "location"]), "Did you mean `location`?");
        assert_eq!(suggest("zzz", ["label", "location"]), "Valid names: label, location.");
        assert!(suggest("zzz", (0..40).map(|n| n.to_string())).ends_with("29 and 10 more."));
    }
}
