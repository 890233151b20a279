//! Which files `validate` looks at.

use serde_json::Value;

use crate::support::levels::{LAKE, UNSOLVABLE};
use crate::support::{Folder, Output, PATIENCE, assert_mentions};

#[test]
fn a_folder_is_searched_for_levels_and_nothing_else() {
    let folder = Folder::with(&[
        (".git/HEAD", "ref: refs/heads/main\n"),
        (".gitignore", "build/\n"),
        (".backup/hidden.ice.yaml", UNSOLVABLE),
        ("build/ignored.ice.yaml", UNSOLVABLE),
        ("a.ice.yaml", UNSOLVABLE),
        ("b.ice.yml", UNSOLVABLE),
        ("deep/er/c.yaml", &format!("game: ice\n{UNSOLVABLE}")),
        ("shopping.yaml", "milk: [1\n"),
    ]);
    assert_eq!(levels(&folder.run(&["validate", "--json", "."]).exits(1)), ["a", "b", "c"]);
    assert_eq!(levels(&folder.run(&["validate", "--json", "build/ignored.ice.yaml"]).exits(1)), ["ignored"]);
}

#[test]
fn a_level_named_twice_is_checked_once() {
    let folder = Folder::with(&[("a.ice.yaml", UNSOLVABLE)]);
    assert_eq!(levels(&folder.run(&["validate", "--json", "a.ice.yaml", "."]).exits(1)), ["a"]);
}

#[test]
fn with_no_path_the_flag_beats_the_environment_which_beats_the_levels_folder() {
    let folder = Folder::with(&[
        ("levels/usual.ice.yaml", UNSOLVABLE),
        ("from-env/env.ice.yaml", UNSOLVABLE),
        ("from-flag/flag.ice.yaml", UNSOLVABLE),
    ]);
    let with_env = |args| Output::of(folder.command(args).env("UNDERCOOKED_LEVELS_DIR", "from-env"), PATIENCE);
    assert_eq!(levels(&folder.run(&["validate", "--json"])), ["usual"]);
    assert_eq!(levels(&with_env(&["validate", "--json"])), ["env"]);
    assert_eq!(levels(&with_env(&["validate", "--json", "--dir", "from-flag"])), ["flag"]);
}

#[test]
fn the_levels_folder_is_found_from_below() {
    let folder = Folder::with(&[("levels/usual.ice.yaml", UNSOLVABLE), ("src/game/main.c", "")]);
    let output = Output::of(folder.command(&["validate", "--json"]).current_dir(folder.path("src/game")), PATIENCE);
    assert_eq!(levels(&output), ["usual"]);
}

#[test]
fn finding_no_level_is_never_a_pass() {
    let folder = Folder::with(&[("levels/shopping.yaml", "milk: 1\n")]);
    for path in [&[][..], &["."], &["levels/shopping.yaml"]] {
        let output = folder.run(&[&["validate"], path].concat()).exits(2);
        assert_mentions(&(output.stdout + &output.stderr), &["level"]);
        assert_eq!(folder.run(&[&["validate", "--json"], path].concat()).exits(2).json()["ok"], false, "{path:?}");
    }
}

#[test]
fn a_missing_file_is_named_even_beside_a_good_one() {
    let folder = Folder::with(&[("lake.ice.yaml", LAKE)]);
    let output = folder.run(&["validate", "lake.ice.yaml", "laek.ice.yaml"]).exits(2);
    assert_mentions(&(output.stdout + &output.stderr), &["laek.ice.yaml"]);
    assert_eq!(folder.run(&["validate", "--json", "laek.ice.yaml"]).exits(2).json()["ok"], false);
}

#[test]
fn ids_are_unique_within_a_folder_only() {
    let twin = format!("id: lake\n{LAKE}");
    let folder = Folder::with(&[("one/lake.ice.yaml", LAKE), ("two/twin.ice.yaml", &twin)]);
    assert_eq!(folder.run(&["validate", "--json", "."]).exits(0).findings(), [] as [Value; 0]);
    folder.write("one/twin.ice.yaml", twin);
    assert_eq!(folder.run(&["validate", "--json", "."]).exits(2).findings()[0]["rule"], "DUPLICATE_ID");
}

/// The level of each finding, in the order printed.
#[track_caller]
fn levels(output: &Output) -> Vec<String> {
    output.findings().iter().map(|finding| finding["level"].as_str().unwrap().to_owned()).collect()
}
