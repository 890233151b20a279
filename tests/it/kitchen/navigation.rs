//! Definitions, references, rename and symbols. Places read `file:line text`, with lines from 1.

use serde_json::{Value, json};

use super::{Editor, cafe_without_pots, campaign};
use crate::support::levels::{BOOK, CAFE, cafe_with, kitchen};
use crate::support::{Buffer, Encoding, Saved, assert_mentions};

const CAFE_FILE: &str = "levels/cafe.yaml";
const BOOK_FILE: &str = "levels/recipes.yaml";

#[test]
fn a_name_leads_to_its_definition() {
    let mut editor = editing_the_cafe();
    let cases = [
        ("[so$0up]", "levels/recipes.yaml:3 soup"),
        ("C.$0TB", "levels/cafe.yaml:20 T"),
        ("burner$0_1", "levels/cafe.yaml:9 B"),
    ];
    for (context, expected) in cases {
        let found = ask(&mut editor, "definition", CAFE_FILE, context, json!({}));
        assert_eq!(places(&editor, &found["result"]), [expected]);
    }
}

#[test]
fn references_reach_closed_levels_and_drafts_but_no_other_campaign() {
    let mut editor = editing_the_cafe();
    editor.open(BOOK_FILE);
    let pools =
        ["_idea.yaml", "bistro.yaml", "cafe.yaml", "late/diner.yml"].map(|name| format!("levels/{name}:24 soup"));
    for (name, context) in [(CAFE_FILE, "[$0soup]"), (BOOK_FILE, "$0soup:"), (BOOK_FILE, "id: $0soup")] {
        let mut found = references(&mut editor, name, context, false);
        found.retain(|place| place != "levels/recipes.yaml:4 soup");
        assert_eq!(found, pools, "{context}");
        assert!(references(&mut editor, name, context, true).contains(&"levels/recipes.yaml:3 soup".to_owned()));
    }
}

#[test]
fn references_to_legend_characters_and_stations_stay_in_the_file() {
    let mut editor = editing_the_cafe();
    assert_eq!(references(&mut editor, CAFE_FILE, "\"$0=\"", false), ["levels/cafe.yaml:11 ="; 2]);
    assert_eq!(
        references(&mut editor, CAFE_FILE, "$0burner_1", true),
        ["levels/cafe.yaml:26 burner_1", "levels/cafe.yaml:9 B"]
    );
}

#[test]
fn only_names_can_be_renamed() {
    let mut editor = editing_the_cafe();
    for (context, name) in [("[so$0up]", "soup"), ("C.$0TB", "T"), ("\"$0T\"", "T"), ("burner$0_1", "burner_1")] {
        let prepared = ask(&mut editor, "prepareRename", CAFE_FILE, context, json!({}))["result"].take();
        let buffer = editor.client.buffer(&editor.folder.uri(CAFE_FILE));
        assert_eq!(&CAFE[buffer.bytes(prepared.get("range").unwrap_or(&prepared))], name);
    }
    for context in ["Corner $0Cafe", "time$0_limit", "kind: $0wall"] {
        assert_eq!(
            ask(&mut editor, "prepareRename", CAFE_FILE, context, json!({}))["result"],
            Value::Null,
            "{context}"
        );
    }
}

#[test]
fn renaming_a_recipe_changes_the_book_and_every_pool_of_its_campaign() {
    for (name, context) in [(CAFE_FILE, "[$0soup]"), (BOOK_FILE, "$0soup:")] {
        let mut editor = editing_the_cafe();
        let unsaved = kitchen("bistro", 2).replace("[soup]", "['soup', slaw, soup] ");
        let bistro = editor.open_as("levels/bistro.yaml", &unsaved);
        if name == BOOK_FILE {
            editor.open(BOOK_FILE);
        }
        let edit = rename(&mut editor, name, context, "broth");
        assert_eq!(edit["documentChanges"].as_array().unwrap().len(), 5, "{edit}");
        assert_eq!(editor.client.text(&bistro), unsaved.replace("soup", "broth"));
        for file in [BOOK_FILE, CAFE_FILE, "levels/late/diner.yml", "levels/_idea.yaml"] {
            let expected = editor.folder.read(file).replace("soup", "broth").replace('\u{feff}', "");
            assert_eq!(editor.client.text(&editor.folder.uri(file)), expected);
        }
    }
}

#[test]
fn a_new_name_is_quoted_where_yaml_would_not_read_it_as_text() {
    for name in ["2025-03-14", "no", "12"] {
        let mut editor = editing_the_cafe();
        let bistro = editor.open_as("levels/bistro.yaml", &kitchen("bistro", 2).replace("[soup]", "['soup', soup]"));
        rename(&mut editor, CAFE_FILE, "[$0soup]", name);
        assert_mentions(editor.client.text(&bistro), &[&format!("['{name}', \"{name}\"]")]);
        editor.shows(BOOK_FILE, &[]);
        editor.shows(CAFE_FILE, &[]);
    }
    let hazard = cafe_with("burner_1", "\"12_0\"").replace("station: stove}", "station: stove, id_prefix: \"12\"}");
    check_rename(&cafe_with("burner_1", "stove_0"), "$0stove_0", "12", &hazard);
}

#[test]
fn renaming_a_legend_character_redraws_the_grid() {
    check_rename(CAFE, "..$0==", "氷", &CAFE.replace('=', "氷"));
    check_rename(CAFE, "\"$0=\"", "🧊", &CAFE.replace('=', "🧊"));
}

