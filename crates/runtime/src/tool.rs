//! A tool: what is known of it, and how it is run.

use std::marker::PhantomData;
use std::rc::Rc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, LocalBoxFuture};
use gantry_engine::{Editor, Json, Result};
use serde_json::json;

use crate::parameter::schema_of;
use crate::reply::Success;
use crate::write::{Applied, Plan};
use crate::{Arguments, Call, Given, Output, Parameter, Reply};

pub(crate) const DRY_RUN: &str = "dry_run";

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    /// No side effect: nothing dirtied, nothing saved.
    Read,
    /// Changes project content, all or nothing.
    Write,
    /// A write that removes something.
    Destructive,
    /// Acts outside the undo history: play, compile, save, open, run.
    Control,
}

impl Access {
    pub fn is_write(self) -> bool {
        matches!(self, Self::Write | Self::Destructive)
    }
}

type Prepare = dyn Fn(&mut Given<'_>) -> Result<Body> + Send + Sync;

/// Made by [`#[tool]`](macro@crate::tool).
pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    pub access: Access,
    /// The name of the toolset that holds it.
    pub toolset: &'static str,
    pub parameters: Vec<Parameter>,
    pub runs_during_play: bool,
    /// Undo takes it back.
    pub is_undoable: bool,
    /// It runs or changes code, as opposed to assets.
    pub touches_code: bool,
    output_schema: fn() -> Json,
    prepare: Box<Prepare>,
}

impl Tool {
    pub fn new<T: Output>(
        name: &'static str,
        description: &'static str,
        access: Access,
        mut parameters: Vec<Parameter>,
        prepare: impl Fn(&mut Given<'_>) -> Result<Typed<T>> + Send + Sync + 'static,
    ) -> Self {
        if access.is_write() {
            let dry_run =
                Parameter::new::<bool>(DRY_RUN, "Check and list the changes, and make none.");
            parameters.push(dry_run.default(false));
        }
        Self {
            name,
            description,
            access,
            toolset: "",
            parameters,
            runs_during_play: !access.is_write(),
            is_undoable: access.is_write(),
            touches_code: false,
            output_schema: schema_of::<Success<T>>,
            prepare: Box::new(move |given| Ok(prepare(given)?.0)),
        }
    }

    /// Refused during play, as every write is.
    #[must_use]
    pub fn not_during_play(self) -> Self {
        Self { runs_during_play: false, ..self }
    }

    /// It runs or changes code.
    #[must_use]
    pub fn code(self) -> Self {
        Self { touches_code: true, ..self }
    }

    pub fn input_schema(&self) -> Json {
        let properties =
            self.parameters.iter().map(|parameter| (parameter.name, parameter.schema()));
        let mut schema = json!({ "type": "object", "properties": Json::from_iter(properties) });
        let required = self.parameters.iter().filter(|parameter| parameter.is_required());
        let required: Vec<&str> = required.map(|parameter| parameter.name).collect();
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        schema
    }

    pub fn output_schema(&self) -> Json {
        (self.output_schema)()
    }

    /// Parses the arguments. Also says whether the call is a dry run.
    pub(crate) fn prepare(&self, arguments: Arguments) -> Result<(Body, bool)> {
        let mut given = Given::new(&self.parameters, arguments)?;
        let body = (self.prepare)(&mut given)?;
        Ok((body, self.access.is_write() && given.take(DRY_RUN)?))
    }
}

/// A tool with its arguments bound.
pub(crate) enum Body {
    OffThread(Box<dyn FnOnce(Call) -> BoxFuture<'static, Result<Reply>> + Send>),
    GameThread(Box<OnGameThread>),
    Write(Box<Planner>),
}

type OnGameThread = dyn FnOnce(Rc<Editor>, Call) -> LocalBoxFuture<'static, Result<Reply>> + Send;
pub(crate) type Planner = dyn FnOnce(&Editor, Call) -> Result<Plan<Finish>> + Send;
/// Joins a write's own result to what the write path says of it.
pub(crate) type Finish = Box<dyn FnOnce(Applied<()>) -> Reply>;

/// A tool with its arguments bound, that will give a `T`.
pub struct Typed<T>(Body, PhantomData<fn() -> T>);

impl<T: Output> Typed<T> {
    pub fn off_thread<F>(run: impl FnOnce(Call) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let run = |call| run(call).map(|result| result.map(Reply::new)).boxed();
        Self(Body::OffThread(Box::new(run)), PhantomData)
    }

    pub fn on_game_thread<F>(run: impl FnOnce(Rc<Editor>, Call) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<T>> + 'static,
    {
        let run =
            |editor, call| run(editor, call).map(|result| result.map(Reply::new)).boxed_local();
        Self(Body::GameThread(Box::new(run)), PhantomData)
    }
}

impl<T: Output> Typed<Applied<T>> {
    pub fn write(plan: impl FnOnce(&Editor, Call) -> Result<Plan<T>> + Send + 'static) -> Self {
        let finish = |result: T| -> Finish { Box::new(|applied| Reply::new(applied.with(result))) };
        Self(
            Body::Write(Box::new(move |editor, call| Ok(plan(editor, call)?.map(finish)))),
            PhantomData,
        )
    }
}
