//! Grid actions, and what has to move along with the cells.

use serde_json::{Value, json};

use super::{Author, ICE, KITCHEN, string};
use crate::support::levels::{CAFE, LAKE, cafe_with, lake_with};
use crate::support::{Saved, Setup, assert_mentions, assert_none};

/// Each action at the cell (1,1) of `S~X ii. #_G`, with the rows and the solution that it leaves.
const ICE_ACTIONS: [(&str, &str, &str); 11] = [
    ("Add a row above", "S~X ___ ii. #_G", "DRD"),
    ("Add a row below", "S~X ii. ___ #_G", "DRD"),
    ("Add a column to the left", "S_~X i_i. #__G", "DRD"),
    ("Add a column to the right", "S~_X ii_. #__G", "DRD"),
    ("Remove row 1", "S~X #_G", "DRD"),
    ("Remove column 1", "SX i. #G", "DRD"),
    ("Add a ring of wall", "##### #S~X# #ii.# ##_G# #####", "DRD"),
    ("Mirror left to right", "X~S .ii G_#", "DLD"),
    ("Mirror top to bottom", "#_G ii. S~X", "URU"),
    ("Rotate clockwise", "#iS _i~ G.X", "LDL"),
    ("Rotate anticlockwise", "X.G ~i_ Si#", "RUR"),
];

/// Ways to write a grid: what comes before its rows, between them and after them.
const STYLES: [[&str; 3]; 6] = [
    ["grid: # map\n  - \"", "\"\n  - \"", "\"\n"],
    ["grid:\n- '", "'\n- '", "'\n# Below.\n"],
    ["grid: | # map\n    ", "\n    ", "\n"],
    ["grid: [\"", "\", \"", "\"] # map\n"],
    ["grid: [\n  '", "',\n  '", "',\n]\n"],
    ["grid: [\n  '", "',\n  '", "']\n"],
];

fn written(rows: &str, [before, between, after]: [&str; 3]) -> String {
    format!("{before}{}{after}", rows.replace(' ', between))
}

#[test]
fn every_action_keeps_an_ice_grids_style_and_line_ends() {
    let mut author = Author::new();
    for (style, saved) in STYLES.into_iter().flat_map(|style| [(style, Saved::Plain), (style, Saved::BomAndCrlf)]) {
        let level = |rows, moves| saved.text(&format!("{}solution: {moves}\n", written(rows, style)));
        assert_none(ICE_ACTIONS.into_iter().filter_map(|(title, rows, moves)| {
            let found = author.open(ICE, &level("S~X i$0i. #_G", "DRD")).act(title).text();
            (found != level(rows, moves)).then(|| format!("{title}: {found:?}"))
        }));
    }
}

#[test]
fn no_action_loses_a_comment_or_a_cell_between_commented_rows() {
    let grids = [
        "grid:\n  # top\n  - S_#~ # one\n  # between\n  - 'i$0iX_' # two\n  - \"#_.G\" # three\n",
        "grid: [ # top\n  'S_#~', # one\n  # between\n  'i$0iX_', # two\n  '#_.G' # three\n]\n",
    ];
    let mut author = Author::new();
    for (grid, (title, ..)) in grids.into_iter().flat_map(|grid| ICE_ACTIONS.map(|action| (grid, action))) {
        let mut shown = |text: &str| {
            author.open(ICE, text).act(title);
            author.folder.write(ICE, author.text());
            let shown = author.folder.run(&["show", ICE, "--grid"]).exits(0).stdout;
            (author.text().to_owned(), shown)
        };
        let (text, level) = shown(grid);
        assert_mentions(&text, &["# top\n", "# one\n", "# between\n", "# two\n", "# three\n"]);
        assert_eq!(level, shown("grid: ['S_#~', 'i$0iX_', '#_.G']").1, "{title}:\n{text}");
    }
}

#[test]
fn a_comment_stays_beside_its_row() {
    let cases = [
        ("grid:\n  - $0S_ # a\n  - _G # b", "grid:\n  - S_ # a\n  - __\n  - _G # b"),
        ("grid: [\n  $0S_, # a\n  _G]", "grid: [\n  S_, # a\n  __,\n  _G]"),
        ("grid: [\n  S_,\n  $0_G # b\n]", "grid: [\n  S_,\n  _G, # b\n  __\n]"),
    ];
    let mut author = Author::new();
    for (before, after) in cases {
        assert_eq!(author.open(ICE, before).act("Add a row below").text(), after);
    }
}

