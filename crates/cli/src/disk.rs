//! Answers calls from a project's files, for when its editor is closed.

use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, mpsc};

use gantry_engine::{Error, Result, code};
use gantry_headless::{Headless, Mode};
use gantry_runtime::{Arguments, Caller, Runtime};
use gantry_server::Options;

use crate::project::folder_of;

/// A read-only headless host on a thread of its own, with no ports.
pub(crate) struct Disk {
    pub(crate) runtime: Arc<Runtime>,
}

impl Disk {
    pub(crate) fn open(project: &Path) -> Result<Self> {
        Self::open_with(project, |_| {})
    }

    /// `prepare` sees the host before any call does.
    pub(crate) fn open_with(project: &Path, prepare: fn(&Headless)) -> Result<Self> {
        let (project, (opened, outcome)) = (project.to_owned(), mpsc::channel());
        std::thread::spawn(move || {
            let project_dir = Some(folder_of(&project).to_owned());
            let options =
                Options { project_dir, host_log: Some(crate::log_to_stderr), ..Options::default() };
            match Headless::open(&project, Mode::ReadOnly)
                .inspect(prepare)
                .map(|host| options.into_runtime(Rc::new(host)))
            {
                Ok((runtime, pump)) => {
                    drop(opened.send(Ok(runtime)));
                    pump.run_on_demand();
                }
                Err(error) => drop(opened.send(Err(error))),
            }
        });
        let crashed = |_| Error::new(code::INTERNAL_ERROR, "opening the project panicked");
        Ok(Self { runtime: outcome.recv().map_err(crashed)?? })
    }

    /// The result as JSON text. A result and an error both say that they come from disk.
    pub(crate) async fn call(
        &self,
        tool: &str,
        arguments: Arguments,
        caller: &Caller,
    ) -> Result<String> {
        let text =
            self.runtime.call(tool, arguments, caller).await.and_then(|reply| reply.to_text());
        text.map(|json| json.replacen('{', r#"{"from_disk":true,"#, 1)).map_err(|error| match error
            .code
        {
            code::NEEDS_EDITOR | gantry_runtime::APPROVAL_REQUIRED => {
                error.at("the editor is closed").hint("Open the project in Unreal Editor.")
            }
            _ => error.at("from disk, as the editor is closed"),
        })
    }
}
