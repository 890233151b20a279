//! Completion, wherever the cursor is and however little has been typed.

use serde_json::{Value, json};

use super::{Author, ICE, KITCHEN, RECIPES, string};
use crate::support::levels::{BOOK, CAFE, LAKE, cafe_with};
use crate::support::{Saved, Setup, assert_mentions, assert_none, list};

#[test]
fn an_ice_level_can_be_written_by_choosing() {
    let mut author = Author::new();
    author.open(ICE, "").choose("difficulty").choose("tutorial").write("\n").choose("par").write("2\n").choose("grid");
    author.choose("S start").write("___").choose("_ ice").end_line().write("\n  ").choose("row").write("_____");
    for _ in 0..3 {
        author.end_line().write("\n  ").choose("copy of the row above");
    }
    author.cursor -= 2;
    author.choose("G goal");
    let rows = ["S____", "_____", "_____", "_____", "____G"].map(|row| format!("\n  - \"{row}\"")).concat();
    assert_eq!(author.text(), format!("difficulty: tutorial\npar: 2\ngrid:{rows}"));
    assert_eq!(author.broken_rules(), [""; 0]);
}

#[test]
fn a_book_and_a_kitchen_can_be_written_by_choosing() {
    let mut author = Author::new();
    // With no level beside it, an empty file is a book only if it has been one.
    author.open(RECIPES, &format!("$0{BOOK}")).broken_rules();
    author.client.replace(&author.uri, BOOK, "");
    author.choose("recipes").write("tea:\n    ").choose("id").choose("tea");
    author.write("\n    ").choose("name").write("Tea\n    ").choose("base_score").write("9\n    ");
    author.choose("ingredients").choose("kind").write("mint, ").choose("form").choose("raw").end_line();
    author.write("\n    ").choose("steps").choose("kind").choose("serve").write(", ").choose("station").choose("serve");
    assert_eq!(author.broken_rules(), [""; 0], "{}", author.text());
    author.folder.write(RECIPES, author.text());

    author.open(KITCHEN, "").choose("id").choose("cafe").write("\n");
    for (key, value) in [("name", "Cafe\n"), ("order", "1\n"), ("time_limit", "60\n"), ("target_score", "9\n")] {
        author.choose(key).write(value);
    }
    author.choose("grid").choose(". floor").write("mV").end_line().write("\n").choose("tiles");
    author.choose(".").choose("floor").end_line().write("\n  ");
    author.choose("V").choose("floor").write(", ").choose("station").choose("serve").end_line().write("\n  ");
    author.choose("m").choose("floor").write(", ").choose("station").choose("spawn_shelf").write(", ");
    author.choose("item").choose("mint").end_line().write("\n");
    author.choose("spawns").choose("[…]").write("0, 0").end_line().write("\n");
    author.choose("orders").choose("pool").choose("tea").end_line().write("\n  ").choose("concurrent").write("1\n  ");
    author.choose("spawn_interval").write("5, 9").end_line().write("\n  ").choose("deadline").write("30\n");
    author.choose("hazards").choose("type").choose("fire").write("\n    ").choose("station").choose("serve_0");
    assert_eq!(author.broken_rules(), [""; 0], "{}", author.text());
}

