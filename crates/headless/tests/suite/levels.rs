//! Levels read from small packages.

use gantry_engine::{AssetQuery, Editor, Vector, code};
use gantry_package::testing::{PackageWriter, property};
use gantry_package::{ObjectRef, Property};
use serde_json::json;

use super::support::{TestProject, asset, get, labels, load, packages, set, spawn};

const EXTERNAL: &str = "/Game/__ExternalActors__/Map/0/AB";

/// Adds a `StaticMeshActor`, and returns it and its root.
fn actor(
    writer: &mut PackageWriter,
    level: ObjectRef,
    name: &str,
    mut own: Vec<Property>,
    of_root: Vec<Property>,
) -> (ObjectRef, ObjectRef) {
    let classes = ["StaticMeshActor", "StaticMeshComponent"];
    let [class, root_class] = classes.map(|name| writer.import_class("/Script/Engine", name));
    let actor = writer.export(name, class, level);
    let root = writer.export("StaticMeshComponent0", root_class, actor);
    own.push(property::object("RootComponent", root));
    writer.set_properties(actor, own);
    writer.set_properties(root, of_root);
    (actor, root)
}

/// A level with a Table, a Cup attached to it and a Waiter that refers to it, and one external
/// actor that can be read and one that cannot.
fn project() -> TestProject {
    let project = TestProject::new();
    let (mut map, world) = asset("/Game/Map", "Engine.World");
    let [level_class, settings_class] =
        ["Level", "WorldSettings"].map(|it| map.import_class("/Script/Engine", it));
    let level = map.export("PersistentLevel", level_class, world);
    let settings = map.export("WorldSettings", settings_class, level);
    let placed = vec![
        property::vector("RelativeLocation", [100.0, 0.0, 0.0]),
        property::vector("RelativeScale3D", [2.0; 3]),
    ];
    let (table, top) =
        actor(&mut map, level, "Actor_1", vec![property::string("ActorLabel", "Table")], placed);
    let on_table = vec![
        property::object("AttachParent", top),
        property::vector("RelativeLocation", [0.0, 0.0, 5.0]),
    ];
    let (cup, _) = actor(&mut map, level, "Cup", vec![], on_table);
    let (waiter, _) =
        actor(&mut map, level, "Waiter", vec![property::object("Owner", table)], vec![]);
    map.set_properties(
        level,
        [property::object("WorldSettings", settings), property::bool("bUseExternalActors", true)],
    );
    map.set_level_actors(level, &[settings, table, cup, waiter]);
    project.write("Content/Map.umap", map.to_bytes());

    let package = format!("{EXTERNAL}/GOOD");
    let mut external = PackageWriter::new(&package);
    let outer = external.import_package("/Game/Map");
    let outer = external.import("Map", "/Script/Engine.World", outer);
    let outer = external.import("PersistentLevel", "/Script/Engine.Level", outer);
    let own = vec![
        property::string("ActorLabel", "Tree"),
        property::raw_struct("ActorGuid", "Guid", [1; 16]),
    ];
    actor(&mut external, outer, "Tree_UAID_1", own, vec![]);
    external.registry_entry(
        "/Game/Map.Map:PersistentLevel.Tree_UAID_1",
        "/Script/Engine.StaticMeshActor",
        &[],
    );
    project.save(&package, &external);
    project.write("Content/__ExternalActors__/Map/0/AB/BAD.uasset", &external.to_bytes()[..200]);

    let maps = "[/Script/EngineSettings.GameMapsSettings]\nEditorStartupMap=/Game/Map.Map\n";
    project.write("Config/DefaultEngine.ini", maps);
    project
}

fn location(editor: &Editor, actor: &str) -> Vector {
    editor.actor_transform(editor.actor(actor).unwrap()).unwrap().location
}

#[test]
fn the_startup_map_opens_with_the_actors_that_can_be_read() {
    let project = project();
    let editor = &*project.open();
    assert_eq!(labels(editor), ["Table", "Cup", "Waiter", "Tree"]);
    assert_eq!(editor.unloaded_actor_count(), Ok(1));
    assert_eq!(location(editor, "Cup"), Vector { x: 100.0, y: 0.0, z: 10.0 });
    assert_eq!(
        get(editor, editor.actor("table").unwrap(), "RootComponent.Mobility").unwrap(),
        "Static"
    );
    assert_eq!(packages(editor, AssetQuery::default()), ["/Game/Map"]);
}

