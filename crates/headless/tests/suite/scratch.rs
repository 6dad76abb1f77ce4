//! Edits in memory, with no project.

use std::sync::{Arc, mpsc};

use gantry_engine::{Editor, Error, NewComponent, code};
use gantry_headless::Headless;
use serde_json::json;

use super::support::{assert_contract, get, labels, set, spawn};

fn with_fixtures() -> Box<Editor> {
    Box::new(Headless::empty().with_schema(include_str!("../fixtures.schema")).unwrap())
}

#[test]
fn the_contract_holds() {
    let editor: &Editor = &Headless::empty();
    assert_contract(editor);
    assert!(editor.unsaved_packages().unwrap().is_empty());
}

#[test]
fn what_is_left_out_takes_its_default_or_stays_unknown() {
    let editor = &*with_fixtures();
    let actor = spawn(editor, "FixtureActor").unwrap();
    let payload =
        json!({ "$struct": "/Script/GantryFixtures.FixturePayload", "Map": { "a": 0.5 } });
    set(editor, actor, "Items", json!([{ "Label": "Key", "Payload": payload }])).unwrap();
    set(editor, actor, "Items[0].Payload.Map[\"b\"]", json!(2)).unwrap();
    set(editor, actor, "Slots[1]", json!(9)).unwrap();
    set(editor, actor, "Usable", json!("FixtureActor")).unwrap();
    assert_eq!(get(editor, actor, "Items[0].Amount").unwrap(), 7);
    assert_eq!(get(editor, actor, "Items[0].Payload.Level").unwrap(), 1);
    assert_eq!(get(editor, actor, "Items[0].Payload.Map").unwrap(), json!({ "a": 0.5, "b": 2.0 }));
    assert_eq!(get(editor, actor, "Slots").unwrap(), json!([0, 9, 0]));

    let light = spawn(editor, "PointLight").unwrap();
    assert_eq!(
        set(editor, actor, "Usable", json!("PointLight")).unwrap_err().code,
        code::VALUE_COERCION_FAILED
    );
    set(editor, light, "LightComponent.LightColor.R", json!(1)).unwrap();
    let color = get(editor, light, "LightComponent.LightColor").unwrap();
    assert_eq!((&color["r"], &color["g"]), (&json!(1), &json!({ "$unknown": "default" })));
}

#[test]
fn undo_passes_over_a_non_transactional_property() {
    let editor = &*with_fixtures();
    let actor = spawn(editor, "FixtureActor").unwrap();
    set(editor, actor, "Count", json!(1)).unwrap();
    set(editor, actor, "Scratch", json!(1)).unwrap();
    editor.undo().unwrap();
    assert_eq!(["Count", "Scratch"].map(|it| get(editor, actor, it).unwrap()), [0, 1]);
}

#[test]
fn events_tell_only_of_what_lasts() {
    let editor: &Editor = &Headless::empty();
    let (sender, events) = mpsc::channel();
    editor.observe(Arc::new(move |event| sender.send(event.kind()).unwrap()));
    let class = editor.class("PointLight").unwrap();
    let failed = editor.transact("Fail", |tx| {
        editor.spawn_actor(tx, class, Default::default())?;
        Err::<(), _>(Error::new("on_purpose", ""))
    });
    assert!(failed.is_err() && events.try_recv().is_err());

    let light = spawn(editor, "PointLight").unwrap();
    editor.undo().unwrap();
    editor.redo().unwrap();
    editor.transact("Destroy", |tx| editor.destroy_actor(tx, light)).unwrap();
    editor.undo().unwrap();
    let (spawned, deleted) = ("actor_spawned", "actor_deleted");
    assert_eq!(Vec::from_iter(events.try_iter()), [spawned, deleted, spawned, deleted, spawned]);
}

#[test]
fn history_is_bounded_and_what_it_forgets_stays_unsaved() {
    let editor: &Editor = &Headless::empty();
    for _ in 0..300 {
        spawn(editor, "Actor").unwrap();
    }
    while editor.next_undo().unwrap().is_some() {
        editor.undo().unwrap();
    }
    assert_eq!(labels(editor)[..2], ["Actor", "Actor2"]);
    assert_eq!((labels(editor).len(), editor.unsaved_packages().unwrap().len()), (44, 1));
}

#[test]
fn an_undone_component_frees_its_name() {
    let editor: &Editor = &Headless::empty();
    let pawn = spawn(editor, "Pawn").unwrap();
    let add = |class| {
        let class = editor.class(class).unwrap();
        let new = NewComponent { class, name: Some("Body".into()), parent: None, socket: None };
        editor.transact("Add", |tx| editor.add_component(tx, pawn, &new))
    };
    add("BoxComponent").unwrap();
    assert!(add("SphereComponent").is_err());
    editor.undo().unwrap();
    let sphere = add("SphereComponent").unwrap();
    assert_eq!(editor.components(pawn).unwrap(), [sphere]);
    assert_eq!(get(editor, pawn, "RootComponent").unwrap(), editor.path_of(sphere).unwrap());
}

#[test]
fn only_what_the_schema_models_is_spawned() {
    let editor: &Editor = &Headless::empty();
    let codes =
        ["Light", "Material", "PostProcessVolume"].map(|it| spawn(editor, it).unwrap_err().code);
    assert_eq!(codes, [code::ENGINE_FAILED, code::ENGINE_FAILED, code::NEEDS_EDITOR]);
    let defaults = editor.default_object(editor.class("Actor").unwrap()).unwrap();
    assert_eq!(set(editor, defaults, "bHidden", json!(true)).unwrap_err().code, code::NEEDS_EDITOR);
}

#[test]
fn a_wrong_schema_says_why() {
    for (class, cause) in [
        (r#"parent: "Nothing""#, "no class is named Nothing"),
        (r#"parent: "A""#, "derives from itself"),
        (r#"edit: { X: "FNothing" }"#, "`FNothing`"),
        (r#"edit: { X: "bool" }, defaults: { X: 3 }"#, "no default for `X`"),
        (r#"components: { X: { class: "Actor" } }"#, "not a component"),
    ] {
        let source = format!("{{ M: {{ classes: {{ A: {{ {class} }} }} }} }}");
        let error = Headless::empty().with_schema(&source).err().unwrap();
        assert!(error.detail.contains(cause), "{error}");
    }
}
