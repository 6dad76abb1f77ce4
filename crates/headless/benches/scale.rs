//! Times scratch edits, and the index of a 100,000-package project linked from `../shared/corpus`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use gantry_engine::bindings::Actor;
use gantry_engine::{AssetQuery, Editor, Result, Strength};
use gantry_headless::{Headless, Mode};

const EDITS: usize = 10_000;
const PACKAGES: usize = 100_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    edits(&Headless::empty())?;
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let als: &Editor = &Headless::open(&corpus.join("ALS"), Mode::ReadOnly)?;
    time("open a World Partition level", 1, || {
        als.open_level("/ALS/ALSExtras/Levels/L_Als_Playground")
    })?;

    let project = large_project(&corpus)?;
    let editor: &Editor = &Headless::open(project.path(), Mode::ReadOnly)?;
    let query = |query: AssetQuery| editor.assets(&query).map(|found| found.len());
    time("index", 1, || query(AssetQuery { under: Some("/Game/0"), ..Default::default() }))?;
    time("query every asset", 1, || query(AssetQuery::default()))?;
    time("query a folder", 1, || {
        query(AssetQuery { under: Some("/Game/7"), ..Default::default() })
    })?;
    let class = Some("/Script/Engine.Blueprint");
    time("query subclasses", 1, || {
        query(AssetQuery { class, include_subclasses: true, ..Default::default() })
    })?;
    time("referencers", 1, || editor.referencers("/Game/Characters/BP_Character", Strength::Hard))?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|peak| println!("{peak}"));
    Ok(())
}

fn edits(editor: &Editor) -> Result<()> {
    let class = editor.class("StaticMeshActor")?;
    let actors: Vec<_> = time("spawn", EDITS, || {
        editor.transact("Spawn", |tx| {
            (0..EDITS).map(|_| editor.spawn_actor(tx, class, Default::default())).collect()
        })
    })?;
    time("write", EDITS, || {
        editor.transact("Write", |tx| {
            actors.iter().try_for_each(|it| Actor::InitialLifeSpan.set(editor, tx, *it, 1.0))
        })
    })?;
    time("find by label", EDITS, || {
        actors.iter().try_for_each(|it| editor.actor(&editor.actor_label(*it)?).map(drop))
    })?;
    time("destroy", EDITS, || {
        editor.transact("Destroy", |tx| {
            actors.iter().try_for_each(|it| editor.destroy_actor(tx, *it))
        })
    })?;
    time("undo", EDITS, || editor.undo())
}

/// Hard links keep it small. Every package is an asset, which is the costly case.
fn large_project(corpus: &Path) -> std::io::Result<tempfile::TempDir> {
    let project = tempfile::tempdir()?;
    std::fs::write(project.path().join("Large.uproject"), "{}")?;
    let mut originals = Vec::<PathBuf>::new();
    for entry in walkdir::WalkDir::new(corpus) {
        let file = entry?.into_path();
        if file.extension().is_some_and(|extension| extension == "uasset") {
            let copy = project.path().join(originals.len().to_string());
            std::fs::copy(file, &copy)?;
            originals.push(copy);
        }
    }
    for (index, original) in originals.iter().cycle().take(PACKAGES).enumerate() {
        let folder = project.path().join(format!("Content/{}/Folder{}", index / 5000, index / 50));
        std::fs::create_dir_all(&folder)?;
        std::fs::hard_link(original, folder.join(format!("Asset_{index}.uasset")))?;
    }
    Ok(project)
}

fn time<T>(what: &str, count: usize, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let outcome = work();
    println!("{what}: {:.1?}", start.elapsed().div_f64(count as f64));
    outcome
}
