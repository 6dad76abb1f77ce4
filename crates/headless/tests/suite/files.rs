//! Packages on disk: the index, loading, damage and change.

use std::time::Duration;

use gantry_engine::{AssetQuery, Assets, Name, Strength, code};
use gantry_headless::{Headless, Mode};
use gantry_package::ObjectRef;
use gantry_package::testing::{PackageWriter, property};
use serde_json::json;

use super::support::{TestProject, asset, get, load, packages, set};

fn under(folder: &str) -> AssetQuery<'_> {
    AssetQuery { under: Some(folder), ..AssetQuery::default() }
}

/// Waits for the system to report a change.
fn eventually(holds: impl Fn() -> bool) {
    let mut tries = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| holds()));
}

fn referrer(package: &str, target: &str) -> PackageWriter {
    let (mut writer, export) = asset(package, "Studio.Recipe");
    let outer = writer.import_package(target);
    let name = target.rsplit('/').next().unwrap();
    let material = writer.import(name, "/Script/Engine.Material", outer);
    writer.set_properties(
        export,
        [property::object("Material", material), property::int("Count", 3)],
    );
    writer
}

#[test]
fn assets_are_found_by_class_folder_and_reference() {
    let project = TestProject::new();
    project.save("/Game/Art/M", &asset("/Game/Art/M", "Engine.Material").0);
    project
        .save("/Game/Artless/MI", &asset("/Game/Artless/MI", "Engine.MaterialInstanceConstant").0);
    let mut recipe = referrer("/Game/Recipe", "/game/art/m");
    recipe.soft_dependency("/Game/Artless/MI");
    recipe.soft_dependency("/Game/Recipe");
    project.save("/Game/Recipe", &recipe);
    let editor = &*project.open();

    assert_eq!(packages(editor, under("/game/art")), ["/Game/Art/M"]);
    let exact = AssetQuery { class: Some("/Script/Engine.MaterialInterface"), ..under("/Game") };
    assert_eq!(packages(editor, exact.clone()), [""; 0]);
    let derived = AssetQuery { include_subclasses: true, ..exact };
    assert_eq!(packages(editor, derived), ["/Game/Art/M", "/Game/Artless/MI"]);
    assert_eq!(
        editor.dependencies("/Game/Recipe", Strength::Hard).unwrap(),
        ["/Game/Art/M", "/Script/Studio"]
    );
    assert_eq!(editor.dependencies("/Game/Recipe", Strength::Soft).unwrap(), ["/Game/Artless/MI"]);
    assert_eq!(editor.referencers("/Game/Art/M", Strength::Hard).unwrap(), ["/Game/Recipe"]);
    assert_eq!(editor.referencers("/Game/Art/M", Strength::Soft).unwrap(), [Name::NONE; 0]);
    assert_eq!(editor.path_of(editor.class("recipe").unwrap()).unwrap(), "/Script/Studio.Recipe");
}

#[test]
fn the_index_serves_other_threads() {
    let project = TestProject::new();
    project.save("/Game/M", &asset("/Game/M", "Engine.Material").0);
    let index = Headless::open(&project.path(""), Mode::ReadOnly).unwrap().index();
    let found = std::thread::spawn(move || index.assets(&under("/Game"))).join().unwrap();
    assert_eq!(found.unwrap()[0].object_path(), "/Game/M.M");
}

#[test]
fn what_is_not_on_disk_reads_back_and_is_never_guessed() {
    let project = TestProject::new();
    project.save("/Game/Recipe", &referrer("/Game/Recipe", "/Engine/Art/Grid"));
    project.save("/Game/Dangling", &referrer("/Game/Dangling", "/Game/Gone"));
    let editor = &*project.open();
    let [recipe, dangling] = ["/Game/Recipe", "/Game/Dangling"].map(|it| load(editor, it).unwrap());
    assert_eq!(get(editor, recipe, "Material").unwrap(), "/Engine/Art/Grid.Grid");
    assert_eq!(get(editor, dangling, "Material").unwrap(), "/Game/Gone.Gone");
    assert_eq!(load(editor, "/Game/Gone").unwrap_err().code, code::OBJECT_NOT_FOUND);
    let actor = editor.class("Actor").unwrap();
    for error in [
        get(editor, recipe, "Material.TwoSided").unwrap_err(),
        get(editor, recipe, "Unsaved").unwrap_err(),
        load(editor, "/Engine/Art/Other").unwrap_err(),
        editor.assets(&under("/Engine")).unwrap_err(),
        editor.is_subclass(editor.class_of(recipe).unwrap(), actor).unwrap_err(),
    ] {
        assert_eq!(error.code, code::NEEDS_EDITOR, "{error}");
    }
}

