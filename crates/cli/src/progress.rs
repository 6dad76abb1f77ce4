//! The bar that shows a large project being indexed.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use gantry_headless::Headless;
use indicatif::{ProgressBar, ProgressStyle};

/// A quicker index shows nothing.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// Draws on standard error, and only if that is a terminal.
pub(crate) fn show_indexing(host: &Headless) {
    let (start, bar) = (OnceLock::new(), OnceLock::<ProgressBar>::new());
    host.index().on_progress(move |read, found| {
        if read == found {
            bar.get().inspect(|bar| bar.finish_and_clear());
        } else if start.get_or_init(Instant::now).elapsed() > NOTICEABLE {
            bar.get_or_init(new_bar).update(|state| {
                state.set_len(found as u64);
                state.set_pos(read as u64);
            });
        }
    });
}

fn new_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("Indexing {wide_bar} {human_pos}/{human_len} packages");
    ProgressBar::no_length().with_style(style.expect("the template is valid"))
}