#[test]
fn a_choice_fits_its_place_however_the_file_is_saved() {
    // The file, its text, the label chosen, and the text afterwards.
    let cases = [
        (ICE, "na$0", "name", "name: $0"),
        (ICE, "name: a\n$0\npar: 3\n", "grid", "name: a\ngrid:\n  - \"$0\"\npar: 3\n"),
        (ICE, "name: a\ndif$0\npar: 3", "difficulty", "name: a\ndifficulty: $0\npar: 3"),
        (ICE, "di$0ff: easy", "difficulty", "difficulty$0: easy"),
        (ICE, "\"gr$0\"", "grid", "\"grid$0\""),
        (ICE, "name: 🧊\ndifficulty: \"e$0", "easy", "name: 🧊\ndifficulty: \"easy$0"),
        (ICE, "difficulty: e$0 # it's [", "easy", "difficulty: easy$0 # it's ["),
        (ICE, "tiles: {🧊: w$0\npar: 3", "wall", "tiles: {🧊: wall$0\npar: 3"),
        (ICE, "grid: [So]\ntiles:\n  $0", "o", "grid: [So]\ntiles:\n  \"o\": $0"),
        (ICE, "grid:\n  - $0", "row", "grid:\n  - \"$0\""),
        (ICE, "grid:\n- 'S_'\n- $0\n- '_G'", "copy of the row above", "grid:\n- 'S_'\n- \"S_\"$0\n- '_G'"),
        (ICE, "grid:\n  - \"#$0\npar: 3", "~ lava", "grid:\n  - \"#~$0\npar: 3"),
        (ICE, "grid: ['###', '#$0 #']", "P rock", "grid: ['###', '#P$0#']"),
        (ICE, "grid: ['###', '#$0#']", "P rock", "grid: ['###', '#P$0#']"),
        (ICE, "grid: |\n  ###\n  $0", "# wall", "grid: |\n  ###\n  #$0"),
        (KITCHEN, "orders: $0", "pool", "orders: {pool: [$0]}"),
        (KITCHEN, "orders: {de$0, pool: []}", "deadline", "orders: {deadline: $0, pool: []}"),
        (KITCHEN, "orders: {pool: [soup, $0\nid: a", "slaw", "orders: {pool: [soup, slaw$0\nid: a"),
        (KITCHEN, "orders: {pool: ['s$0']}", "soup", "orders: {pool: ['soup$0']}"),
        (KITCHEN, "orders:\n  pool:\n  - leek-s$0", "soup", "orders:\n  pool:\n  - soup$0"),
        (KITCHEN, "hazards:\n  - $0", "type", "hazards:\n  - type: $0"),
        (KITCHEN, "hazards: [\n  $0\n]", "type", "hazards: [\n  {type: $0}\n]"),
        (KITCHEN, "hazards: [{$0", "type", "hazards: [{type: $0"),
        (KITCHEN, "tiles:\n  '[': $0", "kind", "tiles:\n  '[': {kind: $0}"),
        (RECIPES, "recipes:\n  a:\n    requires_plating: $0", "false", "recipes:\n  a:\n    requires_plating: false$0"),
    ];
    let mut author = Author::new();
    let all = Saved::ALL.into_iter().flat_map(|saved| cases.map(|case| (saved, case)));
    assert_none(all.filter_map(|(saved, (name, before, label, after))| {
        let cursor = author.open(name, &saved.text(before)).choose(label).cursor;
        let found = [&author.text()[..cursor], &author.text()[cursor..]].join("$0");
        (found != saved.text(after)).then(|| format!("{saved:?} {before:?} became {found:?}"))
    }));
}

#[test]
fn only_what_fits_is_offered() {
    let cases = [
        (ICE, "difficulty: $0", "tutorial|easy|medium|hard|expert"),
        (ICE, "# na$0", ""),
        (ICE, "difficulty: easy # $0", ""),
        (ICE, "grid:\n  - '##' # a$0", ""),
        (ICE, "name: The $0", ""),
        (ICE, "notes: |\n  a\n  $0", ""),
        (KITCHEN, "orders:\n  pool: [soup]\n  $0\n  deadline: 3", "concurrent|spawn_interval|penalty"),
        (KITCHEN, "orders:\n  pool: $0", "[…]"),
        (KITCHEN, "orders: {pool: [$0", "soup|slaw"),
        (KITCHEN, "tiles: {a: {item: $0", "leek|plate|potato"),
        (KITCHEN, "grid: [.ab]\ntiles:\n  a: {kind: wall}\n  $0", ".|b"),
        (KITCHEN, "grid: ['$0']\ntiles: {a: {kind: void}, b: {kind: floor, station: sink}}", "a void|b sink"),
        (KITCHEN, &cafe_with("burner_1", "$0"), "spawn_shelf_0|spawn_shelf_1|chop_board_0|stove_0|burner_1|serve_0"),
        (RECIPES, "recipes:\n  a:\n    steps:\n      - ki$0\n        seconds: 1", "kind|station"),
    ];
    let mut author = Author::new();
    assert_none(cases.into_iter().filter_map(|(name, text, expected)| {
        let found = author.open(name, text).labels().join("|");
        (found != expected).then(|| format!("{text:?} offers {found:?}"))
    }));
}

#[test]
fn tiles_follow_the_legend_and_the_warps_that_lack_a_partner() {
    let labels = Author::new().open(ICE, "tiles: {o: wall, '.': ice}\ngrid: |\n  114$0").labels();
    let those = |name: &str| labels.iter().filter(|label| label.ends_with(name)).cloned().collect::<Vec<_>>();
    assert_eq!(those("warp"), ["4 warp", "2 warp"]);
    assert_eq!(those("wall").len(), 2);
    assert_eq!(those("dirt"), [""; 0]);
    assert!(labels.contains(&". ice".to_owned()) && !labels.contains(&"␣ ice".to_owned()), "{labels:?}");
}

#[test]
fn choices_come_with_their_docs() {
    let cases = [
        (ICE, "$0", "par", "moves"),
        (ICE, "grid: ['$0']", "X coals", "health"),
        (KITCHEN, "orders: {pool: [$0", "soup", "leek"),
        (KITCHEN, "orders: {$0", "penalty", "default 10"),
    ];
    let mut author = Author::new();
    for (name, text, label, words) in cases {
        assert_mentions(string(&author.open(name, text).offer(label)["documentation"]["value"]), &[words]);
    }
}

