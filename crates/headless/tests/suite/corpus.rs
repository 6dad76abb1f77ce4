//! Real projects, against what independent readers found in them.

use std::collections::{BTreeMap, BTreeSet};

use gantry_engine::{
    AssetQuery, Editor, Json, Name, Object, ObjectPath, Place, Strength, Unknown, Value,
};
use gantry_headless::{Headless, Mode};
use gantry_package::{Header, ObjectRef};
use serde_json::json;

use super::support::{assert_contract, get, load, packages, set, shared, spawn};

fn open(project: &str) -> Box<Editor> {
    Box::new(Headless::open(&shared("corpus").join(project), Mode::Scratch).unwrap())
}

/// Calls `check` with each project, and the file and expected facts of each of its packages.
fn for_each_project(mut check: impl FnMut(&Editor, &[(&str, &Json)])) {
    let expected = std::fs::read(shared("corpus/expected.json")).unwrap();
    let expected: Json = serde_json::from_slice(&expected).unwrap();
    let mut projects = BTreeMap::<_, Vec<_>>::new();
    for (file, facts) in expected["packages"].as_object().unwrap() {
        let end = file.find("/Plugins/").or(file.find("/Content/")).unwrap();
        projects.entry(&file[..end]).or_default().push((file.as_str(), facts));
    }
    assert_eq!(projects.values().map(Vec::len).sum::<usize>(), 843);
    projects.iter().for_each(|(project, packages)| check(&*open(project), packages));
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap()
}

fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

#[test]
#[ignore = "needs ../shared"]
fn classes_and_dependencies_agree() {
    for_each_project(|editor, packages| {
        assert_eq!(editor.unreadable_packages(), []);
        for (file, facts) in packages {
            let package = text(&facts["package"]);
            let assets = editor
                .assets(&AssetQuery { package: Some(package), ..Default::default() })
                .unwrap();
            let class = match text(&facts["asset_class"]) {
                "Blueprint" => "/Script/Engine.Blueprint",
                path => path,
            };
            assert_eq!(
                Vec::from_iter(assets.iter().map(|it| it.class.as_str())),
                [class],
                "{file}"
            );
            for (strength, key) in
                [(Strength::Hard, "import_packages"), (Strength::Soft, "soft_packages")]
            {
                let mut expected: BTreeSet<Name> =
                    list(&facts[key]).iter().map(|it| text(it).into()).collect();
                expected.remove(&package.into());
                assert_eq!(
                    editor.dependencies(package, strength).unwrap(),
                    Vec::from_iter(expected.clone()),
                    "{file}"
                );
                for target in expected {
                    assert!(
                        editor.referencers(&target, strength).unwrap().contains(&package.into())
                    );
                }
            }
            let tags = editor.asset_tags(&assets[0]).unwrap();
            let is_asset =
                |entry: &&Json| assets[0].name == ObjectPath::leaf_of(text(&entry["object"]));
            let entry = list(&facts["registry"]).iter().find(is_asset).unwrap();
            for (key, value) in entry["tags"].as_object().unwrap() {
                assert_eq!(tags[&key.as_str().into()], text(value), "{file}");
            }
        }
    });
}

