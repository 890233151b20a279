//! Where `transform` finds its rules, what it prints, and what it refuses.

use expect_test::expect;

use super::{Level, ONE_WALL, lake};
use crate::support::levels::{BOOK, CAFE, LAKE, UNSOLVABLE, shed_with, shed_with_levels};
use crate::support::{Folder, assert_mentions, column, files_ending, repository};

#[test]
fn results_are_drawn_side_by_side_with_their_changes_marked() {
    let printed =
        Level::sokoban("###### #P.*O# ######").run_beside("choose 1 [Wall] -> []", "transform --region 1,0,2,0");
    let drawn: Vec<_> = printed.stdout.lines().filter(|line| line.contains('#')).collect();
    expect![[r#"
        | #[.]# # # #         # #[.]# # #
        | # P . * O #         # P . * O #
        | # # # # # #         # # # # # #
    "#]]
    .assert_eq(&format!("|{}\n", drawn.join("\n|")));
    assert_mentions(&printed.exits(0).stdout, &["1. 2 moves", "2. 2 moves", "effort", "1 change", "exhausted"]);
}

#[test]
fn rules_come_from_the_flag_then_the_level_then_the_file_beside_it() {
    let adding = |tile| format!("choose 1 [Ice] -> [{tile}]");
    let folder =
        Folder::with(&[("lake.ice.yaml", LAKE), ("lake.transform", &adding("Rock")), ("other", &adding("Coals"))]);
    let grid = |options: &[&str]| {
        let report = folder.run(&[&["transform", "lake.ice.yaml", "--json"], options].concat()).exits(0).json();
        report["results"][0]["grid"].to_string()
    };
    assert!(grid(&[]).contains('P'));
    folder.write("lake.ice.yaml", format!("{LAKE}transform: |\n  {}\n", adding("ThinIce")));
    assert!(grid(&[]).contains('i'));
    assert!(grid(&["--rules", "other"]).contains('X'));
}

#[test]
fn the_example_rules_give_results() {
    let folder = repository("examples/puzzlescript");
    for rules in files_ending(&folder, ".transform") {
        Level::crates(1).transform_by(&std::fs::read_to_string(rules).unwrap(), "--candidates 100").four();
    }
    for rules in files_ending(&repository("examples/ice"), ".transform") {
        let level = Level::ice_file(&rules.with_extension("ice.yaml"));
        level.transform_by(&std::fs::read_to_string(rules).unwrap(), "--candidates 100").four();
    }
}

#[test]
fn a_mistake_in_the_rules_is_shown_at_its_place() {
    let folder = Folder::with(&[("lake.ice.yaml", LAKE), ("walls", "(one)\nchoose 1 [Ice] -> [Wal]\n")]);
    let refused = folder.run(&["transform", "lake.ice.yaml", "--rules", "walls"]).exits(2);
    assert_mentions(&refused.stderr, &["TRANSFORM_NAME", "walls:2:20", "did you mean `Wall`"]);
}

#[test]
fn wrong_calls_are_refused_with_the_cause() {
    let cases = [
        ("", "--preset"),
        ("--preset herder", "harder"),
        ("--preset polish --level 2", "no level 2"),
        ("--preset polish --region 1,2,3", "four numbers"),
        ("--preset polish --region 20,20,30,30", "10×8"),
        ("--preset polish --min-length 9 --max-length 3", "at least 9"),
        ("--preset polish --needs dort", "did you mean `dirt`"),
        ("--preset polish --needs dirt --avoids dirt", "both"),
        ("--preset polish --finding NO_CHOICES", "mend"),
        ("--finding NO_CHOICES", "no finding `NO_CHOICES`"),
        ("--preset mend", "no finding"),
        ("--preset polish --top 0", "--top"),
        ("--rules missing.transform", "missing.transform"),
    ];
    let level = lake();
    for (options, cause) in cases {
        assert_mentions(&level.run(&format!("transform {options}")).exits(2).stderr, &[cause]);
    }
}

#[test]
fn levels_that_no_solver_can_judge_are_refused() {
    let dice = shed_with("[ > Player", "random [ > Player");
    let folder = Folder::with(&[("cafe.yaml", CAFE), ("recipes.yaml", BOOK), ("dice.pz", &dice)]);
    let run = |file| folder.run(&["transform", file, "--preset", "polish"]);
    assert_mentions(&run("cafe.yaml").exits(2).stderr, &["ice and PuzzleScript"]);
    assert_mentions(&run("dice.pz").exits(2).stderr, &["random"]);
}

#[test]
fn candidates_without_a_player_or_a_change_are_dropped_unsolved() {
    for rules in ["[Player] -> []", "[Wall] -> [Wall]", "choose 1 [Ice] -> [Goal]", "choose 1 [Ice] -> [Warp1]"] {
        assert_eq!(lake().transform_by(rules, "").report["distinct"], 0, "{rules}");
    }
    let already_won = "[Crate] -> [] [Target] -> [Target Crate]";
    assert_eq!(Level::crates(1).transform_by(already_won, "").report["distinct"], 0);
}

#[test]
fn an_empty_list_comes_with_its_cause() {
    let cases = [
        ("[Player] -> []", "", "playable"),
        ("[Wall] -> []", "", "every variant cannot be won"),
        (ONE_WALL, "--min-length 90", "asked"),
    ];
    for (rules, options, cause) in cases {
        let output = lake().run_beside(rules, &format!("transform {options}")).exits(1);
        assert_mentions(&output.stdout, &["nothing to suggest", cause]);
    }
}

#[test]
fn too_many_targets_are_named_as_the_cause() {
    let rules = "[Crate] -> [Placeholder Crate] choose 9 [Player | Crate | No Obstacle] -> [ | Player | Crate]
                 or [Player | No Obstacle] -> [ | Player] [Crate] -> [Target] [Placeholder] -> [Crate]";
    // No crate can be pushed onto the level's own target, in its pocket.
    let level = Level::sokoban("####### #.....# #.P*..# #....## ###.#O# #######");
    let output = level.run_beside(rules, "transform --candidates 50").exits(1);
    assert_mentions(&output.stdout, &["every variant has more targets than crates"]);
}

#[test]
fn the_presets_are_listed_with_the_reason_for_those_that_do_not_suit() {
    let listed = Level::ice(UNSOLVABLE).run("transform --list --json").exits(0).json();
    assert_eq!(column(&listed["scripts"], "name"), ["repair", "mend", "polish", "shuffle", "inspire"]);
    assert_eq!(column(&listed["unavailable"], "name"), ["harder", "simplify", "tighten", "backward"]);
    assert_mentions(&lake().run("transform --list").stdout, &["does not suit this level: it has no finding"]);
}

#[test]
fn a_player_on_a_target_is_drawn_as_both() {
    let folder = Folder::with(&[("a.pz", &shed_with_levels("######\n#P*.O#\n#....#\n######"))]);
    let printed = folder.run(&["transform", "a.pz", "--preset", "polish", "--top", "9"]).exits(0).stdout;
    assert_mentions(&printed, &["[+]#", "Move the player at (1,1) to (4,1); + = Target and Player"]);
}

#[test]
fn the_level_as_it_is_stands_beside_the_results() {
    let (level, original) = (lake(), lake().transform("--preset polish").report["original"].take());
    assert_eq!([&original["length"], &original["effort"]], [11, level.figure("effort")]);
    assert_mentions(&level.run("transform --preset polish").stdout, &["has 11 moves"]);
}

#[cfg(target_os = "linux")]
mod in_a_terminal {
    use super::*;
    use crate::support::terminal::{Aftermath, Terminal, without_escapes};

    /// Presses Ctrl-C once the progress line counts a solved candidate.
    fn interrupt(folder: &Folder, options: &str) -> Aftermath {
        let mut terminal =
            Terminal::run(folder, &format!("transform lake.ice.yaml --preset inspire --time 600 {options}"), &[]);
        terminal.wait_for("progress", |text| text.matches(" solved").count() > text.matches(" 0 solved").count());
        terminal.press("\x03").finish()
    }

    #[test]
    fn ctrl_c_prints_the_best_so_far() {
        let aftermath = interrupt(&Folder::with(&[("lake.ice.yaml", LAKE)]), "");
        assert_mentions(&without_escapes(&aftermath.output), &[" 1. ", "effort", "# # # # # # # # # #"]);
        assert_eq!(aftermath.code, 0);
    }

    #[test]
    fn ctrl_c_calls_off_the_write() {
        let folder = Folder::with(&[("lake.ice.yaml", LAKE)]);
        assert_eq!(interrupt(&folder, "--write 1").code, 2);
        assert_eq!(folder.read("lake.ice.yaml"), LAKE);
    }
}