#[test]
fn an_ice_level_is_mended_along_with_its_grid() {
    let cases = [
        ("grid: [$0S_, '#G']\nsolution: [right, ↓]", "Rotate clockwise", "solution: [down, ←]"),
        ("grid: [$0S_, '#G']\nsolution: r D", "Mirror top to bottom", "solution: r U"),
        ("grid: [S$0.G]\nsolution: RR", "Remove column 1", "solution: R\n"),
        ("grid: [$0S_G]\n# levelsmith: allow MECHANIC_UNUSED at 1,0", "Add a ring of wall", "at 2,1"),
        ("tiles: {'#': lava, o: wall}\ngrid: [$0SG]", "Add a ring of wall", "[oooo, oSGo, oooo]"),
        ("grid: ['$0####', '#S #', '# G#']", "Add a row below", "'####', '#  #', '#S #'"),
        ("grid: |\n  $0# S\n  # G", "Remove column 0", "|\n  _S\n  _G"),
    ];
    let mut author = Author::new();
    for (before, title, after) in cases {
        let text = author.open(ICE, &format!("{before}\n")).act(title).text();
        assert!(text.contains(after), "{title}: {text}");
    }
}

#[test]
fn a_clean_level_stays_clean_when_mirrored_or_rotated() {
    let mut author = Author::new();
    for (title, ..) in &ICE_ACTIONS[7..] {
        assert_eq!(author.open(ICE, LAKE).go_to("$0~").act(title).broken_rules(), [""; 0], "{title}");
    }
}

#[test]
fn spawns_hazards_and_station_ids_follow_every_action() {
    // From the cell (1,1): the rows, the spawn, the spill, the end of the obstacle's path, and the burner's number.
    let actions = [
        ("Add a row above", "T.B. .... .... V..=", "[2, 3]", "x: 3, y: 0", "[2, 0]", 1),
        ("Add a row below", "T.B. .... .... V..=", "[2, 3]", "x: 3, y: 0", "[2, 0]", 1),
        ("Add a column to the left", "T..B. ..... V...=", "[3, 2]", "x: 4, y: 0", "[3, 0]", 1),
        ("Add a column to the right", "T..B. ..... V...=", "[3, 2]", "x: 4, y: 0", "[3, 0]", 1),
        ("Remove row 1", "T.B. V..=", "[2, 1]", "x: 3, y: 0", "[2, 0]", 1),
        ("Remove column 1", "TB. ... V.=", "[1, 2]", "x: 2, y: 0", "[1, 0]", 1),
        ("Add a ring of wall", "###### #T.B.# #....# #V..=# ######", "[3, 3]", "x: 4, y: 1", "[3, 1]", 1),
        ("Mirror left to right", ".B.T .... =..V", "[1, 2]", "x: 0, y: 0", "[1, 0]", 0),
        ("Mirror top to bottom", "V..= .... T.B.", "[2, 0]", "x: 3, y: 2", "[2, 2]", 1),
        ("Rotate clockwise", "V.T ... ..B =..", "[0, 2]", "x: 2, y: 3", "[2, 2]", 1),
        ("Rotate anticlockwise", "..= B.. ... T.V", "[2, 1]", "x: 0, y: 0", "[0, 1]", 0),
    ];
    let mut author = Author::new();
    for style in [STYLES[0], STYLES[3], STYLES[4]] {
        let level = |rows: &str, spawn, spill, end, burner| {
            let wall = if rows.contains('#') { "  \"#\": {kind: wall}\n" } else { "" };
            format!(
                "id: cafe\nname: Cafe\norder: 1\ntime_limit: 60\ntarget_score: 1\n{}tiles:\n  .: {{kind: floor}}\n  \
                 '=': {{kind: counter}}\n  V: {{kind: floor, station: serve}}\n  T: {{kind: floor, station: stove}}\n  \
                 B: {{kind: floor, station: stove, id_prefix: burner}}\n{wall}spawns: [{spawn}] # here\n\
                 orders: {{pool: [soup], concurrent: 1, spawn_interval: [1, 2], deadline: 9}}\nhazards:\n\
                 - {{type: spill, {spill}}}\n- {{type: fire, station: 'burner_{burner}'}}\n\
                 - {{type: moving_obstacle, path: [{spawn}, {end}], period_s: 1}}\n",
                written(rows, style)
            )
        };
        let before = level("T.B. .$0... V..=", "[2, 2]", "x: 3, y: 0", "[2, 0]", 1);
        assert_none(actions.into_iter().filter_map(|(title, rows, spawn, spill, end, burner)| {
            let found = author.open(KITCHEN, &before).act(title).text();
            (found != level(rows, spawn, spill, end, burner)).then(|| format!("{title}:\n{found}"))
        }));
    }
}

