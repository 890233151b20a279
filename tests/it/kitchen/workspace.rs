//! A change to one file, and the findings that it causes in others.

use std::fs;

use serde_json::Value;

use super::{Editor, cafe_without_pots, campaign};
use crate::support::levels::{BOOK, CAFE, book_with, cafe_with, kitchen};
use crate::support::{Client, Folder, Setup, rules};

const NO_SINK: [&str; 1] = ["RECIPE_STATION_MISSING"];
const NO_HARDER: [&str; 1] = ["DIFFICULTY_ORDER"];
const NO_POTS: [&str; 1] = ["STATION_LIMIT_ZERO"];
const DINER: &str = "levels/late/diner.yml";

#[test]
fn an_unsaved_book_lights_up_closed_levels_until_it_is_discarded() {
    let mut editor = Editor::new(campaign());
    let book = editor.open("levels/recipes.yaml");
    editor.client.replace(&book, "station: stove", "station: sink");
    for name in ["levels/cafe.yaml", "levels/bistro.yaml", DINER] {
        editor.shows(name, &NO_SINK);
    }
    editor.client.close(&book);
    editor.shows(DINER, &[]);
}

#[test]
fn a_book_changed_outside_the_editor_reaches_open_and_closed_levels() {
    let mut editor = Editor::new(campaign());
    editor.open("levels/cafe.yaml");
    editor.shows("levels/cafe.yaml", &[]);
    for (book, expected) in [(book_with_sink(), &NO_SINK[..]), (BOOK.to_owned(), &[])] {
        editor.folder.write("levels/recipes.yaml", book);
        editor.shows("levels/cafe.yaml", expected);
        editor.shows(DINER, expected);
    }
}

#[test]
fn with_no_workspace_the_book_is_still_found_and_followed() {
    let mut editor = Editor { client: Client::start(), folder: campaign() };
    let uri = editor.open(DINER);
    assert_eq!(editor.client.findings(&uri), []);
    editor.folder.write("levels/recipes.yaml", book_with_sink());
    editor.shows(DINER, &NO_SINK);
    editor.open_as("levels/recipes.yaml", BOOK);
    editor.shows(DINER, &[]);
}

#[test]
fn a_book_that_comes_moves_and_goes_is_followed() {
    let mut editor = Editor::new(Folder::with(&[("levels/late/cafe.yaml", CAFE)]));
    let level = "levels/late/cafe.yaml";
    editor.shows(level, &["RECIPE_BOOK_MISSING"]);
    editor.folder.write("levels/recipes.yaml", BOOK);
    editor.shows(level, &[]);
    editor.folder.write("levels/late/recipes.yml", book_with_sink());
    editor.shows(level, &NO_SINK);
    rename(&editor, "levels/late/recipes.yml", "levels/late/recipes.txt");
    editor.shows(level, &[]);
    fs::remove_file(editor.folder.path("levels/recipes.yaml")).unwrap();
    editor.shows(level, &["RECIPE_BOOK_MISSING"]);
}

#[test]
fn a_half_typed_book_raises_no_false_alarm_in_its_levels() {
    let mut editor = Editor::new(campaign());
    let (book, cafe) = (editor.open("levels/recipes.yaml"), editor.open("levels/cafe.yaml"));
    editor.client.replace(&book, "  soup:", "  \"soup:");
    assert_ne!(editor.client.findings(&book), []);
    editor.client.replace(&cafe, "Corner", "Cosy");
    assert_eq!(editor.client.findings(&cafe), []);
}

#[test]
fn editing_a_level_rejudges_the_closed_one_after_it() {
    let mut editor = Editor::new(campaign());
    let bistro = editor.open("levels/bistro.yaml");
    editor.client.replace(&bistro, "concurrent: 3", "concurrent: 9");
    editor.shows(DINER, &NO_HARDER);
    editor.client.replace(&bistro, "order: 2", "order: 4");
    editor.shows(DINER, &[]);
    editor.shows("levels/bistro.yaml", &NO_HARDER);
}

#[test]
fn creating_renaming_and_deleting_a_level_rejudge_its_neighbour() {
    let mut editor = Editor::new(campaign());
    editor.folder.write("levels/annex.yaml", kitchen("annex", 3));
    editor.shows(DINER, &NO_HARDER);
    rename(&editor, "levels/annex.yaml", "levels/_annex.yaml");
    editor.shows(DINER, &[]);
    rename(&editor, "levels/_annex.yaml", "levels/late/annex.yaml");
    editor.shows(DINER, &NO_HARDER);
    fs::remove_file(editor.folder.path("levels/late/annex.yaml")).unwrap();
    editor.shows(DINER, &[]);
}

