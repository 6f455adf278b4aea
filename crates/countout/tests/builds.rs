//! Provenance describes what was really built. These tests give the real build scripts and Cargo
//! configuration to a workspace of one small program, which prints what the scripts embedded.

use std::fs;
use std::path::Path;
use std::process::Command;

fn workspace(root: &Path, name: &str) {
    let main = format!(
        r#"fn main() {{ print!("{name} {{}} {{}}", env!("COUNTOUT_COMMIT"), env!("COUNTOUT_BUILD_FLAGS")) }}"#
    );
    let scripts = [include_str!("../build.rs"), include_str!("../../bench/build.rs")];
    let [commit, compiler] = scripts.map(|script| script.replace("fn main", "pub fn main"));
    let both = format!(
        "mod a {{\n{commit}}}\nmod b {{\n{compiler}}}\nfn main() {{ a::main(); b::main() }}"
    );
    let files = [
        (".cargo/config.toml", include_str!("../../../.cargo/config.toml")),
        (".gitignore", "target"),
        ("Cargo.toml", "workspace = { members = ['crates/probe'], resolver = '3' }"),
        (
            "crates/probe/Cargo.toml",
            "package = { name = 'probe', edition = '2024' }\n[build-dependencies]\nserde_json = '1'\ntoml = { version = '1', default-features = false, features = ['parse', 'serde'] }",
        ),
        ("crates/probe/build.rs", &both),
        ("crates/probe/src/main.rs", &main),
    ];
    for (path, text) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    }
}

fn output(root: &Path, program: &str, words: &str, variables: &[(&str, &str)]) -> String {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        let is_inherited = ["CARGO_", "COUNTOUT_", "GIT_", "RUSTFLAGS"]
            .iter()
            .any(|start| text.starts_with(start));
        if is_inherited && text != "CARGO_HOME" {
            command.env_remove(name);
        }
    }
    command.args(words.split(' ')).envs(variables.iter().copied()).current_dir(root);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let warnings = String::from_utf8(output.stderr).unwrap();
    let warnings = warnings.lines().filter(|line| line.starts_with("warning: probe@"));
    String::from_utf8(output.stdout).unwrap() + &String::from_iter(warnings)
}

fn run(root: &Path, variables: &[(&str, &str)]) -> String {
    output(root, env!("CARGO"), "run --release --offline", variables)
}

/// Returns the commit.
fn commit(root: &Path) -> String {
    let commit = "-c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet -m first";
    for words in ["init --quiet", "add .", commit] {
        output(root, "git", words, &[]);
    }
    output(root, "git", "rev-parse HEAD", &[]).trim().into()
}

#[test]
fn clones_that_share_a_target_folder_each_get_their_own_code() {
    let here = tempfile::tempdir().unwrap();
    let target = here.path().join("target");
    let clones = ["first", "second"].map(|name| {
        let root = here.path().join(name);
        workspace(&root, name);
        output(&root, env!("CARGO"), "generate-lockfile --offline", &[]);
        (format!("{name} {}", commit(&root)), root)
    });
    for (expected, root) in clones.iter().cycle().take(3) {
        let printed = run(root, &[("CARGO_TARGET_DIR", target.to_str().unwrap())]);
        assert!(printed.starts_with(expected), "{printed}");
    }
}

#[test]
fn a_new_repository_and_a_changed_profile_are_noticed() {
    let here = tempfile::tempdir().unwrap();
    workspace(here.path(), "probe");
    assert!(run(here.path(), &[]).starts_with("probe unknown"));
    let commit = commit(here.path());
    assert!(run(here.path(), &[]).contains(&commit));
    assert!(run(here.path(), &[("CARGO_PROFILE_RELEASE_LTO", "thin")]).contains("LTO=thin"));
    assert!(!run(here.path(), &[]).contains("LTO"));
}

#[test]
fn alignment_survives_a_users_target_flags_and_its_loss_is_recorded() {
    let here = tempfile::tempdir().unwrap();
    let root = here.path().join("clone");
    workspace(&root, "probe");
    fs::create_dir(here.path().join(".cargo")).unwrap();
    let users = "target.'cfg(not(miri))'.rustflags = ['-Cdebuginfo=1']\nbuild.rustflags = ['-C', 'target-cpu=native']";
    fs::write(here.path().join(".cargo/config.toml"), users).unwrap();
    let printed = run(&root, &[]);
    assert!(printed.contains("align-all-functions") && printed.contains("debuginfo"), "{printed}");
    assert!(
        printed.contains("are not used here") && printed.contains("-C target-cpu=native'"),
        "{printed}"
    );
    assert!(!run(&root, &[("RUSTFLAGS", "-Cdebuginfo=1")]).contains("align-all-functions"));
}

#[test]
fn a_package_names_the_commit_that_it_was_made_from() {
    let here = tempfile::tempdir().unwrap();
    workspace(here.path(), "probe");
    commit(here.path());
    let info = r#"{ "path_in_vcs": "a \"sha1\"", "git": { "dirty": true, "sha1": "abc123" } }"#;
    fs::write(here.path().join("crates/probe/.cargo_vcs_info.json"), info).unwrap();
    assert!(run(here.path(), &[]).starts_with("probe abc123 "));
}
