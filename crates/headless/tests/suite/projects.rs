//! Finding and opening projects.

use gantry_engine::{AssetQuery, HostKind, code};
use gantry_headless::{Mode, find_project};

use super::support::{TestProject, asset, load, packages, spawn};

#[test]
fn a_project_is_found_by_folder_or_file() {
    let project = TestProject::new();
    let file = project.path("Tiny.uproject");
    assert_eq!(find_project(&project.path("")).unwrap(), file);
    assert_eq!(find_project(&file).unwrap(), file);
    project.write("Config/DefaultGame.ini", "");
    for wrong in ["Config", "Config/DefaultGame.ini", "Missing"] {
        assert_eq!(find_project(&project.path(wrong)).unwrap_err().code, "project_not_found");
    }
    project.write("Other.UPROJECT", "{}");
    let error = find_project(&project.path("")).unwrap_err();
    assert!(error.detail.ends_with("Other.uproject, Tiny.uproject"), "{error}");
}

#[test]
fn descriptors_are_read_as_people_save_them() {
    let clean = "{\n\"EngineAssociation\": \"5.6\",\n\"Plugins\": [{\"Name\": \"Niagara\", \"Enabled\": true}]\n}";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect()
    };
    for variant in [
        clean.into(),
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace("true}]", "true,},],").into(),
        clean.replace("Plugins", "plugins").replace("Enabled", "ENABLED").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let project = TestProject::new();
        project.write("Tiny.uproject", variant);
        let editor = project.open();
        assert_eq!(editor.engine_version().unwrap().minor, 6);
        assert_eq!(editor.project().unwrap().plugins[0].name, "Niagara");
    }
}

#[test]
fn a_broken_descriptor_is_named() {
    let deep = format!("{{\"Modules\": {}", "[".repeat(100_000));
    for broken in ["", "{\"Plugins\": [", "[]", "{\"Plugins\": 3}", &deep] {
        let project = TestProject::new();
        project.write("Tiny.uproject", broken);
        let error = project.try_open(Mode::ReadOnly).err().unwrap();
        assert_eq!(error.code, "invalid_project");
        assert!(error.detail.contains("Tiny.uproject"), "{error}");
    }
}

#[test]
fn settings_come_from_the_game_config() {
    let project = TestProject::new();
    assert_eq!(project.open().project().unwrap().name, "Tiny");
    let section = "[/Script/EngineSettings.GeneralProjectSettings]";
    project.write(
        "Config/DefaultGame.ini",
        format!("{section}\nProjectName=Big\nCompanyName=Studio\n"),
    );
    let summary = project.open().project().unwrap();
    assert_eq!((&*summary.name, &*summary.company), ("Big", "Studio"));
}

#[test]
fn only_enabled_plugins_are_mounted() {
    let project = TestProject::new();
    project.write(
        "Tiny.uproject",
        r#"{"Plugins": [{"Name": "Off", "Enabled": false}, {"Name": "asked", "Enabled": true}]}"#,
    );
    for (folder, name, settings) in [
        ("Studio/Art/Nested", "Nested", r#""Plugins": [{"Name": "Needed", "Enabled": true}]"#),
        ("Off", "Off", ""),
        ("OptIn", "OptIn", r#""EnabledByDefault": false"#),
        ("AnyFolder", "Asked", r#""EnabledByDefault": false"#),
        ("Needed", "Needed", r#""EnabledByDefault": false"#),
        ("Broken", "Broken", "{{{"),
    ] {
        let descriptor = format!(r#"{{"CanContainContent": true, {settings}}}"#);
        project.write(&format!("Plugins/{folder}/{name}.uplugin"), descriptor);
        let (package, _) = asset(&format!("/{name}/M"), "Engine.Material");
        project.write(&format!("Plugins/{folder}/Content/M.uasset"), package.to_bytes());
    }
    let editor = project.open();
    assert_eq!(editor.project().unwrap().content_roots, ["/Game", "/Asked", "/Needed", "/Nested"]);
    assert_eq!(packages(&*editor, AssetQuery::default()), ["/Asked/M", "/Needed/M", "/Nested/M"]);
    let material = load(&*editor, "/nested/m").unwrap();
    assert_eq!(editor.path_of(material).unwrap(), "/Nested/M.M");
}

#[test]
fn a_read_only_host_refuses_edits() {
    let project = TestProject::new();
    let editor = project.try_open(Mode::ReadOnly).unwrap();
    assert_eq!(editor.host_kind(), HostKind::Headless);
    let error = spawn(&*editor, "PointLight").unwrap_err();
    assert_eq!(error.code, code::NEEDS_EDITOR);
    assert!(error.hint.unwrap().contains("--scratch"));
}
