//! `gantry tools`: the catalog.

use std::io::Write;

use anyhow::{Context, Result};
use gantry_engine::{Json, suggest};
use gantry_runtime::Tool;

/// Lists the built-in tools, or describes one
#[derive(clap::Args)]
pub(crate) struct Tools {
    /// A tool, to see its parameters
    tool: Option<String>,
    /// Print names, descriptions and schemas as JSON
    #[arg(long)]
    json: bool,
}

impl Tools {
    pub(crate) fn run(self) -> Result<()> {
        let (toolsets, mut out) = (gantry_tools::catalog(), std::io::stdout().lock());
        let all = || toolsets.iter().flat_map(|toolset| &toolset.tools);
        let chosen = self.tool.map(|name| {
            let unknown = || {
                format!(
                    "there is no tool `{name}`. {}",
                    suggest(&name, all().map(|tool| &*tool.name))
                )
            };
            all().find(|tool| tool.name == *name).with_context(unknown)
        });
        match (chosen.transpose()?, self.json) {
            (Some(tool), true) => writeln!(out, "{:#}", serde_json::json!(tool.describe()))?,
            (None, true) => writeln!(
                out,
                "{:#}",
                serde_json::json!(Vec::from_iter(all().map(|tool| tool.describe())))
            )?,
            (Some(tool), false) => describe(tool, &mut out)?,
            (None, false) => {
                for toolset in &toolsets {
                    writeln!(out, "{}: {}", toolset.name, toolset.description)?;
                    for tool in &toolset.tools {
                        let summary =
                            tool.description.split_inclusive(". ").next().unwrap_or_default();
                        writeln!(
                            out,
                            "  {:24} {:12} {}",
                            tool.name,
                            access(tool),
                            summary.trim_end()
                        )?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn access(tool: &Tool) -> String {
    format!("{:?}", tool.access).to_lowercase()
}

fn describe(tool: &Tool, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{} ({})\n\n{}\n", tool.name, access(tool), tool.description)?;
    for parameter in &tool.parameters {
        let schema = parameter.schema();
        let text = |key| schema.get(key).and_then(Json::as_str);
        let presence = match schema.get("default") {
            Some(default) => format!(" Default: {default}."),
            None if parameter.is_required() => " Required.".to_owned(),
            None => String::new(),
        };
        let (ty, description) =
            (text("type").unwrap_or("any"), text("description").unwrap_or_default());
        writeln!(out, "  {:20} {ty:8} {description}{presence}", parameter.name)?;
    }
    Ok(())
}
