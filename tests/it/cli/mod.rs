//! The command line, as a person or a script sees it.

mod campaign;
mod discovery;
mod explain;
mod fix;
mod fmt;
mod github;
mod import;
mod schema;
mod solve;
mod validate;

use std::process::Stdio;

use crate::support::levels::lake_with_shortcut;
use crate::support::{Folder, PATIENCE, assert_mentions, wait_for_exit};

/// A folder whose one level is `lake.ice.yaml`.
fn folder_with(level: &str) -> Folder {
    Folder::with(&[("lake.ice.yaml", level)])
}

#[test]
fn version_and_help_describe_the_program() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(&["--version"]).exits(0).stdout, format!("levelsmith {}\n", env!("CARGO_PKG_VERSION")));
    assert_mentions(
        &folder.run(&["--help"]).exits(0).stdout,
        &[
            "lsp",
            "validate",
            "solve",
            "play",
            "explain",
            "list",
            "show",
            "axes",
            "new",
            "fmt",
            "import",
            "schema",
            "completions",
        ],
    );
}

#[test]
fn each_shell_gets_completions_for_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Folder::with(&[]).run(&["completions", shell]).exits(0).stdout;
        assert_mentions(&script, &["levelsmith", "validate", "import", "deny-warnings"]);
    }
}

#[test]
fn a_wrong_call_is_exit_code_2() {
    let folder = folder_with(&lake_with_shortcut());
    let calls: [&[&str]; _] = [
        &[],
        &["completions", "cmd"],
        &["schema", "chess"],
        &["schema", "ice", "--book"],
        &["import", "lake.json"],
        &["frobnicate"],
        &["validate", "--no-such-flag"],
        &["solve"],
        &["solve", "lake.ice.yaml", "--algorithm", "luck"],
        &["solve", "lake.ice.yaml", "--max-states", "many"],
        &["solve", "lake.ice.yaml", "--time=-1"],
    ];
    for args in calls {
        let output = folder.run(args).exits(2);
        assert!(output.stdout.is_empty() && !output.stderr.is_empty(), "{args:?}: {output:#?}");
    }
}

#[test]
fn a_closed_pipe_is_not_a_panic() {
    let folder = folder_with(&lake_with_shortcut());
    let calls: [&[&str]; _] = [
        &["completions", "bash"],
        &["schema", "kitchen"],
        &["list", "--dir", "."],
        &["axes", "--dir", "."],
        &["show", "lake.ice.yaml"],
        &["validate", "."],
        &["validate", "--json", "."],
        &["solve", "lake.ice.yaml"],
        &["solve", "--json", "lake.ice.yaml"],
        &["play", "lake.ice.yaml", "--moves", "D"],
        &["explain", "PAR_MISMATCH"],
    ];
    for args in calls {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = folder.command(args).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let status = wait_for_exit(&mut child, PATIENCE);
        let stderr = std::io::read_to_string(child.stderr.take().unwrap()).unwrap();
        assert!(matches!(status.code(), Some(0..=2)), "{args:?}: {status}");
        assert!(!stderr.contains("panic") && !stderr.contains("pipe"), "{args:?}: {stderr}");
    }
}