#[test]
#[ignore = "needs ../shared"]
fn the_actors_of_every_level_agree() {
    let (mut levels, mut actors) = (0, 0);
    for_each_project(|editor, packages| {
        for (_, map) in packages.iter().filter(|(file, _)| file.ends_with(".umap")) {
            let level = text(&map["package"]);
            editor.open_level(level).unwrap();
            assert_eq!(editor.unloaded_actor_count(), Ok(0));
            let is_inside = |facts: &&Json| {
                *facts == *map
                    || ObjectPath::package_of(facts["registry"][0]["object"].as_str().unwrap())
                        == level
            };
            let facts = packages.iter().map(|(_, facts)| *facts).filter(is_inside);
            let mut listed = BTreeSet::from_iter(editor.actors().unwrap());
            for expected in facts.flat_map(|facts| list(&facts["labelled_actors"])) {
                let (name, class) = (text(&expected["name"]), text(&expected["class"]));
                let world = editor.path_of(editor.world().unwrap()).unwrap();
                let actor = load(editor, &format!("{world}:PersistentLevel.{name}")).unwrap();
                let label = Some(text(&expected["label"])).filter(|it| !it.is_empty());
                assert_eq!(editor.actor_label(actor).unwrap(), label.unwrap_or(name));
                let is_script = class == format!("{}_C", ObjectPath::leaf_of(level))
                    || class.ends_with("LevelScriptActor");
                let is_hidden =
                    is_script || class.ends_with(".WorldSettings") || class.ends_with(".Brush");
                assert_eq!(listed.remove(&actor), !is_hidden, "{level} {name} {class}");
                if let Some(location) = expected.get("relative_location") {
                    let found = get(editor, actor, "RootComponent.RelativeLocation").unwrap();
                    for (axis, number) in ["x", "y", "z"].into_iter().zip(list(location)) {
                        let (found, number) =
                            (found[axis].as_f64().unwrap(), number.as_f64().unwrap());
                        assert!(
                            (found - number).abs() <= number.abs().max(1.0) * 1e-5,
                            "{level} {name}"
                        );
                    }
                }
                editor.actor_transform(actor).unwrap();
                if let Some(root) = get(editor, actor, "RootComponent").unwrap().as_str() {
                    assert!(
                        editor.components(actor).unwrap().contains(&load(editor, root).unwrap()),
                        "{root}"
                    );
                }
                actors += 1;
            }
            for unlabelled in listed {
                assert_eq!(
                    editor.name_of(unlabelled).unwrap(),
                    &*editor.actor_label(unlabelled).unwrap()
                );
            }
            levels += 1;
        }
    });
    assert_eq!(levels, 15);
    assert!(actors > 500, "{actors}");
}

#[test]
#[ignore = "needs ../shared"]
fn every_property_of_every_export_goes_to_json_and_back() {
    let (mut values, mut undecoded) = (0, Vec::new());
    for_each_project(|editor, packages| {
        for (file, facts) in packages
            .iter()
            .filter(|(_, facts)| !text(&facts["asset_class"]).ends_with("Redirector"))
        {
            let header = Header::open(shared("corpus").join(file)).unwrap();
            for index in 0..header.exports().len() {
                let path =
                    header.object_path(ObjectRef::Export(index), text(&facts["package"])).unwrap();
                let object = load(editor, &path).unwrap();
                assert_eq!(editor.path_of(object).unwrap(), path);
                for property in &editor.properties_of(object).unwrap().fields {
                    let value = editor.read(&Place::new(object, property.name.clone())).unwrap();
                    let json = editor.to_json(&value, &property.ty).unwrap();
                    let back = editor.from_json(&json, &property.ty, Some(&value));
                    let back =
                        back.unwrap_or_else(|error| panic!("{path} {}: {error}", property.name));
                    assert_eq!(editor.to_json(&back, &property.ty).unwrap(), json, "{path}");
                    value.walk(&mut |value| {
                        if *value == Value::Unknown(Unknown::Undecoded) {
                            undecoded.push(format!("{path} {}", property.name));
                        }
                    });
                    values += 1;
                }
            }
        }
    });

    assert!(undecoded.len() * 1000 < values, "{undecoded:#?}");
}

#[test]
#[ignore = "needs ../shared"]
fn user_structs_and_enums_go_by_their_display_names() {
    let editor = &*open("UMGViewmodel");
    let of_class = |class| {
        let assets =
            editor.assets(&AssetQuery { class: Some(class), ..Default::default() }).unwrap();
        load(editor, &assets[0].object_path()).unwrap()
    };
    let entries =
        &editor.describe_enum(of_class("/Script/Engine.UserDefinedEnum")).unwrap().entries;
    assert!(
        entries[0].name.starts_with("NewEnumerator")
            && !entries[0].public_name().starts_with("NewEnumerator")
    );
    let ty = editor.describe_struct(of_class("/Script/Engine.UserDefinedStruct")).unwrap();
    assert!(ty.complete && ty.fields.iter().all(|it| it.name.len() > it.public_name().len() + 32));
}

#[test]
#[ignore = "needs ../shared"]
fn the_contract_holds_in_real_levels() {
    for project in ["Cog", "KawaiiPhysics"] {
        let editor = &*open(project);
        assert!(editor.actors().unwrap().len() > 10);
        assert_contract(editor);
    }
}

