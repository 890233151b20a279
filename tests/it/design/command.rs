//! `levelsmith analyse`, and the challenge in other commands.

use expect_test::expect;
use serde_json::{Value, json};

use super::{FILE, LEDGE, ROUND_THE_PIT, analyse, echo_with};
use crate::support::levels::{BOOK, CAFE, ECHO, SHED, UNSOLVABLE, replaced};
use crate::support::sokoban::sokoban_game;
use crate::support::{Folder, assert_mentions, column, items};

#[test]
fn each_rule_has_a_use_in_each_level() {
    let levels = analyse(FILE, ECHO);
    let uses: Vec<_> = levels.iter().map(|level| column(&level["rules"], "use").join(" ")).collect();
    assert_eq!(
        uses,
        [
            "needed never never needed never never never",
            "never needed never never needed never never",
            "needed needed optional needed needed never never",
            "optional never never optional never never never",
        ]
    );
    let without = json!({"status": "solved", "length": 11, "moves": ROUND_THE_PIT, "optimal": true});
    assert_eq!(
        levels[3]["rules"][3],
        json!({"line": 79, "use": "optional", "witness": ROUND_THE_PIT, "without": without})
    );
    assert_eq!([&levels[3]["file"], &levels[3]["level"], &levels[3]["length"]], [&json!(FILE), &json!("4"), &json!(7)]);
}

#[test]
fn the_worth_of_a_rule_that_forbids_shows_without_it() {
    let level = &analyse(FILE, &replaced(ECHO, "#P.*.~..E#", "#P...~..E#"))[3];
    assert_eq!(level["length"], 11);
    assert_eq!([&level["rules"][2]["use"], &level["rules"][2]["without"]["length"]], [&json!("optional"), &json!(7)]);
}