#[test]
fn redirectors_are_followed_unless_they_loop() {
    let project = TestProject::new();
    for (name, to) in [("Old", "New"), ("Ping", "Pong"), ("Pong", "Ping")] {
        let mut writer = PackageWriter::new(&format!("/Game/{name}"));
        let class = writer.import_class("/Script/CoreUObject", "ObjectRedirector");
        writer.export(name, class, ObjectRef::Null);
        let destination = format!("/Script/Engine.Material'/Game/{to}.{to}'");
        writer.registry_entry(name, "ObjectRedirector", &[("DestinationObject", &destination)]);
        project.save(&format!("/Game/{name}"), &writer);
    }
    project.save("/Game/New", &asset("/Game/New", "Engine.Material").0);
    project.save("/Game/Recipe", &referrer("/Game/Recipe", "/Game/Old"));
    let editor = &*project.open();
    assert_eq!(
        get(editor, load(editor, "/Game/Recipe").unwrap(), "Material").unwrap(),
        "/Game/New.New"
    );
    assert_eq!(load(editor, "/Game/Old"), load(editor, "/Game/New"));
    assert_eq!(load(editor, "/Game/Ping").unwrap_err().code, code::PACKAGE_UNREADABLE);
}

#[test]
fn classes_that_derive_from_each_other_do_not_hang() {
    let project = TestProject::new();
    let mut writer = PackageWriter::new("/Game/Loop");
    let kind = writer.import_class("/Script/Engine", "BlueprintGeneratedClass");
    let [a, b] = ["A_C", "B_C"].map(|name| writer.export(name, kind, ObjectRef::Null));
    for (name, class, parent) in [("Default__A_C", a, b), ("Default__B_C", b, a)] {
        writer.set_super(class, parent);
        let defaults = writer.export(name, class, ObjectRef::Null);
        writer.set_properties(
            defaults,
            [property::structure("Shape", "Shape", [property::int(name, 1)])],
        );
    }
    writer.export("Loop", a, ObjectRef::Null);
    project.save("/Game/Loop", &writer);
    let editor = &*project.open();
    let shape = get(editor, load(editor, "/Game/Loop").unwrap(), "Shape").unwrap();
    assert_eq!((&shape["Default__A_C"], &shape["Default__B_C"]), (&json!(1), &json!(1)));
}

#[test]
fn an_unreadable_package_is_named_and_stops_nothing() {
    let project = TestProject::new();
    let good = asset("/Game/Good", "Engine.Material").0.to_bytes();
    project.write("Content/Good.uasset", &good);
    project.write("Content/Cut.uasset", &good[..good.len() / 2]);
    project.write("Content/Empty.umap", "");
    project.write("Content/Good (copy).uasset", &good);
    project.write(
        "Content/Pointer.uasset",
        "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n",
    );
    let editor = &*project.open();

    assert_eq!(packages(editor, under("/Game")), ["/Game/Good"]);
    let unreadable = editor.unreadable_packages();
    assert_eq!(unreadable.len(), 4);
    for ((_, cause), expected) in
        unreadable.iter().zip(["truncated", "empty", "contains ' '", "LFS"])
    {
        assert!(cause.contains(expected), "{cause}");
    }
    let query = AssetQuery { package: Some("/Game/Pointer"), ..AssetQuery::default() };
    for error in [
        editor.assets(&query).unwrap_err(),
        editor.dependencies("/Game/Pointer", Strength::Hard).unwrap_err(),
        load(editor, "/Game/Pointer").unwrap_err(),
        editor.open_level("/Game/Pointer").unwrap_err(),
    ] {
        assert!(error.code == code::PACKAGE_UNREADABLE && error.detail.contains("LFS"), "{error}");
    }
}

#[test]
fn the_index_follows_the_disk() {
    let project = TestProject::new();
    let editor = &*project.open();
    let listed = || packages(editor, under("/Game"));
    let referencers = |package| editor.referencers(package, Strength::Hard).unwrap();
    assert!(listed().is_empty());

    project.save("/Game/A/Recipe", &referrer("/Game/A/Recipe", "/Game/First"));
    eventually(|| referencers("/Game/First") == ["/Game/A/Recipe"]);
    project.save("/Game/A/Recipe", &referrer("/Game/A/Recipe", "/Game/Second"));
    eventually(|| referencers("/Game/Second") == ["/Game/A/Recipe"]);
    assert!(referencers("/Game/First").is_empty() && editor.unreadable_packages().is_empty());
    std::fs::rename(project.path("Content/A"), project.path("Content/B")).unwrap();
    eventually(|| listed() == ["/Game/B/Recipe"]);
    std::fs::remove_file(project.path("Content/B/Recipe.uasset")).unwrap();
    eventually(|| listed().is_empty());
    assert!(referencers("/Game/Second").is_empty());
}

#[test]
fn loaded_objects_follow_the_disk_until_they_are_edited() {
    let project = TestProject::new();
    let save = |target| project.save("/Game/Recipe", &referrer("/Game/Recipe", target));
    save("/Game/First");
    let editor = &*project.open();
    let read = |property| {
        editor.activity();
        load(editor, "/Game/Recipe").and_then(|recipe| get(editor, recipe, property))
    };
    assert_eq!(read("Material").unwrap(), "/Game/First.First");
    save("/Game/Second");
    eventually(|| read("Material") == Ok(json!("/Game/Second.Second")));

    set(editor, load(editor, "/Game/Recipe").unwrap(), "Count", json!(4)).unwrap();
    save("/Game/Third");
    eventually(|| !editor.referencers("/Game/Third", Strength::Hard).unwrap().is_empty());
    assert_eq!(read("Count").unwrap(), 4);
    assert_eq!(editor.unsaved_packages().unwrap(), ["/Game/Recipe"]);
}
