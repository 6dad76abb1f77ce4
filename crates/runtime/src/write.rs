//! The one write path.
//!
//! A write tool returns a [`Plan`]: it has resolved and checked everything, and changed nothing. A
//! dry run stops there. Otherwise the plan is applied in one transaction, which is rolled back if
//! any part fails, and the reply lists what was read back.

mod change;
mod initial;
mod property;

pub use change::{Action, Change};
pub use initial::InitialProperties;
pub use property::set_property;

use gantry_engine::{Editor, Result, Transaction};
use schemars::JsonSchema;
use serde::Serialize;

use crate::tool::Finish;
use crate::{Policy, Reply};

/// A checked edit that will give a `T`. Plans compose, so several can share a transaction.
#[must_use]
pub struct Plan<T> {
    expected: Vec<Change>,
    apply: Box<Apply<T>>,
}

type Apply<T> = dyn FnOnce(&mut Edit<'_>) -> Result<T>;

impl<T: 'static> Plan<T> {
    /// `apply` makes the `expected` change, and records what it reads back.
    pub fn new(expected: Change, apply: impl FnOnce(&mut Edit<'_>) -> Result<T> + 'static) -> Self {
        Self { expected: vec![expected], apply: Box::new(apply) }
    }

    /// Adds changes that are to be made to something that does not exist yet.
    pub fn expecting(mut self, changes: impl IntoIterator<Item = Change>) -> Self {
        self.expected.extend(changes);
        self
    }

    /// Goes on after this plan is applied, in the same transaction.
    pub fn then<U>(self, next: impl FnOnce(&mut Edit<'_>, T) -> Result<U> + 'static) -> Plan<U> {
        let apply = |edit: &mut Edit<'_>| (self.apply)(edit).and_then(|done| next(edit, done));
        Plan { expected: self.expected, apply: Box::new(apply) }
    }

    pub fn map<U>(self, map: impl FnOnce(T) -> U + 'static) -> Plan<U> {
        self.then(|_, done| Ok(map(done)))
    }
}

/// An open transaction, and what it has changed.
pub struct Edit<'a> {
    pub editor: &'a Editor,
    pub transaction: &'a Transaction,
    changes: Vec<Change>,
}

impl Edit<'_> {
    /// Notes a change, as read back from the engine.
    pub fn record(&mut self, change: Change) {
        self.changes.push(change);
    }

    pub fn apply<T>(&mut self, plan: Plan<T>) -> Result<T> {
        (plan.apply)(self)
    }
}

/// The reply to a write.
#[derive(Serialize, JsonSchema)]
pub struct Applied<T> {
    #[serde(flatten)]
    result: T,
    changes: Vec<Change>,
    saved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<&'static str>,
}

impl Applied<()> {
    pub(crate) fn with<T>(self, result: T) -> Applied<T> {
        Applied { result, changes: self.changes, saved: self.saved, warning: self.warning }
    }
}

#[derive(Serialize)]
struct DryRun {
    dry_run: bool,
    changes: Vec<Change>,
}

/// The changes that a plan would make, if policy allows them.
pub(crate) fn preview(editor: &Editor, policy: &Policy, plan: Plan<Finish>) -> Result<Vec<Change>> {
    policy.check_changes(editor, &plan.expected).map(|()| plan.expected)
}

pub(crate) fn execute(
    editor: &Editor,
    policy: &Policy,
    tool: &str,
    plan: Plan<Finish>,
    dry_run: bool,
) -> Result<Reply> {
    if dry_run {
        return Ok(Reply::new(DryRun { dry_run, changes: preview(editor, policy, plan)? }));
    }
    policy.check_changes(editor, &plan.expected)?;
    let subject = plan.expected.first().map(Change::subject).unwrap_or_default();
    let (finish, changes) =
        editor.transact(&format!("Gantry: {tool} {subject}"), |transaction| {
            let mut edit = Edit { editor, transaction, changes: Vec::new() };
            let finish = edit.apply(plan)?;
            // A plan cannot foresee everything that it will touch in an object that it makes.
            policy.check_changes(editor, &edit.changes)?;
            Ok((finish, edit.changes))
        })?;
    let adjusted = changes.iter().any(|change| change.requested.is_some());
    let warning = adjusted.then_some(
        "The engine kept something other than what was asked: see `requested` in `changes`.",
    );
    Ok(finish(Applied { result: (), changes, saved: false, warning }))
}
