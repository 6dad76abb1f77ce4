//! What differs between clients.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum Client {
    ClaudeCode,
    Codex,
    Cursor,
    #[value(name = "vscode", alias = "vs-code")]
    VsCode,
    #[value(alias = "gemini")]
    GeminiCli,
    ClaudeDesktop,
}

impl Client {
    pub(super) fn config_path(self, project_dir: &Path) -> Result<PathBuf> {
        let parts: &[&str] = match self {
            Self::ClaudeCode => &[".mcp.json"],
            Self::Codex => &[".codex", "config.toml"],
            Self::Cursor => &[".cursor", "mcp.json"],
            Self::VsCode => &[".vscode", "mcp.json"],
            Self::GeminiCli => &[".gemini", "settings.json"],
            Self::ClaudeDesktop => {
                let (roaming, local) = dirs::config_dir()
                    .zip(dirs::data_local_dir())
                    .context("this user has no application data folder")?;
                return Ok(desktop_config(&roaming, &local));
            }
        };
        Ok(project_dir.join(PathBuf::from_iter(parts)))
    }

    /// The key that holds the servers, in a JSON config.
    pub(super) fn servers_key(self) -> &'static str {
        if self == Self::VsCode { "servers" } else { "mcpServers" }
    }

    /// Whether an entry says `"type": "stdio"`.
    pub(super) fn names_transport(self) -> bool {
        matches!(self, Self::ClaudeCode | Self::Cursor | Self::VsCode)
    }

    /// `path` as text that the client will take as it stands.
    pub(super) fn literal(self, path: &Path) -> Result<&str> {
        let text = path.to_str().with_context(|| format!("{} is not Unicode", path.display()))?;
        let starts_variable = |after_dollar: &str| match self {
            Self::ClaudeCode | Self::Cursor | Self::VsCode => after_dollar.starts_with('{'),
            Self::GeminiCli => {
                after_dollar.starts_with(|c: char| c.is_ascii_alphanumeric() || "{_".contains(c))
            }
            Self::Codex | Self::ClaudeDesktop => false,
        };
        ensure!(
            !text.split('$').skip(1).any(starts_variable),
            "the client would take the `$` in {text} for a variable; rename that folder"
        );
        Ok(text)
    }

    pub(super) fn next_step(self) -> &'static str {
        match self {
            Self::ClaudeCode => {
                "Start Claude Code in the project's folder and approve the server. /mcp shows it."
            }
            Self::Codex => {
                "Start Codex in the project's folder and trust it. /mcp shows the server."
            }
            Self::Cursor => {
                "Open the project's folder in Cursor and enable the server in its MCP settings."
            }
            Self::VsCode => {
                "Open the project's folder in VS Code and start the server from \"MCP: List Servers\"."
            }
            Self::GeminiCli => {
                "Start Gemini CLI in the project's folder and trust it. /mcp shows the server."
            }
            Self::ClaudeDesktop => "Quit Claude Desktop completely and start it again.",
        }
    }
}

/// Windows gives the packaged app a private copy of the roaming folder, whose files hide the real ones.
pub(super) fn desktop_config(roaming: &Path, local: &Path) -> PathBuf {
    let package = local.join("Packages").join("Claude_pzs8sxrjxfjjc");
    let [packaged, plain] = [package.join("LocalCache").join("Roaming"), roaming.to_owned()]
        .map(|folder| folder.join("Claude").join("claude_desktop_config.json"));
    if packaged.exists() || (package.exists() && !plain.exists()) { packaged } else { plain }
}