/// Each component's name and class, and the name of what it is attached to.
fn outline(editor: &Editor, actor: Object) -> BTreeSet<(Name, Name, Option<String>)> {
    let made_by_graph = |it: &Object| {
        get(editor, *it, "CreationMethod")
            .is_ok_and(|it| it == "UserConstructionScript" || it == "Instance")
    };
    let components = editor.components(actor).unwrap().into_iter().filter(|it| !made_by_graph(it));
    let root = get(editor, actor, "RootComponent").unwrap();
    let describe = |component| {
        let parent = get(editor, component, "AttachParent")
            .ok()
            .filter(|_| root != editor.path_of(component).unwrap());
        let parent = parent.and_then(|it| it.as_str().map(|it| ObjectPath::leaf_of(it).to_owned()));
        (editor.name_of(component).unwrap(), editor.class_name_of(component).unwrap(), parent)
    };
    components.map(describe).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn a_spawned_blueprint_has_the_components_that_the_editor_gave_its_placed_twin() {
    let mut compared = 0;
    for_each_project(|editor, packages| {
        for (_, map) in packages.iter().filter(|(file, _)| file.ends_with(".umap")) {
            editor.open_level(text(&map["package"])).unwrap();
            let class_path = |actor| editor.path_of(editor.class_of(actor).unwrap()).unwrap();
            let placed = BTreeMap::from_iter(
                editor.actors().unwrap().into_iter().map(|it| (class_path(it), it)),
            );
            for (class, twin) in placed {
                if packages
                    .iter()
                    .any(|(_, facts)| facts["package"] == ObjectPath::package_of(&class))
                {
                    let spawned = spawn(editor, &class).unwrap();
                    assert_eq!(outline(editor, spawned), outline(editor, twin), "{class}");
                    compared += 1;
                }
            }
        }
    });
    assert!(compared > 10, "{compared}");
}

#[test]
#[ignore = "needs ../shared"]
fn an_edit_to_class_defaults_reaches_instances_that_do_not_override_it() {
    let editor = &*open("Cog");
    let class = editor.class("BP_Creature1").unwrap();
    let (creature, defaults) =
        (spawn(editor, "BP_Creature1").unwrap(), editor.default_object(class).unwrap());
    assert_eq!(editor.is_subclass(class, editor.class("Actor").unwrap()), Ok(true));
    assert_eq!(list(&get(editor, creature, "Effects").unwrap()).len(), 2);
    set(editor, defaults, "Effects", json!([])).unwrap();
    assert_eq!(get(editor, creature, "Effects").unwrap(), json!([]));
    let mesh = get(editor, creature, "Mesh").unwrap();
    assert_eq!(mesh, editor.path_of(creature).unwrap() + ".CharacterMesh0");
}

#[test]
#[ignore = "needs ../shared"]
fn blueprints_read_alike_from_4_25_to_5_6() {
    let outline = |version: &str| {
        let editor = &*open(&format!("SimpleRefs/UE{version}"));
        let class = Some("/Script/Engine.Blueprint");
        let blueprints = packages(editor, AssetQuery { class, ..Default::default() });
        let variables = |package: String| {
            let defaults = editor.default_object(editor.class(&package).unwrap()).unwrap();
            let fields = editor.properties_of(defaults).unwrap().fields.clone();
            let values =
                fields.iter().map(|it| (it.name.clone(), get(editor, defaults, &it.name).unwrap()));
            (package, BTreeMap::from_iter(values))
        };
        Vec::from_iter(blueprints.into_iter().map(variables))
    };
    let newest = outline("56");
    assert!(newest.len() == 9 && newest.iter().any(|(_, variables)| !variables.is_empty()));
    for version in ["425", "426", "427", "50", "51", "52", "53", "54", "55"] {
        assert_eq!(outline(version), newest, "{version}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_asset_loads_and_every_blueprint_has_its_parent() {
    for_each_project(|editor, packages| {
        for asset in editor.assets(&AssetQuery::default()).unwrap() {
            let loaded = load(editor, &asset.object_path());
            assert!(loaded.is_ok() || asset.class.ends_with("Redirector"), "{loaded:?}");
        }
        for (file, facts) in
            packages.iter().filter(|(_, facts)| text(&facts["asset_class"]).ends_with("Blueprint"))
        {
            let class =
                editor.describe_class(editor.class(text(&facts["package"])).unwrap()).unwrap();
            assert_eq!(
                editor.path_of(class.parent.unwrap()).unwrap(),
                text(&facts["parent_class"]),
                "{file}"
            );
        }
    });
}
