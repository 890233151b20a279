//! `validate --format github`.

use crate::support::levels::{BOOK, CAFE, cafe_with};
use crate::support::{Folder, Output, PATIENCE};

#[test]
fn each_severity_has_its_own_annotation() {
    let level = cafe_with("100", "250").replace("pots: 2", "pots: 0");
    let folder = Folder::with(&[("levels/recipes.yaml", BOOK), ("levels/first.yaml", &level)]);
    let output = folder.run(&["validate", "--format", "github"]).exits(1);
    let expected = [
        "notice file=levels/first.yaml,line=1,col=5,endColumn=9,title=ID_NOT_STEM",
        "warning file=levels/first.yaml,line=6,col=15,endColumn=18,title=TARGET_IMPLAUSIBLE",
        "error file=levels/first.yaml,line=30,col=35,endColumn=36,title=STATION_LIMIT_ZERO",
    ];
    assert_eq!(commands(&output.stdout), expected);
}

#[test]
fn text_from_a_level_stays_inside_its_annotation() {
    let level = cafe_with("id: cafe", "id: \"a%0A\\n::error::b\"");
    let folder = Folder::with(&[("levels/recipes.yaml", BOOK), ("levels/50%,c.yaml", &level)]);
    let output = folder.run(&["validate", "--format", "github"]).exits(0);
    assert_eq!(
        commands(&output.stdout),
        ["notice file=levels/50%25%2Cc.yaml,line=1,col=5,endColumn=23,title=ID_NOT_STEM"]
    );
    assert!(output.stdout.contains("a%250A"), "{}", output.stdout);
}

#[test]
fn paths_start_from_the_checkout_whatever_folder_a_step_runs_in() {
    let folder = Folder::with(&[("game/levels/recipes.yaml", BOOK), ("game/levels/first.yaml", CAFE)]);
    let mut command = folder.command(&["validate", "--format", "github"]);
    command.current_dir(folder.path("game")).env("GITHUB_WORKSPACE", folder.path(""));
    let output = Output::of(&mut command, PATIENCE).exits(0);
    assert_eq!(
        commands(&output.stdout),
        ["notice file=game/levels/first.yaml,line=1,col=5,endColumn=9,title=ID_NOT_STEM"]
    );
}

/// The workflow commands, without their messages.
fn commands(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.trim_start().strip_prefix("::")?.split("::").next()).collect()
}