#[test]
fn renaming_the_campaigns_folder_moves_its_findings() {
    let folder = campaign();
    folder.write("levels/recipes.yaml", book_with_sink());
    let mut editor = Editor::new(folder);
    editor.shows(DINER, &NO_SINK);
    rename(&editor, "levels", "maps");
    editor.shows(DINER, &[]);
    editor.shows("maps/late/diner.yml", &NO_SINK);
}

#[test]
fn an_edit_republishes_only_what_depends_on_it() {
    let mut editor = Editor::new(campaign());
    let [cafe, bistro, diner] = ["levels/cafe.yaml", "levels/bistro.yaml", DINER].map(|name| editor.open(name));
    editor.folder.write("levels/last.yaml", kitchen("last", 4).replace("pots: 2", "pots: 0"));
    editor.shows("levels/last.yaml", &NO_POTS);
    // A request is answered after all that the open files were due.
    editor.client.lenses(&cafe);
    editor.client.log.clear();
    editor.client.replace(&bistro, "concurrent: 3", "concurrent: 9");
    editor.client.findings_when(&diner, |findings| rules(findings) == NO_HARDER);
    editor.client.finish();
    assert_eq!(editor.client.publishes(&cafe).count(), 0);
}

#[test]
fn a_draft_is_checked_while_it_is_open_and_never_joins_the_campaign() {
    let folder = campaign();
    folder.write("levels/_ideas/cafe.yaml", cafe_without_pots());
    folder.write("levels/last.yaml", kitchen("last", 4).replace("pots: 2", "pots: 0"));
    let mut editor = Editor::new(folder);
    editor.shows("levels/last.yaml", &NO_POTS);
    let draft = editor.open("levels/_ideas/cafe.yaml");
    assert_eq!(rules(&editor.client.findings(&draft)), NO_POTS);
    editor.client.close(&draft);
    editor.shows("levels/_ideas/cafe.yaml", &[]);
    assert_only_findings_in(&mut editor, &["levels/last.yaml", "levels/_ideas/cafe.yaml"]);
}

#[test]
fn campaigns_and_workspace_folders_stay_apart() {
    let (first, second) = (campaign(), campaign());
    first.write("sequel/recipes.yaml", BOOK);
    first.write("sequel/cafe.yaml", CAFE);
    second.write("levels/cafe.yaml", cafe_without_pots());
    let client = Setup::default().workspace(&first).workspace(&second).start();
    let mut editor = Editor { client, folder: first };
    editor.open_as("sequel/recipes.yaml", &book_with_sink());
    editor.shows("sequel/cafe.yaml", &NO_SINK);
    let other = second.uri("levels/cafe.yaml");
    editor.client.findings_when(&other, |findings| rules(findings) == NO_POTS);
    editor.client.log.retain(|message| message["params"]["uri"] != other);
    assert_only_findings_in(&mut editor, &["sequel/cafe.yaml"]);
}

#[test]
fn a_book_above_the_workspace_is_not_its_book() {
    let folder = Folder::with(&[("recipes.yaml", BOOK), ("inner/cafe.yaml", CAFE)]);
    let mut editor = Editor { client: Client::start(), folder };
    let added =
        serde_json::json!({"event": {"added": [{"uri": editor.folder.uri("inner"), "name": "inner"}], "removed": []}});
    editor.client.notify("workspace/didChangeWorkspaceFolders", added);
    editor.shows("inner/cafe.yaml", &["RECIPE_BOOK_MISSING"]);
}

#[test]
fn other_yaml_is_left_alone_near_a_book_and_so_is_a_cookbook() {
    let mut editor = Editor::new(Folder::with(&[
        (".git/HEAD", "ref: refs/heads/main\n"),
        ("recipes.yaml", BOOK),
        ("compose.yaml", "services: {}\n"),
        ("world/cafe.yaml", &cafe_with("pots: 2", "pots: 0")),
    ]));
    editor.open("compose.yaml");
    editor.shows("world/cafe.yaml", &NO_POTS);
    assert_only_findings_in(&mut editor, &["world/cafe.yaml"]);

    let mut editor = Editor::with_book("recipes:\n  - name: Pancakes\n    serves: 4\n");
    let cookbook = editor.open("recipes.yaml");
    assert_eq!(editor.client.lenses(&cookbook), [] as [Value; 0]);
    assert_only_findings_in(&mut editor, &[]);
}

fn book_with_sink() -> String {
    book_with("station: stove", "station: sink")
}

fn rename(editor: &Editor, from: &str, to: &str) {
    fs::rename(editor.folder.path(from), editor.folder.path(to)).unwrap();
}

/// Ends the server, and asserts that no other file ever showed a finding.
#[track_caller]
fn assert_only_findings_in(editor: &mut Editor, names: &[&str]) {
    editor.client.finish();
    for params in editor.client.received("textDocument/publishDiagnostics") {
        let is_expected = names.iter().any(|name| params["uri"] == editor.folder.uri(name));
        assert!(is_expected || params["diagnostics"].as_array().unwrap().is_empty(), "{params}");
    }
}
