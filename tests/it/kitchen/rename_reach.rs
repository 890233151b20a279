//! Renaming a recipe reaches every file that uses it, however the editor came to the level, or is refused.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Editor, campaign};
use crate::support::levels::{BOOK, CAFE, kitchen};
use crate::support::{Client, Setup, assert_mentions, items, string};

const CAMPAIGN: [&str; 4] = ["bistro.yaml", "cafe.yaml", "late/diner.yml", "recipes.yaml"];

fn rename_params(editor: &Editor, uri: &str) -> Value {
    let mut params = editor.client.at(uri, "[$0soup]");
    params["newName"] = json!("broth");
    params["context"] = json!({"includeDeclaration": true});
    params
}

/// Renames the soup from an open level, and returns the names of the files that change. References must agree.
#[track_caller]
fn renamed_files(editor: &mut Editor, uri: &str) -> Vec<String> {
    let params = rename_params(editor, uri);
    let references = editor.client.request("textDocument/references", params.clone());
    let edit = editor.client.request("textDocument/rename", params);
    let changed = Vec::from_iter(items(&edit["documentChanges"]).iter().map(|it| string(&it["textDocument"]["uri"])));
    let referring: BTreeSet<_> = items(&references).iter().map(|place| string(&place["uri"])).collect();
    assert_eq!(referring, changed.iter().copied().collect());
    // This checks the version of each file.
    editor.client.apply_in(&editor.folder, &edit);
    changed.iter().for_each(|uri| assert!(!editor.client.text(uri).contains("soup"), "{uri}"));
    changed.iter().map(|uri| editor.folder.name(uri).to_owned()).collect()
}

#[test]
fn with_no_workspace_folder_the_whole_campaign_changes_and_no_other() {
    let folder = campaign();
    folder.write("levels/sequel/recipes.yaml", BOOK);
    folder.write("levels/sequel/cafe.yaml", CAFE);
    let mut editor = Editor { client: Client::start(), folder };
    let cafe = editor.open("levels/cafe.yaml");
    assert_eq!(renamed_files(&mut editor, &cafe), CAMPAIGN.map(|name| format!("levels/{name}")));
}

#[test]
fn a_hidden_level_changes_too_since_the_game_loads_it() {
    let folder = campaign();
    folder.write("levels/.old.yaml", kitchen("old", 4));
    let mut editor = Editor::new(folder);
    let cafe = editor.open("levels/cafe.yaml");
    assert_eq!(renamed_files(&mut editor, &cafe)[..2], ["levels/.old.yaml", "levels/bistro.yaml"]);
}

#[test]
fn a_level_whose_book_is_out_of_reach_is_refused() {
    let folder = campaign();
    let mut editor = Editor { client: Setup::default().workspace_at(&folder.uri("levels/late")).start(), folder };
    let diner = editor.open("levels/late/diner.yml");
    let params = rename_params(&editor, &diner);
    assert_mentions(&editor.client.refusal("textDocument/rename", params), &["recipe book was not found"]);
}

#[cfg(unix)]
#[test]
fn each_file_changes_once_whichever_way_it_is_spelled() {
    for (root, own, other) in [("link", "link", "levels"), ("link", "levels", "link"), ("levels", "link", "levels")] {
        let folder = campaign();
        folder.link("link", "levels");
        let mut editor = Editor { client: Setup::default().workspace_at(&folder.uri(root)).start(), folder };
        let cafe = editor.open(&format!("{own}/cafe.yaml"));
        editor.open_as(&format!("{other}/bistro.yaml"), &format!("# unsaved\n{}", kitchen("bistro", 2)));
        let mut expected = CAMPAIGN.map(|name| format!("{}/{name}", if name == "bistro.yaml" { other } else { own }));
        expected.sort();
        assert_eq!(renamed_files(&mut editor, &cafe), expected, "the root is {root}");
    }
}

#[cfg(unix)]
#[test]
fn campaigns_that_share_a_book_through_a_link_both_change() {
    let folder = campaign();
    folder.write("sequel/cafe.yaml", CAFE);
    folder.link("sequel/recipes.yaml", "../levels/recipes.yaml");
    let mut editor = Editor::new(folder);
    let cafe = editor.open("levels/cafe.yaml");
    assert_eq!(renamed_files(&mut editor, &cafe)[3..], ["levels/recipes.yaml", "sequel/cafe.yaml"]);
}
