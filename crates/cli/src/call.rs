//! `gantry call`: one call from a shell.

use std::io::Write;
use std::net::Ipv4Addr;

use anyhow::{Context, Result, bail};
use gantry_engine::Json;
use gantry_rpc::{Client, Fault, Hello};
use gantry_runtime::{Arguments, Caller};

use crate::disk::Disk;
use crate::progress::show_indexing;
use crate::project::{ProjectOption, server_of};

/// Calls one tool, and prints its result
#[derive(clap::Args)]
pub(crate) struct Call {
    /// The tool's name, as `gantry tools` lists it
    tool: String,
    /// Its parameters, as a JSON object; - reads them from standard input
    json: Option<String>,
    #[command(flatten)]
    target: Target,
}

/// Where a call goes: the project's editor or server or, if it has none, its files.
#[derive(clap::Args)]
struct Target {
    #[command(flatten)]
    project: ProjectOption,
    /// The JSON-RPC port of a server, instead of a project
    #[arg(long, value_name = "N", conflicts_with = "project")]
    port: Option<u16>,
}

impl Call {
    pub(crate) fn run(self) -> Result<()> {
        let text = match self.json {
            Some(dash) if dash == "-" => std::io::read_to_string(std::io::stdin())?,
            text => text.unwrap_or_else(|| "{}".to_owned()),
        };
        let arguments = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .context("the parameters must be one JSON object, such as '{\"name\": \"Cube\"}'")?;
        let Some(result) = self.target.call(&self.tool, arguments)? else {
            bail!(
                "no server is running and there is no project here; pass --project, or run `gantry serve`"
            );
        };
        Ok(writeln!(std::io::stdout(), "{result:#}")?)
    }
}

impl Target {
    /// None if there is neither a server nor a project.
    fn call(&self, tool: &str, arguments: Arguments) -> Result<Option<Json>> {
        if let Some(port) = self.port {
            let client = Client::connect((Ipv4Addr::LOCALHOST, port).into());
            return Ok(Some(
                client
                    .with_context(|| format!("nothing answers on port {port}"))?
                    .call(tool, arguments)?,
            ));
        }
        let project = self.project.find()?;
        if let Some(server) = server_of(project.as_deref())? {
            return Ok(Some(server.connect(Hello::default())?.call(tool, arguments)?));
        }
        let Some(project) = project else { return Ok(None) };
        let disk = Disk::open_with(&project, show_indexing)?;
        let threads = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let text = threads.block_on(disk.call(tool, arguments, &Caller::default()));
        Ok(Some(serde_json::from_str(&text.map_err(|error| Fault::of_tool(tool, error))?)?))
    }
}
