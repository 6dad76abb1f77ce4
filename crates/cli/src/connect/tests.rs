use std::fs;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::*;

const LAUNCH: Launch = Launch { program: "/bin/gantry", project: "/mine/Game.uproject" };

/// The file after connecting, or the error. Checks that a second run, or a refusal, changes nothing.
fn connected(client: Client, before: &[u8]) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config");
    fs::write(&path, before).unwrap();
    let outcome = connect(client, &path, &LAUNCH);
    let after = fs::read(&path).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    if let Err(error) = outcome {
        assert_eq!(after, before);
        return Err(format!("{error:#}"));
    }
    assert!(connect(client, &path, &LAUNCH).unwrap().contains("is already in"));
    assert_eq!(fs::read(&path).unwrap(), after);
    Ok(after)
}

fn merged(client: Client, before: &str) -> String {
    String::from_utf8(connected(client, before.as_bytes()).unwrap()).unwrap()
}

#[test]
fn each_client_gets_its_own_file_and_shape() {
    let launch = Launch {
        program: r#"C:\Tools\it's "new"\gantry.exe"#,
        project: r"D:\ゲーム\A.uproject",
    };
    let plain = json!({"command": launch.program, "args": launch.args()});
    let typed = json!({"type": "stdio", "command": launch.program, "args": launch.args()});
    let folder = tempfile::tempdir().unwrap();
    let written = |client: Client, file: &str| {
        connect(client, &client.config_path(folder.path()).unwrap(), &launch).unwrap();
        fs::read_to_string(folder.path().join(file)).unwrap()
    };
    for (client, file, expected) in [
        (Client::ClaudeCode, ".mcp.json", json!({"mcpServers": {"gantry": typed}})),
        (Client::Cursor, ".cursor/mcp.json", json!({"mcpServers": {"gantry": typed}})),
        (Client::VsCode, ".vscode/mcp.json", json!({"servers": {"gantry": typed}})),
        (Client::GeminiCli, ".gemini/settings.json", json!({"mcpServers": {"gantry": plain}})),
    ] {
        assert_eq!(serde_json::from_str::<Value>(&written(client, file)).unwrap(), expected);
    }
    let codex = toml_edit::Document::parse(written(Client::Codex, ".codex/config.toml")).unwrap();
    let entry = &codex["mcp_servers"]["gantry"];
    assert_eq!(entry["command"].as_str(), Some(launch.program));
    assert_eq!(entry["args"][2].as_str(), Some(launch.project));
}

const JSON_BEFORE: &str = r#"// 設定
{
	"servers": {
		"z": { "command": "z" } /* ours */
	},
	"inputs": [ 1.50, ]
}"#;
const JSON_AFTER: &str = r#"// 設定
{
	"servers": {
		"z": { "command": "z" }, /* ours */
		"gantry": {
			"type": "stdio",
			"command": "/bin/gantry",
			"args": ["mcp", "--project", "/mine/Game.uproject"]
		}
	},
	"inputs": [ 1.50, ]
}"#;
const TOML_BEFORE: &str = "# 設定\na.x = 1\nb = 2\na.y = 3\n\n[mcp_servers.z]\ncommand='z' # ours";
const TOML_ENTRY: &str = r#"[mcp_servers.gantry]
command = "/bin/gantry"
args = ["mcp", "--project", "/mine/Game.uproject"]
"#;

#[test]
fn keeps_the_rest_however_it_was_saved() {
    let savers: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let toml_after = format!("{TOML_BEFORE}\n\n{TOML_ENTRY}");
    for save in savers {
        assert_eq!(connected(Client::VsCode, &save(JSON_BEFORE)).unwrap(), save(JSON_AFTER));
        assert_eq!(connected(Client::Codex, &save(TOML_BEFORE)).unwrap(), save(&toml_after));
    }
}

#[test]
fn an_existing_entry_keeps_the_users_keys() {
    let json = r#"{"mcpServers": {"gantry": {"env": {"A": "1"}, "command": "old" /* why */, "args": []}}}"#;
    let toml = "[mcp_servers.gantry]\ncommand = \"old\" # why\nargs = []\n[mcp_servers.gantry.env]\nA = '1'";
    for (client, before) in [(Client::GeminiCli, json), (Client::Codex, toml)] {
        let args = r#"["mcp", "--project", "/mine/Game.uproject"]"#;
        assert_eq!(
            merged(client, before),
            before.replace("old", "/bin/gantry").replace("[]", args)
        );
    }
}