#[test]
fn a_legend_entry_that_loses_its_last_cell_is_reported_and_kept() {
    let mut author = Author::new();
    author.open(KITCHEN, CAFE).go_to("$0TB").act("Remove column 7");
    assert_mentions(author.text(), &["#L.P.C.B#", "station: burner_0"]);
    assert_eq!(author.broken_rules(), ["UNUSED_LEGEND"]);
}

#[test]
fn an_action_that_would_break_the_level_is_disabled_with_a_reason() {
    let cases = [
        (KITCHEN, cafe_with("#........#", "#$0........#"), "Remove row 2", "spawn"),
        (KITCHEN, cafe_with("TB#", "T$0B#"), "Remove row 1", "burner_1"),
        (KITCHEN, cafe_with("V#", "$0V#").replace("burner_1", "stove_0"), "Remove column 8", "serve"),
        (KITCHEN, cafe_with("V#", "$0V#").replace("deadline: 45", "deadline: 0"), "Rotate clockwise", "errors"),
        (ICE, "grid: [$0SG]".to_owned(), "Remove row 0", "too small"),
        (ICE, format!("grid: [$0SG{}]", "_".repeat(254)), "Add a ring of wall", "256"),
    ];
    let (mut author, mut plain) = (Author::new(), Author::with(Setup::default()));
    for (name, text, title, reason) in cases {
        let action = author.open(name, &text).action(title).expect(title);
        assert_mentions(string(&action["disabled"]["reason"]), &[reason]);
        assert_eq!(action.get("edit"), None);
        assert_eq!(plain.open(name, &text).action(title), None, "a client that cannot grey it out");
    }
}

#[test]
fn disabled_actions_do_not_bury_a_fix() {
    let mut author = Author::new();
    author.open(KITCHEN, &cafe_with("#........#", "#$0?.......#"));
    let range = author.client.buffer(&author.uri).range(author.cursor..author.cursor);
    let actions = author.client.actions(&author.uri, &range, json!({"diagnostics": []}));
    assert!(!actions.is_empty() && actions.iter().all(|action| action["kind"] == "quickfix"), "{actions:#?}");
    assert_eq!(author.rewrites().len(), 11);
}

#[test]
fn actions_are_offered_only_on_a_sound_grid() {
    let mut author = Author::new();
    for (text, expected) in [(lake_with("#S", "#$0S"), 11), (lake_with("#S", "#$0S#"), 0), (lake_with("11", "$011"), 0)]
    {
        assert_eq!(author.open(ICE, &text).rewrites().len(), expected, "{text}");
    }
}

impl Author {
    fn rewrites(&mut self) -> Vec<Value> {
        let range = self.client.buffer(&self.uri).range(self.cursor..self.cursor);
        let mut actions = self.client.actions(&self.uri, &range, json!({"diagnostics": [], "only": ["refactor"]}));
        actions.retain(|action| action["title"] != "State what this level needs");
        actions
    }

    fn action(&mut self, title: &str) -> Option<Value> {
        self.rewrites().into_iter().find(|action| action["title"] == title)
    }

    #[track_caller]
    fn act(&mut self, title: &str) -> &mut Self {
        let action = self.action(title).unwrap_or_else(|| panic!("no {title:?} in:\n{}", self.text()));
        assert_eq!(action.get("disabled"), None, "{title} in:\n{}", self.text());
        self.client.apply(&action["edit"]);
        self
    }
}
