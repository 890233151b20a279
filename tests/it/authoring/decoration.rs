//! Semantic tokens, inlay hints and highlights.

use serde_json::json;

use super::{Author, ICE, KITCHEN, string};
use crate::support::levels::{CAFE, LAKE, UNSOLVABLE, lake_with};
use crate::support::{Encoding, Saved, Setup, assert_none, list, range};

#[test]
fn every_tile_has_a_type_and_a_modifier_of_its_own() {
    let ice = [
        "## comment.wall",
        " _ operator.ice",
        "S function.start",
        "G keyword.goal",
        ". string.dirt",
        "X regexp.coals",
        "~ regexp.lava",
        "i variable.thinIce",
        "1W enumMember.warp",
        "P type.rock",
        "* number.plate",
        "B macro.barrier",
    ];
    assert_eq!(Author::new().open(ICE, "name: S\ngrid: ['## _SG.X~i1WP*B?'] # G").tokens(), ice);

    let kitchen = [
        "a operator.floor",
        "b string.counter",
        "c comment.wall",
        "d comment.void",
        "e type.station",
        "f function.shelf",
        "g keyword.serve",
    ];
    let text = "grid: [abcdefg]\ntiles: {a: {kind: floor}, b: {kind: counter}, c: {kind: wall}, d: {kind: void},\n  \
                e: {kind: floor, station: sink}, f: {kind: floor, station: spawn_shelf, item: leek},\n  \
                g: {kind: floor, station: serve}}";
    assert_eq!(Author::new().open(KITCHEN, text).tokens(), [kitchen, kitchen].concat(), "the grid, then the legend");
}

#[test]
fn tokens_follow_the_files_legend_in_any_encoding() {
    let text = "tiles: {🧊: wall, '.': ice}\ngrid: |\n  🧊🧊.S\n  G🧊\n";
    let (wall, ice) = ("🧊 comment.wall", ". operator.ice");
    let expected = [wall, ice, "🧊🧊 comment.wall", ice, "S function.start", "G keyword.goal", wall];
    for encoding in Encoding::ALL {
        let mut author = Author::with(Setup::default().encoding(encoding));
        for saved in Saved::ALL {
            assert_eq!(author.open(ICE, &saved.text(text)).tokens(), expected, "{encoding:?} {saved:?}");
        }
    }
}

#[test]
fn hints_stand_at_the_ends_of_lines() {
    let lake = ["2 shortest: 11 moves", "5 1↓", "7 10→ 11↑", "8 2→ 3↓ 8← 9↑", "9 6→ 7↑", "10 4← 5↑"];
    let cases: [(&str, &str, &[&str]); _] = [
        (ICE, LAKE, &lake),
        (ICE, &lake_with("par: 11", "par: 3 # 🧊").replace("~ #\"", "~ #\" # hot"), &lake),
        (ICE, "grid: |\n  S_\n  #G", &["1 1→ 2↓"]),
        (ICE, "grid: ['S#', '_G'] # flat", &["0 1↓ 2→"]),
        (ICE, UNSOLVABLE, &[]),
        (KITCHEN, CAFE, &["8 spawn_shelf_0 spawn_shelf_1 chop_board_0 stove_0 burner_1", "10 serve_0"]),
    ];
    let mut author = Author::new();
    for saved in Saved::ALL {
        for (name, text, expected) in cases {
            assert_eq!(author.open(name, &saved.text(text)).hints(), expected, "{saved:?} {text}");
        }
    }
}

#[test]
fn hints_keep_to_the_range_asked_for() {
    let hints = list(Author::new().open(ICE, LAKE).ask("inlayHint", json!({"range": range(2, 0..7)})));
    assert_eq!(hints.iter().map(|hint| &hint["label"]).collect::<Vec<_>>(), ["shortest: 11 moves"]);
}

#[test]
fn highlights_show_what_belongs_together() {
    let ice = "# Mind (3, 0).\ngrid:\n  - S_1*2\n  - 2B1_G\nsolution: right, R\n";
    // The file, the cursor, and each line that has highlights, with those in «».
    let cases: [(&str, &str, &[&str]); _] = [
        (ICE, "*$02", &["- S_1*«2»", "- «2»B1_G"]),
        (ICE, "$0*", &["- S_1«*»2", "- 2«B»1_G"]),
        (ICE, "$0B", &["- S_1«*»2", "- 2«B»1_G"]),
        (ICE, "ri$0ght", &["- «S_1»*2", "- 2B«1»_G"]),
        (ICE, ", $0R", &["- 2B«1_G»"]),
        (ICE, "(3,$0 0)", &["- S_1«*»2"]),
        (ICE, "S$0_", &[]),
        (KITCHEN, "[3, $02]", &["- \"#..«.».....#\"", "spawns: [[1, 2], «[3, 2]»]"]),
        (KITCHEN, "x: $01", &["- \"#«.».==...V#\"", "- {type: spill, x: «1, y: 3»}"]),
        (
            KITCHEN,
            "bur$0ner_1",
            &["- \"#L.P.C.T«B»#\"", "- {type: fire, station: «burner_1», chance_per_s: 0.02, respawn_s: 9}"],
        ),
        (KITCHEN, "\"$0=\":", &["- \"#..«==»...V#\"", "\"«=»\": {kind: counter}"]),
        (KITCHEN, "#L$0.", &["- \"#L«.»P.C.TB#\"", "\"«.»\": {kind: floor}"]),
    ];
    let mut author = Author::new();
    assert_none(cases.into_iter().filter_map(|(name, context, expected)| {
        let found = author.open(name, if name == ICE { ice } else { CAFE }).go_to(context).highlights();
        (found != expected).then(|| format!("at {context:?}: {found:?}"))
    }));
}

impl Author {
    /// Each token's text, type and modifier.
    fn tokens(&mut self) -> Vec<String> {
        let tokens = self.client.tokens(&self.uri).into_iter();
        tokens.map(|token| format!("{} {}", &self.text()[token.bytes], token.kind)).collect()
    }

    /// Each hint's line and label. One that would shift some text fails the test.
    fn hints(&mut self) -> Vec<String> {
        let buffer = self.client.buffer(&self.uri).clone();
        let hints = list(self.ask("inlayHint", json!({"range": buffer.range(0..buffer.text.len())})));
        let describe = |hint: &serde_json::Value| {
            let offset = buffer.bytes(&json!({"start": hint["position"], "end": hint["position"]})).start;
            assert_eq!(buffer.text[offset..].lines().next().unwrap_or_default(), "", "after {hint}");
            format!("{} {}", hint["position"]["line"], string(&hint["label"]))
        };
        hints.iter().map(describe).collect()
    }

    fn highlights(&mut self) -> Vec<String> {
        let mut text = self.text().to_owned();
        for highlight in list(self.ask("documentHighlight", json!({}))).iter().rev() {
            let bytes = self.client.buffer(&self.uri).bytes(&highlight["range"]);
            text.insert(bytes.end, '»');
            text.insert(bytes.start, '«');
        }
        text.lines().filter(|line| line.contains('«')).map(|line| line.trim().replace("»«", "")).collect()
    }
}