#[test]
fn templates_are_free_of_findings_with_or_without_snippets() {
    for mut author in [Author::new(), Author::with(Setup::default())] {
        for (name, label) in [(ICE, "level"), (KITCHEN, "level"), (RECIPES, "book")] {
            author.open(name, "# Mine.\n").choose(label);
            assert!(author.text().lines().count() > 8, "{}", author.text());
            assert_eq!(author.broken_rules(), [""; 0], "{}", author.text());
        }
    }
}

#[test]
fn a_template_is_offered_only_where_nothing_is_written() {
    let mut author = Author::new();
    for (name, text) in [(ICE, LAKE), (ICE, "{"), (ICE, "\"le"), (KITCHEN, CAFE), (KITCHEN, "id: a\n")] {
        assert!(!author.open(name, text).labels().contains(&"level".to_owned()), "{text}");
    }
}

#[test]
fn a_client_without_snippets_gets_plain_text() {
    let offer = Author::with(Setup::default()).open(KITCHEN, "orders: $0").offer("pool");
    assert_eq!((&offer["textEdit"]["newText"], offer.get("insertTextFormat")), (&json!("{pool: []}"), None));
}

#[test]
fn typing_a_space_pops_up_values_but_no_tiles_or_keys() {
    let mut author = Author::new();
    for (text, expected) in [("difficulty: $0", 5), ("grid:\n  - \"# $0\"", 0), ("grid:\n  $0", 0), ("{par: 1, $0", 0)]
    {
        let context = json!({"context": {"triggerKind": 2, "triggerCharacter": " "}});
        assert_eq!(list(author.open(ICE, text).ask("completion", context)).len(), expected, "{text}");
    }
}

impl Author {
    fn labels(&mut self) -> Vec<String> {
        let mut offers = list(self.ask("completion", json!({})));
        offers.sort_by_key(|offer| string(&offer["sortText"]).to_owned());
        offers.iter().map(|offer| string(&offer["label"]).to_owned()).collect()
    }

    #[track_caller]
    fn offer(&mut self, label: &str) -> Value {
        let offer = list(self.ask("completion", json!({}))).into_iter().find(|offer| offer["label"] == label);
        let Some(offer) = offer else { panic!("no {label:?} among {:?} in {:?}", self.labels(), self.text()) };
        offer
    }

    /// Accepts an offer, and puts the cursor where an editor would.
    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut Self {
        let offer = self.offer(label);
        let bytes = self.client.buffer(&self.uri).bytes(&offer["textEdit"]["range"]);
        assert!(bytes.start <= self.cursor && self.cursor <= bytes.end, "editors drop {offer}, away from the cursor");
        let text = string(&offer["textEdit"]["newText"]);
        let (before, after) = if offer["insertTextFormat"] == 2 { expand(text) } else { (text.into(), String::new()) };
        self.cursor = bytes.start + before.len();
        self.client.edit(&self.uri, bytes, &(before + &after));
        self
    }

    fn write(&mut self, text: &str) -> &mut Self {
        self.client.edit(&self.uri, self.cursor..self.cursor, text);
        self.cursor += text.len();
        self
    }

    /// Steps over closing quotes and brackets on the last line.
    fn end_line(&mut self) -> &mut Self {
        self.cursor = self.text().len();
        self
    }
}

/// The text of a snippet, before and after its one tab stop.
fn expand(snippet: &str) -> (String, String) {
    let (before, after) =
        snippet.split_once("$0").map(|(before, after)| (before, after.to_owned())).unwrap_or_else(|| {
            let (before, rest) = snippet.split_once("${1:").expect("a snippet has a tab stop");
            (before, rest.replacen('}', "", 1))
        });
    (before.replace("\\}", "}"), after.replace("\\}", "}"))
}

#[test]
fn an_empty_file_has_one_finding_and_its_fix_is_a_clean_start() {
    for (name, word) in [(ICE, "level"), (KITCHEN, "level"), ("a.puzzlescript", "game")] {
        for text in ["", "\r\n", "\u{feff}"] {
            let mut author = Author::new();
            author.open(name, text);
            let findings = author.client.findings(&author.uri);
            assert_eq!(findings.len(), 1, "{name} {text:?}: {findings:#?}");
            assert_mentions(&findings[0].message, &["empty", &format!("`{word}`")]);
            let range = author.client.buffer(&author.uri).range(0..text.len());
            let actions = author.client.actions(&author.uri, &range, json!({"diagnostics": []}));
            author.client.apply(&actions[0]["edit"]);
            assert_eq!(author.broken_rules(), [""; 0], "{name} {text:?}");
        }
    }
}
