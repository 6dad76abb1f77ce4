//! The warnings and errors that the engine logs during a call. Its scripting libraries say why
//! they failed nowhere else.

use std::cell::RefCell;

/// The engine's numbers for these verbosities.
pub(crate) const ERROR: u32 = 2;
pub(crate) const WARNING: u32 = 3;

const MAX_LINES: usize = 20;

#[derive(Default)]
pub(crate) struct Complaints {
    pub lines: Vec<String>,
    pub has_error: bool,
}

thread_local! {
    static OPEN: RefCell<Vec<Complaints>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work`, and returns what this thread logged meanwhile.
pub(crate) fn during<T>(work: impl FnOnce() -> T) -> (T, Complaints) {
    let depth = OPEN.with_borrow(Vec::len);
    OPEN.with_borrow_mut(|open| open.push(Complaints::default()));
    let outcome = work();
    (outcome, OPEN.with_borrow_mut(|open| open.drain(depth..).next()).unwrap_or_default())
}

pub(crate) fn record(verbosity: u32, message: &str) {
    if verbosity > WARNING {
        return;
    }
    // A thread may log while its locals are being destroyed.
    let _ = OPEN.try_with(|open| {
        for complaints in open.borrow_mut().iter_mut() {
            complaints.has_error |= verbosity <= ERROR;
            if complaints.lines.len() < MAX_LINES {
                complaints.lines.push(message.to_owned());
            }
        }
    });
}

impl Complaints {
    pub(crate) fn explain(&self, failure: impl Into<String>) -> gantry_engine::Error {
        let mut detail = failure.into();
        if !self.lines.is_empty() {
            detail = format!("{detail}; the editor logged: {}", self.lines.join(" | "));
        }
        gantry_engine::Error::new(gantry_engine::code::ENGINE_FAILED, detail)
    }
}
