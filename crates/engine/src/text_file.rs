//! Text files as editors save them.

use std::path::Path;

/// Reads UTF-8, or whatever a byte-order mark says the file is.
pub fn read_text(path: &Path) -> std::io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&std::fs::read(path)?).0.into_owned())
}