#[test]
fn toml_is_merged_in_each_of_its_forms() {
    for before in [
        "",
        "mcp_servers = {}",
        "mcp_servers = { z = { command = 'z' } }",
        "mcp_servers.z.command = 'z'",
        "[mcp_servers]\ngantry = { enabled = true }",
        "[mcp_servers.gantry] # ours",
        "[mcp_servers.gantry.env]\nA = '1'\n[other]",
    ] {
        let after = merged(Client::Codex, before);
        let mut rest = after.chars();
        assert!(before.chars().all(|c| rest.any(|kept| kept == c)), "{after}");
        let document = toml_edit::Document::parse(after).unwrap();
        assert_eq!(document["mcp_servers"]["gantry"]["command"].as_str(), Some("/bin/gantry"));
    }
}

#[test]
fn an_empty_file_is_a_new_one() {
    for client in Client::value_variants() {
        assert!(merged(*client, "\n").contains("/bin/gantry"));
    }
    assert!(merged(Client::VsCode, "// none yet").starts_with("// none yet\n{"));
}

#[test]
fn refuses_what_it_cannot_merge() {
    let deep = "[".repeat(100_000);
    for (client, before, cause) in [
        (Client::Cursor, &b"{\n\"a\": 1\n\"b\": 2}"[..], "not valid JSON"),
        (Client::Cursor, deep.as_bytes(), "not valid JSON"),
        (Client::Cursor, b"[]", "does not hold a JSON object"),
        (Client::Cursor, br#"{"mcpServers": []}"#, "`mcpServers` is not an object"),
        (Client::Cursor, br#"{"mcpServers": {}, "mcpServers": {}}"#, "`mcpServers` twice"),
        (Client::Cursor, br#"{"mcpServers": {"gantry": {"url": "x"}}}"#, "over HTTP"),
        (Client::Cursor, b"{} // caf\xe9", "not valid UTF-8"),
        (Client::Codex, b"a = 1\nb =", "line 2"),
        (Client::Codex, b"mcp_servers = 1", "`mcp_servers` is not a table"),
        (Client::Codex, b"[mcp_servers.gantry]\nurl = 'x'", "over HTTP"),
        (Client::Codex, b"mcp_servers.gantry.command = 'x'", "as a [mcp_servers.gantry] table"),
    ] {
        let error = connected(client, before).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn refuses_a_read_only_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mcp.json");
    fs::write(&path, "{}").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(connect(Client::Cursor, &path, &LAUNCH).unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "{}");
}

#[cfg(unix)]
#[test]
fn keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    assert!(connect(Client::Cursor, &link, &LAUNCH).is_err() && !target.exists());
    fs::write(&target, "{}").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    connect(Client::Cursor, &link, &LAUNCH).unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&target).unwrap().contains("gantry"));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn projects_share_claude_desktops_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.json");
    let projects = ["/main/My Game.uproject", "/release/My Game.uproject", "/Other.uproject"];
    for project in projects.iter().chain(projects.iter().rev()) {
        connect(Client::ClaudeDesktop, &path, &Launch { project, ..LAUNCH }).unwrap();
    }
    let entry = |project| json!({"command": LAUNCH.program, "args": ["mcp", "--project", project]});
    let expected = json!({"mcpServers": {
        "gantry-my-game": entry(projects[0]),
        "gantry-my-game-2": entry(projects[1]),
        "gantry-other": entry(projects[2]),
    }});
    assert_eq!(serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap(), expected);
}

#[test]
fn finds_the_file_that_a_packaged_claude_desktop_reads() {
    let folder = tempfile::tempdir().unwrap();
    let [roaming, local] = ["Roaming", "Local"].map(|name| folder.path().join(name));
    let chosen = || client::desktop_config(&roaming, &local);
    let plain = chosen();
    assert_eq!(plain, roaming.join("Claude/claude_desktop_config.json"));
    fs::create_dir_all(local.join("Packages/Claude_pzs8sxrjxfjjc")).unwrap();
    let packaged = chosen();
    assert!(packaged.ends_with("LocalCache/Roaming/Claude/claude_desktop_config.json"));
    for path in [plain, packaged] {
        connect(Client::ClaudeDesktop, &path, &LAUNCH).unwrap();
        assert_eq!(chosen(), path);
    }
}

#[test]
fn a_path_is_never_taken_for_a_variable() {
    assert!(Client::VsCode.literal(Path::new("/a/${env:B}")).is_err());
    assert!(Client::GeminiCli.literal(Path::new("/a/$HOME")).is_err());
    assert!(Client::GeminiCli.literal(Path::new(r"\\host\d$\Game")).is_ok());
}