#[test]
fn renaming_a_station_sets_its_prefix_and_every_hazard() {
    let two_fires = cafe_with("x: 1, y: 3", "station: 'burner_1'");
    for name in ["hob_1", "hob"] {
        check_rename(&two_fires, "$0burner_1", name, &two_fires.replace("burner", "hob"));
    }
    let unprefixed = cafe_with("burner_1", "stove_0");
    let prefixed = cafe_with("burner_1", "hob_0").replace("station: stove}", "station: stove, id_prefix: hob}");
    check_rename(&unprefixed, "$0stove_0", "hob", &prefixed);

    // Stations that share a legend entry share its prefix.
    let twins = cafe_with("...V", "B..V").replace("x: 1, y: 3", "station: burner_2");
    check_rename(&twins, "$0burner_1", "hob", &twins.replace("burner", "hob"));
}

#[test]
fn a_rename_that_would_break_the_level_is_refused_with_the_reason() {
    let mut editor = editing_the_cafe();
    let cases = [
        ("[$0soup]", "slaw", "slaw"),
        ("[$0soup]", "", "name"),
        ("[$0soup]", "fish, chips", "`fish, chips`"),
        ("C.$0TB", "C", "`C`"),
        ("C.$0TB", "TT", "single character"),
        ("$0burner_1", "hob_2", "1"),
    ];
    for (context, name, reason) in cases {
        let reply = ask(&mut editor, "rename", CAFE_FILE, context, json!({"newName": name}));
        assert_mentions(reply["error"]["message"].as_str().unwrap_or_else(|| panic!("{name:?}: {reply}")), &[reason]);
    }
}

#[test]
fn workspace_symbols_list_levels_and_recipes() {
    let mut editor = editing_the_cafe();
    let mut search = |query| {
        let symbols = editor.client.request("workspace/symbol", json!({"query": query}));
        places(&editor, &symbols.as_array().unwrap().iter().map(|symbol| symbol["location"].clone()).collect())
    };
    assert_eq!(search("BIST"), ["levels/bistro.yaml:1 bistro"]);
    assert_eq!(search("slaw"), ["levels/recipes.yaml:12 slaw", "sequel/recipes.yaml:12 slaw"]);
    assert_eq!(search("").len(), 9);
}

/// The cafe is open. Closed are the rest of its campaign, a draft with a BOM, and a second campaign.
fn editing_the_cafe() -> Editor {
    let folder = campaign();
    folder.write("levels/_idea.yaml", Saved::BomAndCrlf.text(&kitchen("idea", 1)));
    folder.write("sequel/recipes.yaml", BOOK);
    folder.write("sequel/cafe.yaml", cafe_without_pots());
    let mut editor = Editor::new(folder);
    editor.open(CAFE_FILE);
    // Closed files are judged once all of them have been read.
    editor.shows("sequel/cafe.yaml", &["STATION_LIMIT_ZERO"]);
    editor
}

/// The whole reply to a request at the `$0` of `context`.
fn ask(editor: &mut Editor, method: &str, name: &str, context: &str, mut params: Value) -> Value {
    let at = editor.client.at(&editor.folder.uri(name), context);
    params.as_object_mut().unwrap().extend(at.as_object().unwrap().clone());
    let id = editor.client.send_request(&format!("textDocument/{method}"), params);
    editor.client.reply(id)
}

fn references(editor: &mut Editor, name: &str, context: &str, declaration: bool) -> Vec<String> {
    let reply = ask(editor, "references", name, context, json!({"context": {"includeDeclaration": declaration}}));
    places(editor, &reply["result"])
}

/// Applies a rename, and returns its edit.
#[track_caller]
fn rename(editor: &mut Editor, name: &str, context: &str, new_name: &str) -> Value {
    let mut reply = ask(editor, "rename", name, context, json!({"newName": new_name}));
    assert!(reply["result"].is_object(), "{reply}");
    editor.client.apply_in(&editor.folder, &reply["result"]);
    reply["result"].take()
}

#[track_caller]
fn check_rename(before: &str, context: &str, new_name: &str, after: &str) {
    let mut editor = Editor::with_book(BOOK);
    for saved in Saved::ALL {
        let uri = editor.open_as("cafe.yaml", &saved.text(before));
        rename(&mut editor, "cafe.yaml", context, new_name);
        assert_eq!(editor.client.text(&uri), saved.text(after), "{saved:?}");
        assert_eq!(editor.client.findings(&uri), []);
        editor.client.close(&uri);
    }
}

/// One location or a list of them, in files that are saved, sorted.
fn places(editor: &Editor, locations: &Value) -> Vec<String> {
    let place = |location: &Value| {
        let name = editor.folder.name(location["uri"].as_str().unwrap_or_else(|| panic!("no location: {location}")));
        let buffer =
            Buffer { text: editor.folder.read(name).replace('\u{feff}', ""), version: 0, encoding: Encoding::Utf16 };
        let line = location["range"]["start"]["line"].as_u64().unwrap() + 1;
        format!("{name}:{line} {}", &buffer.text[buffer.bytes(&location["range"])])
    };
    let mut places: Vec<_> =
        locations.as_array().map_or(std::slice::from_ref(locations), Vec::as_slice).iter().map(place).collect();
    places.sort();
    places
}
