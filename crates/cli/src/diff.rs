//! `gantry diff`: what changed between two versions of a package.

mod side;

use std::io::{BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use gantry_headless::find_project;
use gantry_tools::outline::{Line, Outline, Sign};

use crate::project::ProjectOption;
use side::Side;

const ONLY_NOISE: &str =
    "no changes but for what the editor keeps for itself (layout, GUIDs, compiled code, versions)";

/// Shows what changed between two versions of a package
///
/// Given one file, it prints that package's outline, as Git's textconv does. It also takes the
/// arguments that Git gives to a diff command.
#[derive(clap::Args)]
pub(crate) struct Diff {
    /// The old and the new .uasset or .umap
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exits with 1 if the packages differ, and with 2 if one cannot be read
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    project: ProjectOption,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Same = 0,
    Different = 1,
    Unreadable = 2,
}

impl Diff {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (old, new, is_for_git) = match &self.files[..] {
            // Git sets this for a diff command, and gives it only the path of a file in conflict.
            [path] if std::env::var_os("GIT_DIFF_PATH_COUNTER").is_some() => {
                print_changes(
                    &[],
                    &[Line::new(Sign::Warning, 0, format!("{} is unmerged", path.display()))],
                )?;
                return Ok(ExitCode::SUCCESS);
            }
            [file] => return self.print_outline(file),
            [old, new] => (Side::new(old, old), Side::new(new, new), false),
            [path, old, _, _, new, _, _] => (Side::new(old, path), Side::new(new, path), true),
            [path, old, _, _, new, _, _, renamed, _] => {
                (Side::new(old, path), Side::new(new, renamed), true)
            }
            _ => bail!("give two files to compare, or one for its outline"),
        };
        let project = self.project_of(&[new.path, old.path])?;
        let (changes, outcome) = compare(&old, &new, project.as_deref());
        let header = [("---", "a/", &old), ("+++", "b/", &new)].map(|(mark, prefix, side)| {
            let name = match (side.is_absent(), is_for_git) {
                (false, true) => format!("{prefix}{}", side.path.display()),
                _ => side.file.display().to_string(),
            };
            Line::new(Sign::Same, 0, format!("{mark} {name}"))
        });
        print_changes(&header, &changes)?;
        Ok(match outcome {
            _ if self.exit_code => ExitCode::from(outcome as u8),
            // Git stops at the first command that fails.
            Outcome::Unreadable if !is_for_git => ExitCode::from(outcome as u8),
            _ => ExitCode::SUCCESS,
        })
    }

    fn print_outline(&self, file: &Path) -> Result<ExitCode> {
        let side = Side::new(file, file);
        let lines = match side.bytes() {
            Ok(bytes) => {
                let stand_in = side::digest(&bytes);
                let outline = side.outline(bytes, self.project_of(&[file])?.as_deref());
                let unread =
                    |cause| vec![Line::new(Sign::Warning, 0, format!("{cause} {stand_in}"))];
                outline.map_or_else(unread, |outline| outline.lines())
            }
            Err(cause) => bail!("{}: {cause}", file.display()),
        };
        let mut out = BufWriter::new(std::io::stdout().lock());
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    /// The project that was named, or the one around a file, or the one around the working folder.
    fn project_of(&self, files: &[&Path]) -> Result<Option<PathBuf>> {
        let around = |file: &&Path| {
            let file = std::path::absolute(file).ok()?;
            file.ancestors().skip(1).find_map(|folder| find_project(folder).ok())
        };
        let usual = self.project.find()?;
        Ok(if self.project.is_named() { usual } else { files.iter().find_map(around).or(usual) })
    }
}

fn compare(old: &Side, new: &Side, project: Option<&Path>) -> (Vec<Line>, Outcome) {
    let bytes = [old.bytes(), new.bytes()];
    let is_identical = matches!(&bytes, [Ok(old), Ok(new)] if old == new);
    let mut warnings = Vec::new();
    let sides = [("old", old), ("new", new)].into_iter().zip(bytes);
    let outlines = Vec::from_iter(sides.filter_map(|((which, side), bytes)| {
        let warn = |cause| {
            warnings.push(Line::new(Sign::Warning, 0, format!("{which} version: {cause}")));
        };
        match side.is_absent() {
            true => Some(Outline::default()),
            false => bytes.and_then(|bytes| side.outline(bytes, project)).map_err(warn).ok(),
        }
    }));
    let [old, new] = &outlines[..] else { return (warnings, Outcome::Unreadable) };
    match old.changes_to(new) {
        changes if !changes.is_empty() => (changes, Outcome::Different),
        _ if is_identical => (vec![Line::new(Sign::Same, 0, "no changes")], Outcome::Same),
        _ => (vec![Line::new(Sign::Same, 0, ONLY_NOISE)], Outcome::Same),
    }
}

fn print_changes(header: &[Line], changes: &[Line]) -> std::io::Result<()> {
    let stdout = std::io::stdout();
    let has_colour =
        stdout.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    let mut out = BufWriter::new(stdout.lock());
    let mut print = |style: u8, text: String| match has_colour {
        true => writeln!(out, "\x1b[{style}m{text}\x1b[0m"),
        false => writeln!(out, "{text}"),
    };
    header.iter().try_for_each(|line| print(1, line.to_string()))?;
    for line in changes {
        let (mark, style) = match line.sign {
            Sign::Same => (' ', 0),
            Sign::Added => ('+', 32),
            Sign::Removed => ('-', 31),
            Sign::Changed => ('~', 33),
            Sign::Warning => ('!', 35),
        };
        print(style, format!("{mark} {line}"))?;
    }
    out.flush()
}
