//! Presets on games whose objects are not called what Sokoban's are, or do not play as they do.

use serde_json::Value;

use crate::support::levels::shed_with_levels;
use crate::support::{Folder, column, items, strings};

/// Spaces part the objects, semicolons the lines of a section, and spaces the rows.
fn game(objects: &str, sections: [&str; 4], rows: &str) -> String {
    let objects: String = objects.split(' ').map(|name| format!("{name}\nred\n\n")).collect();
    let [legend, layers, rules, conditions] = sections.map(|section| section.replace("; ", "\n"));
    format!(
        "OBJECTS\n\n{objects}LEGEND\n{legend}\nSOUNDS\nCOLLISIONLAYERS\n{layers}\nRULES\n{rules}\n\
         WINCONDITIONS\n{conditions}\nLEVELS\n\n{}\n",
        rows.replace(' ', "\n")
    )
}

fn transform(game: &str, options: &str) -> Value {
    let folder = Folder::with(&[("a.pz", game)]);
    folder.run(&Vec::from_iter("transform a.pz --json".split(' ').chain(options.split(' ')))).exits(0).json()
}

/// The grid of each result of a preset, with spaces between its rows.
fn grids(game: &str, preset: &str) -> Vec<String> {
    let report = transform(game, &format!("--preset {preset} --candidates 300"));
    items(&report["results"]).iter().map(|result| strings(&result["grid"]).join(" ")).collect()
}

fn places(grid: &str, characters: &str) -> Vec<usize> {
    grid.match_indices(|character| characters.contains(character)).map(|(place, _)| place).collect()
}

#[test]
fn names_make_no_difference() {
    let sokoban = shed_with_levels("#######\n#.....#\n#.P*#.#\n#..O..#\n#######");
    let renamed = sokoban.replace("Crate", "Kiste").replace("Target", "Ziel").replace("Wall", "Crate");
    for preset in ["repair", "polish", "harder", "simplify", "tighten", "shuffle", "inspire", "backward"] {
        assert_eq!(grids(&renamed, preset), grids(&sokoban, preset), "{preset}");
    }
}

#[test]
fn where_the_player_is_a_cursor_the_pieces_are_moved() {
    let rows = "@@@@@@ @O__O@ @_P*_@ @____@ @C_O_@ @@@@@@";
    let sections = [
        "Pawn = Robot or Captain; @ = Space; _ = Deck; P = Deck and Player; * = Deck and Hatch; O = Robot; C = Captain",
        "Background; Space, Deck; Hatch; Pawn; Player",
        "[ > Player | Space ] -> [ Player | Space ]; [ > Player Pawn ] -> [ Player > Pawn ]; \
         [ > Pawn | Deck ] -> [ Deck | Pawn ]; [ > Pawn | Space ] -> [ Deck | Space ]",
        "some Captain on Hatch",
    ];
    let game = game("Background Space Deck Hatch Robot Captain Player", sections, rows);
    for grid in grids(&game, "polish") {
        assert!(places(&grid, "P") == places(rows, "P") && places(&grid, "C") != places(rows, "C"), "{grid}");
    }
    for grid in grids(&game, "shuffle") {
        assert!(places(rows, "@").iter().all(|place| places(&grid, "@").contains(place)), "{grid}");
    }
}

#[test]
fn a_game_with_no_wall_and_no_crate_has_presets() {
    let sections = [
        ". = Background; P = Player; F = Fruit",
        "Background; Player, Fruit",
        "[ > Player | ... | Fruit ] -> [ | ... | Player ]; [ > Player ] -> [ Player ]",
        "no Fruit",
    ];
    let game = game("Background Player Fruit", sections, "......F. ........ F......F ......FF ........ P.......");
    assert_eq!(column(&transform(&game, "--list")["unavailable"], "name"), ["mend", "simplify", "backward"]);
    assert!(
        grids(&game, "harder")
            .iter()
            .all(|grid| places(grid, "F") != places("......F. ........ F......F ......FF ........ P.......", "F"))
    );
    assert!(!grids(&game, "inspire").is_empty());
}

#[test]
fn decoration_stays_where_it_is_and_a_shadow_goes_with_its_crate() {
    let rows = "####### #.f..f# #.P*#.# #f.O..# #######";
    let sections = [
        ". = Background; # = Wall; P = Player; * = Crate and Shadow; O = Target; f = Flower; \
         @ = Crate and Shadow and Target; g = Flower and Player; h = Flower and Crate and Shadow; + = Player and Target",
        "Background; Flower; Target; Shadow; Player, Wall, Crate",
        "[ > Player | Crate ] -> [ > Player | > Crate ]",
        "all Target on Crate",
    ];
    let game = game("Background Flower Target Shadow Player Wall Crate", sections, rows);
    for preset in ["harder", "shuffle", "inspire", "backward"] {
        let report = transform(&game, &format!("--preset {preset} --candidates 300"));
        for result in items(&report["results"]) {
            assert_eq!(places(&strings(&result["grid"]).join(" "), "fgh"), places(rows, "f"), "{result}");
            assert_eq!(result["legend"], serde_json::json!({}), "{result}");
        }
    }
}

#[test]
fn where_a_rule_keeps_the_player_on_the_floor_the_gap_round_it_is_the_wall() {
    let rows = "....... .P___.. ._____. .___E_. .......";
    let sections = [
        ". = Background; _ = Floor; P = Player and Floor; E = Exit and Floor",
        "Background; Floor; Exit; Player",
        "[ > Player | no Floor ] -> cancel",
        "all Player on Exit",
    ];
    let game = game("Background Floor Exit Player", sections, rows);
    for grid in grids(&game, "harder") {
        let rows = Vec::from_iter(grid.split(' '));
        assert!(
            rows[0] == "......."
                && rows[4] == rows[0]
                && rows.iter().all(|row| row.starts_with('.') && row.ends_with('.'))
        );
    }
    assert_eq!(grids(&game, "tighten")[0].matches('_').count(), 4);
}

#[test]
fn a_wall_that_only_rules_enforce_is_not_taken_for_the_floor() {
    let rows = "###### #P...# #....# #....# ######";
    let sections = [
        ". = Background and Canvas; # = Wall; P = Player and Canvas and Paint",
        "Background; Canvas; Paint; Wall; Player",
        "[ > Player | Wall ] -> cancel; [ Paint Wall ] -> [ Paint ]; late [ Player ] -> [ Player Paint ]",
        "all Canvas on Paint",
    ];
    let game = game("Background Canvas Paint Wall Player", sections, rows);
    for grid in [grids(&game, "polish"), grids(&game, "inspire")].concat() {
        assert!(places(rows, "#").iter().all(|place| places(&grid, "#").contains(place)), "{grid}");
    }
}
