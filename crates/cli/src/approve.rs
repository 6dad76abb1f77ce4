//! `gantry approve`: a person answers the calls that policy holds.

use std::io::{IsTerminal, Write};

use anyhow::{Context, Result};
use gantry_engine::Json;
use gantry_rpc::{Hello, method};
use serde_json::json;

use crate::project::{ProjectOption, server_of};

/// Asks you about each call that waits for approval
#[derive(clap::Args)]
pub(crate) struct Approve {
    #[command(flatten)]
    project: ProjectOption,
}

impl Approve {
    pub(crate) fn run(self) -> Result<()> {
        let server = server_of(self.project.find()?.as_deref())?
            .context("the project's editor is not running")?;
        let mut client = server.connect(Hello { approver: true, ..Hello::default() })?;
        let mut out = std::io::stdout();
        writeln!(out, "Waiting for calls to approve on {}. Press Ctrl+C to stop.", server.tcp)?;
        let is_typed = std::io::stdin().is_terminal();
        let (typed, answers) = std::sync::mpsc::sync_channel(1024);
        std::thread::spawn(move || {
            std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| typed.send(line))
        });
        let mut last = json!(0);
        loop {
            let question =
                client.call(method::NEXT_QUESTION, json!({ "after": last }))?["question"].take();
            write!(out, "\n{}\nApprove? [y/N] ", card(&question))?;
            out.flush()?;
            // A line typed before the question was shown does not answer it. A script's may.
            if is_typed {
                answers.try_iter().for_each(drop);
            }
            let Ok(answer) = answers.recv() else { return Ok(()) };
            let approved = ["y", "yes"].contains(&&*answer.trim().to_lowercase());
            last = question["id"].clone();
            let reply = client.call(method::ANSWER, json!({ "id": last, "approved": approved }))?;
            let outcome = match (reply["delivered"] == true, approved) {
                (false, _) => "That call is no longer waiting.",
                (true, true) => "Approved.",
                (true, false) => "Denied.",
            };
            writeln!(out, "{outcome}")?;
        }
    }
}

fn card(question: &Json) -> String {
    let client = question
        .get("client")
        .filter(|tag| !tag.is_null())
        .map_or("A client".to_owned(), Json::to_string);
    let (tool, access, arguments) =
        (&question["tool"], &question["access"], &question["arguments"]);
    let mut card = format!("{client} asks to run {tool} ({access}) with {arguments:#}");
    for change in question["changes"].as_array().into_iter().flatten() {
        card += &format!("\n  would {change}");
    }
    // A client's text must not move the cursor, or reorder what the person reads.
    let is_hidden = |c: char| {
        c.is_control() && c != '\n'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    card.chars()
        .map(|c| if is_hidden(c) { c.escape_unicode().to_string() } else { c.to_string() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clients_text_stays_text() {
        let card = card(
            &json!({ "client": "a\u{1b}[2J", "tool": "t", "arguments": { "label": "\u{9b}1A\u{202e}x\n" } }),
        );
        assert!(!card.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{card}");
        assert!(card.contains(r#""label": "\u{9b}1A\u{202e}x\n""#), "{card}");
    }
}