#[test]
fn a_startup_map_that_cannot_be_read_gives_an_untitled_level() {
    let project = project();
    project.write("Content/Map.umap", "");
    let editor = &*project.open();
    assert!(editor.path_of(editor.world().unwrap()).unwrap().starts_with("/Temp/"));
    let read_only = project.try_open(gantry_headless::Mode::ReadOnly).unwrap();
    assert_eq!(read_only.actors().unwrap_err().code, "package_unreadable");
}

#[test]
fn an_external_actor_is_reached_by_path_and_dirties_its_own_package() {
    let project = project();
    project.write("Config/DefaultEngine.ini", "");
    let editor = &*project.open();
    let tree = load(editor, "/Game/Map.Map:PersistentLevel.Tree_UAID_1").unwrap();
    set(editor, tree, "Tags", json!(["Oak"])).unwrap();
    assert_eq!(editor.unsaved_packages().unwrap(), [format!("{EXTERNAL}/GOOD")]);
    editor.undo().unwrap();
    assert!(editor.unsaved_packages().unwrap().is_empty());
}

#[test]
fn destroying_detaches_and_clears_references_until_undone() {
    let project = project();
    let editor = &*project.open();
    let [table, cup, waiter] = ["Table", "Cup", "Waiter"].map(|it| editor.actor(it).unwrap());
    let related =
        || (editor.attached_actors(table).unwrap(), editor.referencing_actors(table).unwrap());
    assert_eq!(related(), (vec![cup], vec![waiter]));
    let before = location(editor, "Cup");

    editor.transact("Destroy", |tx| editor.destroy_actor(tx, table)).unwrap();
    assert_eq!(location(editor, "Cup"), before);
    assert_eq!(get(editor, waiter, "Owner").unwrap(), json!(null));
    editor.undo().unwrap();
    assert_eq!(related(), (vec![cup], vec![waiter]));
    assert!(editor.unsaved_packages().unwrap().is_empty());

    set(editor, waiter, "Owner", json!(null)).unwrap();
    set(editor, cup, "Owner", json!("Table")).unwrap();
    assert_eq!(related(), (vec![cup], vec![cup]));
}

#[test]
fn opening_a_level_drops_its_edits_and_spares_those_of_assets() {
    let project = project();
    let (mut recipe, export) = asset("/Game/Recipe", "Studio.Recipe");
    recipe.set_properties(export, [property::int("Count", 3)]);
    project.save("/Game/Recipe", &recipe);
    let editor = &*project.open();
    let (recipe, light) =
        (load(editor, "/Game/Recipe").unwrap(), spawn(editor, "PointLight").unwrap());
    set(editor, recipe, "Count", json!(4)).unwrap();
    set(editor, editor.actor("Tree").unwrap(), "ActorLabel", json!("Stump")).unwrap();
    assert_eq!(editor.open_level("/Game/Recipe").unwrap_err().code, "not_a_level");
    assert!(editor.actor("Stump").is_ok());

    editor.open_level("/Game/Map").unwrap();
    assert_eq!(labels(editor), ["Table", "Cup", "Waiter", "Tree"]);
    assert_eq!(editor.name_of(light).unwrap_err().code, code::OBJECT_GONE);
    assert_eq!(editor.next_undo(), Ok(None));
    assert_eq!(editor.unsaved_packages().unwrap(), ["/Game/Recipe"]);
    assert_eq!(get(editor, recipe, "Count").unwrap(), 4);
}

#[test]
fn the_actors_of_streaming_sublevels_are_listed_unless_they_are_moved() {
    let project = project();
    for (placement, expected) in
        [(None, 4), (Some(property::structure("LevelTransform", "Transform", [])), 0)]
    {
        let (mut main, world) = asset("/Game/Main", "Engine.World");
        let [level, streaming] = ["Level", "LevelStreamingDynamic"].map(|name| {
            let class = main.import_class("/Script/Engine", name);
            main.export(name, class, world)
        });
        main.set_level_actors(level, &[]);
        let sublevel = property::soft_object("WorldAsset", "/Game/Map.Map");
        main.set_properties(streaming, Vec::from_iter(placement.into_iter().chain([sublevel])));
        project.write("Content/Main.umap", main.to_bytes());
        let editor = &*project.open();
        editor.open_level("/Game/Main").unwrap();
        assert_eq!(labels(editor).len(), expected);
        assert_eq!(editor.actor("Actor_1").is_ok(), expected > 0);
        assert!(editor.unloaded_actor_count().unwrap() > 0);
    }
}
