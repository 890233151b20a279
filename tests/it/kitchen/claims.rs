//! Which files below a book are its levels: other tools' YAML is not, and hidden levels get a warning.

use std::fs;

use super::{Editor, NO_FINDINGS, cafe_without_pots, campaign};
use crate::support::levels::{BOOK, CAFE, LAKE};
use crate::support::{Folder, Output, PATIENCE, assert_mentions, string};

const COMPOSE: &str = "name: shop\nservices: {}\n";
const BOOK_FILE: &str = "levels/recipes.yaml";

fn project() -> Folder {
    Folder::with(&[("recipes.yaml", BOOK), ("docker-compose.yml", COMPOSE), ("cafe.yaml", CAFE)])
}

#[test]
fn a_book_in_the_workspace_root_leaves_other_tools_yaml_alone() {
    let folder = project();
    folder.write("world/half.yaml", "grid: []\n");
    folder.write(".github/ci.yml", COMPOSE);
    let mut editor = Editor::new(folder);
    editor.client.findings_when(&editor.folder.uri("world/half.yaml"), |findings| !findings.is_empty());
    editor.open("docker-compose.yml");
    let book = editor.open("recipes.yaml");
    assert_eq!(editor.client.findings(&book), []);
    editor.client.finish();
    assert_eq!(editor.client.publishes(&editor.folder.uri("docker-compose.yml")).count(), 0);
}

#[test]
fn validating_the_current_folder_skips_what_is_plainly_no_level() {
    let folder = project();
    assert_eq!(folder.run(&["validate", "--json", "."]).exits(0).broken_rules(), NO_FINDINGS);
    for broken in ["id: diner\n", "", "name: [\n"] {
        folder.write("diner.yaml", broken);
        assert_mentions(&folder.run(&["validate", "."]).exits(2).stdout, &["diner.yaml"]);
    }
}

#[test]
fn in_a_levels_folder_all_yaml_is_validated() {
    let folder = campaign();
    folder.write("levels/docker-compose.yml", COMPOSE);
    let inside = Output::of(folder.command(&["validate", "."]).current_dir(folder.path("levels")), PATIENCE);
    for output in [folder.run(&["validate", "levels/"]), folder.run(&["validate", "."]), inside] {
        assert_mentions(&output.exits(2).stdout, &["docker-compose.yml"]);
    }
}

/// The paths that the warnings of `validate` name.
#[track_caller]
fn hidden_levels(folder: &Folder, path: &str) -> Vec<String> {
    let findings = folder.run(&["validate", "--json", path]).exits(0).findings();
    for finding in &findings {
        assert_eq!((string(&finding["rule"]), string(&finding["level"])), ("HIDDEN_LEVEL", "recipes"));
        assert_mentions(string(&finding["message"]), &["the game will load", string(&finding["detail"]["path"])]);
    }
    findings.iter().map(|finding| string(&finding["detail"]["path"]).to_owned()).collect()
}

#[test]
fn validate_warns_of_each_level_that_it_skips_and_the_game_loads() {
    let folder = campaign();
    folder.write(".gitignore", "build/\nlocal.yaml\n");
    let loaded = [".backup/deep/cafe.yaml", ".old.yaml", "build/cafe.yml", "late/local.yaml"];
    let drafts = ["_ideas/.old.yaml", ".backup/_cafe.yaml", ".backup/_old/cafe.yaml"];
    for name in loaded.iter().chain(&drafts).chain(&[".git/cafe.yaml", ".cafe.yaml.swp"]) {
        folder.write(&format!("levels/{name}"), cafe_without_pots());
    }
    folder.write("levels/.lake.ice.yaml", LAKE);
    folder.write(".beside.yaml", CAFE);
    assert_eq!(hidden_levels(&folder, "levels"), loaded);
    assert_eq!(hidden_levels(&folder, "."), loaded);
    assert_eq!(hidden_levels(&folder, "levels/late"), ["late/local.yaml"]);

    folder.write(BOOK_FILE, format!("# levelsmith: allow HIDDEN_LEVEL\n{BOOK}"));
    assert_eq!(hidden_levels(&folder, "levels"), NO_FINDINGS);
}

#[test]
fn at_a_repositorys_root_the_folders_and_files_of_other_tools_get_no_warning() {
    let folder = project();
    folder.write(".gitignore", "node_modules/\ntarget/\n");
    for name in [".git/cafe.yaml", "node_modules/a/cafe.yaml", "target/debug/cafe.yaml", ".old.yaml"] {
        folder.write(name, CAFE);
    }
    folder.write(".github/workflows/ci.yml", COMPOSE);
    assert_eq!(hidden_levels(&folder, "."), [".old.yaml"]);
}

#[test]
fn the_warning_on_the_book_follows_the_disk() {
    let folder = campaign();
    folder.write("levels/.old.yaml", CAFE);
    let mut editor = Editor::new(folder);
    let warns_of = |editor: &mut Editor, name: &str| {
        editor.client.findings_when(&editor.folder.uri(BOOK_FILE), |findings| {
            matches!(findings, [only] if only.rule == "HIDDEN_LEVEL" && only.message.contains(&format!("`{name}`")))
        });
    };
    warns_of(&mut editor, ".old.yaml");
    fs::create_dir_all(editor.folder.path("levels/.backup/deep")).unwrap();
    editor.folder.rename("levels/.old.yaml", "levels/.backup/deep/old.yaml");
    warns_of(&mut editor, ".backup/deep/old.yaml");
    editor.folder.rename("levels/.backup/deep/old.yaml", "levels/.backup/deep/_old.yaml");
    editor.shows(BOOK_FILE, &[]);
    editor.folder.write(".gitignore", "late/\n");
    warns_of(&mut editor, "late/diner.yml");
    editor.folder.remove(BOOK_FILE);
    editor.shows(BOOK_FILE, &[]);
    editor.folder.write(BOOK_FILE, BOOK);
    warns_of(&mut editor, "late/diner.yml");
}
