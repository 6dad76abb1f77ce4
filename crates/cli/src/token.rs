//! `gantry token`.

use std::io::Write;

use anyhow::Result;
use gantry_rpc::Home;

use crate::project::{ProjectOption, folder_of};

/// Prints the token that lets another user of this machine into the project's editor
#[derive(clap::Args)]
pub(crate) struct Token {
    #[command(flatten)]
    project: ProjectOption,
}

impl Token {
    pub(crate) fn run(self) -> Result<()> {
        let token =
            Home::of_user()?.project_token(self.project.find()?.as_deref().map(folder_of))?;
        Ok(writeln!(std::io::stdout(), "{token}")?)
    }
}