#[test]
fn the_report_for_people() {
    let folder = Folder::with(&[(FILE, &echo_with("(needs: pits)\n"))]);
    expect![[r#"
        echo.puzzlescript level 1: ✓ 4 moves: RRRR
          # # # # # # #
          # P * ~ . E #
          # # # # # # #
          Challenge 0.6 of 10: 0 of 4 moves without progress, 0.0 bits of risk a step, 0% hidden dead ends.
          It has 1 shortest solution.

        echo.puzzlescript level 2: ✓ 6 moves: RXXXDD
          # # # # # # # # #
          # P . ░ _ . . B #
          # # D # # # # # #
          # # E # # # # # #
          # # # # # # # # #
          ░ spare cell
          Challenge 1.2 of 10: 3 of 6 moves without progress, 0.1 bits of risk a step, 4% hidden dead ends.
          It has 4 shortest solutions.
          A dead end can be entered in 5 moves: XXXXX.
          Shortest 2: XXXRDD
          Shortest 3: XRXXDD
          Shortest 4: XXRXDD

        echo.puzzlescript level 3: ✓ 13 moves: DRRRRDRRXLLDD
          # # # # # # # # #
          # P ░ ░ # ░ ░ B #
          # . * .[~]. ░ _ #
          # ░ ░ ░ # . . . #
          # # # # # D # # #
          # # # # # E # # #
          # # # # # # # # #
          [ ] idle piece   ░ spare cell
          Challenge 3.1 of 10: 5 of 13 moves without progress, 1.1 bits of risk a step, 68% hidden dead ends.
          It has 3 shortest solutions.
          A dead end can be entered in 1 move: X. After RRX, a player can go on for 31 moves unawares.
          The solution wins without using line 77.
          Shortest 2: DRRRRRRDXLLDD
          Shortest 3: DRRRRRDRXLLDD

        echo.puzzlescript level 4: ✓ 7 moves: RRRRRRR
          # # # # # # # # # #
          # P . * . ~ . . E #
          # ░ # # # # # # ░ #
          # ░ ░ ░ ░ ░ ░ ░ ░ #
          # # # # # # # # # #
          ░ spare cell
          INTENT_BROKEN: this level needs `pits`, but can be won without using it: DDRRRRRRRUU
          Challenge 0.6 of 10: 0 of 7 moves without progress, 0.0 bits of risk a step, 0% hidden dead ends.
          It has 1 shortest solution.
          With pits deleted, it is 11 moves.
          With line 73 deleted, it is 11 moves.
          With line 79 deleted, it is 11 moves.
          DDRRRRRRRUU wins without using pits, line 73 or line 79.
          Untouched by some win: Crate (3,1) and Pit (5,1).

        line  rule                                               1  2  3  4
              pits                                               ●  ·  ●  ○
              doors                                              ·  ●  ●  ·
              haunting                                           ·  ·  ·  ·
        73    [ > Player | Crate ] -> [ > Player | > Crate ]     ●  ·  ●  ○
        75    [ action Player | ... | Bell ] -> [ Player | ...…  ·  ●  ●  ·
        77    [ > Player | Pit ] -> cancel                       ·  ·  ○  ·
        79    late [ Crate Pit ] -> [ ]                          ●  ·  ●  ○
        81    [ Bell Plate ] [ Door ] -> [ Bell Plate ] [ ]      ·  ●  ●  ·
        83    [ > Player | Ghost ] -> [ > Player | > Ghost ]     ·  ·  ·  ·
        85    [ > Player | stationary Crate ] -> [ > Player | …  ·  ·  ·  ·

        ● needed   ○ optional   · never   ? unknown   - used, but the level cannot be won

        level  length    challenge
        1      4 moves   0.6        ██
        2      6 moves   1.2        █████
        3      13 moves  3.1        ████████████
        4      7 moves   0.6        ██
    "#]]
    .assert_eq(&folder.run(&["analyze", FILE]).exits(0).stdout);
}

#[test]
fn cells_that_nothing_can_get_to_are_unreachable_and_not_spare() {
    let level = &analyse(FILE, &replaced(ECHO, "#P*~.E#\n#######", "#P*~.E#\n#######\n#.....#\n#######"))[0];
    assert_eq!(level["unreachable"], json!(Vec::from_iter((1..6).map(|x| json!({"x": x, "y": 3})))));
    assert_eq!(level["spare"], json!([]));
}

#[test]
fn a_crate_that_a_row_of_crates_replaces_is_still_touched() {
    let pushing_rows = replaced(ECHO, "(shout", "[ > Crate | Crate ] -> [ > Crate | > Crate ]\n(shout");
    let level = &analyse(FILE, &replaced(&pushing_rows, "#######\n#P*~.E#\n#######", "#######\n#P**.##\n##E####"))[0];
    assert_eq!(level["moves"], "RD");
    assert!(items(&level["pieces"]).iter().all(|piece| piece["untouched"] == false), "{level}");
}

#[test]
fn an_ice_level_has_a_use_for_each_kind_of_tile() {
    let level = &analyse("ledge.ice.yaml", LEDGE)[0];
    assert_eq!(column(&level["mechanics"], "name"), ["dirt", "coals", "lava"]);
    assert_eq!(column(&level["mechanics"], "use"), ["needed", "optional", "never"]);
    assert_eq!(level["mechanics"][0]["without"]["status"], "unsolvable");
}

#[test]
fn a_level_that_cannot_be_won_has_no_score() {
    let level = &analyse("none.ice.yaml", UNSOLVABLE)[0];
    assert_eq!(
        [&level["status"], &level["challenge"], &level["routes"]],
        [&json!("unsolvable"), &Value::Null, &json!([])]
    );
}

#[test]
fn a_small_budget_gives_unknown_and_never_a_guess() {
    let folder = Folder::with(&[(FILE, ECHO)]);
    let whole = analyse(FILE, ECHO);
    for bound in [["--max-states", "3"], ["--time", "0"]] {
        let levels = folder.run(&["analyse", "--json", bound[0], bound[1], FILE]).exits(0).json_lines();
        let uses = |levels: &[Value]| {
            levels.iter().flat_map(|level| column(&level["rules"], "use")).map(str::to_owned).collect()
        };
        let (uses, truths): (Vec<_>, Vec<_>) = (uses(&levels), uses(&whole));
        assert!(uses.iter().any(|found| found == "unknown"), "{uses:?}");
        assert!(uses.iter().zip(&truths).all(|(found, truth)| found == truth || found == "unknown"), "{uses:?}");
    }
}

#[test]
fn what_cannot_be_analysed_is_refused_by_name() {
    let broken = replaced(ECHO, "#P*~.E#", "#P*?.E#");
    let folder = Folder::with(&[(FILE, ECHO), ("cafe.yaml", CAFE), ("recipes.yaml", BOOK), ("broken.pz", &broken)]);
    assert_mentions(&folder.run(&["analyse", "--level", "9", FILE]).exits(2).stderr, &["no level 9"]);
    assert_mentions(&folder.run(&["analyse", "cafe.yaml"]).exits(2).stderr, &["cafe.yaml", "nothing to analyse"]);
    assert_mentions(&folder.run(&["analyse", "broken.pz"]).exits(2).stderr, &["`?` is not in the legend"]);
}

#[test]
fn a_level_that_misleads_scores_above_a_longer_walk() {
    let walk = vec!["##########################", "#@---------------------$.#", "##########################"];
    let twisted = vec!["######", "#-.--#", "#-$$-#", "#.#@-#", "#----#", "######"];
    let levels = analyse(FILE, &sokoban_game(&[walk, twisted]));
    let [walk, twisted] = [0, 1].map(|level| &levels[level]["challenge"]);
    assert!(walk["length"].as_u64() > twisted["length"].as_u64(), "{walk} {twisted}");
    assert!(walk["score"].as_f64().unwrap() + 1.0 < twisted["score"].as_f64().unwrap(), "{walk} {twisted}");
}

#[test]
fn a_score_from_part_of_the_graph_is_marked_as_an_estimate() {
    let folder = Folder::with(&[(FILE, ECHO)]);
    let challenge = |states| {
        folder.run(&["analyse", "--json", "--level=3", "--max-states", states, FILE]).json()["challenge"].take()
    };
    assert_eq!([&challenge("300")["is_estimate"], &challenge("100000")["is_estimate"]], [true, false]);
}

#[test]
fn show_axes_and_the_transformer_agree_on_the_score() {
    let folder = Folder::with(&[(FILE, SHED)]);
    let scores =
        || Vec::from_iter(analyse(FILE, &folder.read(FILE)).iter().map(|level| level["challenge"]["score"].clone()));
    let axes = folder.run(&["axes", "--json", FILE]).exits(0).json();
    assert_eq!(Vec::from_iter(items(&axes).iter().map(|row| row["challenge"].clone())), scores());
    assert_eq!(folder.run(&["show", "--json", "--level=2", FILE]).json()["challenge"], scores()[1]);
    let transform =
        ["transform", FILE, "--level=2", "--preset=shuffle", "--rank=challenge", "--candidates=300", "--json"];
    let results = folder.run(&[&transform[..], &["--write=1"]].concat()).exits(0).json()["results"].take();
    let ranked: Vec<_> = items(&results).iter().map(|result| result["challenge"].as_f64().unwrap()).collect();
    assert!(ranked.len() > 1 && ranked.is_sorted_by(|a, b| a >= b), "{ranked:?}");
    assert_eq!(scores()[1], ranked[0]);
}

#[test]
fn validate_names_the_rules_that_fire_in_no_level() {
    let lines = |text: &str| {
        let findings = Folder::with(&[(FILE, text)]).run(&["validate", "--json", FILE]).exits(0).findings();
        let unfired = findings.iter().filter(|finding| finding["rule"] == "RULE_NEVER_FIRES");
        Vec::from_iter(unfired.map(|finding| finding["line"].as_u64().unwrap()))
    };
    assert_eq!(lines(ECHO), [83, 85]);
    // The rule fires only in a play that no solution is near.
    let haunted =
        replaced(&replaced(ECHO, "E = Exit\n", "E = Exit\nG = Ghost\n"), "#........#\n", "#........#\n####G#####\n");
    assert_eq!(lines(&haunted), [86]);
}
