//! Each preset does its job on the examples.

use super::Level;
use super::level::Variant;
use crate::support::levels::{ENDLESS, UNSOLVABLE};
use crate::support::{assert_mentions, ice_files, number, repository};

fn example(name: &str) -> Level {
    Level::ice_file(&repository(&format!("examples/ice/{name}.ice.yaml")))
}

/// One of each game.
fn examples() -> [Level; 2] {
    [example("lake"), Level::crates(2)]
}

#[test]
fn repair_changes_as_little_as_it_can_and_leaves_start_and_goal() {
    let cases = [(Level::ice(UNSOLVABLE), "SG"), (Level::sokoban("####### #..#..# #P*#.O# #..#..# #######"), "PO")];
    for (level, fixed) in cases {
        assert_eq!(level.shortest(), None);
        let results = level.transform("--preset repair --candidates 1500").some();
        assert_eq!(results[0].changes.len(), 1, "{results:?}");
        assert!(results.is_sorted_by_key(|result| (result.changes.len(), std::cmp::Reverse(result.effort))));
        assert!(results.iter().all(|result| result.cells_among(fixed) == level.cells_among(fixed)), "{results:?}");
    }
}

#[test]
fn polish_moves_only_the_start() {
    for (level, start) in examples().into_iter().zip(["S", "P+"]) {
        for result in level.transform("--preset polish").some() {
            let mut expected = [level.cells_among(start), result.cells_among(start)].concat();
            expected.sort_by_key(|&(x, y)| (y, x));
            assert_eq!(result.changes, expected);
        }
    }
}

#[test]
fn harder_raises_the_effort() {
    examples().iter().for_each(|level| check_harder(level, 1500));
}

#[test]
fn a_level_has_an_effort_even_if_the_solver_needs_fewer_states() {
    let level = Level::ice_file(&repository("benches/heavy/rocks3-14.ice.yaml"));
    assert!(level.figure("effort") > number(&level.run("solve --json").json()["states"]));
}

#[test]
fn simplify_removes_tiles_and_keeps_the_length() {
    examples().iter().for_each(|level| check_simplify(level, 100));
}

#[test]
#[ignore = "takes minutes in a debug build"]
fn harder_and_simplify_work_on_the_other_examples() {
    let ice = ice_files(&repository("examples/ice"));
    for level in ice.iter().map(|path| Level::ice_file(path)).chain((1..=4).map(Level::crates)) {
        check_harder(&level, 6000);
        check_simplify(&level, 500);
    }
}

fn check_harder(level: &Level, candidates: usize) {
    let effort = level.figure("effort");
    for result in level.transform(&format!("--preset harder --candidates {candidates}")).some() {
        assert!(result.effort > effort, "{result:?} is no harder than {effort}");
        assert_eq!(result.figure("effort"), result.effort);
    }
}

#[test]
fn harder_results_are_different_ideas_with_few_changes() {
    let level = Level::crates(1);
    let results = level.transform("--preset harder --candidates 600").four();
    assert!(results[0].changes.len() <= 4, "{results:?}");
    let made = |result: &Variant| Vec::from_iter(result.cells().filter(|(cell, _)| result.changes.contains(cell)));
    for (index, result) in results.iter().enumerate() {
        assert_eq!(result.cells_among("*@").len(), result.cells_among("O@+").len(), "{result:?}");
        assert!(result.length >= level.shortest().unwrap());
        assert!(results[..index].iter().all(|better| made(better).iter().all(|change| !made(result).contains(change))));
    }
}

#[test]
fn more_empty_space_is_not_harder() {
    // All that can be done here is to take away the walls beside the corridor, which adds states and nothing else.
    let level = Level::sokoban("####### #P.*.O# ####### ####### #######");
    let found = level.transform("--preset harder --region 1,2,5,3 --candidates 400");
    assert!(found.results.is_empty() && found.report["solved"] != 0, "{}", found.report);
}

#[test]
fn a_wall_of_any_shape_stays_closed() {
    let level = Level::sokoban("####... #.O#... #..#### #@P...# #..*..# #..#### ####...");
    let inside = |&(x, y): &(usize, usize)| matches!((x, y), (1..=2, 1..=5) | (3..=5, 3..=4));
    for preset in ["harder", "repair", "shuffle", "inspire", "backward"] {
        let results = level.transform(&format!("--preset {preset} --candidates 500")).some();
        assert!(results.iter().all(|result| result.changes.iter().all(inside)), "{preset}: {results:?}");
    }
}

fn check_simplify(level: &Level, candidates: usize) {
    let length = level.shortest();
    let empty = if level.cells_of('S').is_empty() { "." } else { " _" };
    let results = level.transform(&format!("--preset simplify --candidates {candidates}")).results;
    if results.is_empty() {
        // That is right only if each of the inner walls matters.
        let (right, bottom) = (level.rows[0].len() - 1, level.rows.len() - 1);
        for wall in level.cells_of('#').into_iter().filter(|&(x, y)| x % right != 0 && y % bottom != 0) {
            assert_ne!(level.with_cell(wall, &empty[..1]).shortest(), length, "{wall:?} can go from {level:?}");
        }
    }
    for result in results {
        assert_eq!(Some(result.length), length);
        assert!(result.changes.iter().all(|cell| result.cells_among(empty).contains(cell)), "{result:?}");
    }
}

#[test]
fn shuffle_keeps_the_pieces() {
    let kinds = [&["#", "S", "G", "i", "."][..], &["#", "P+", "*@", "O@+"]];
    for (level, kinds) in examples().into_iter().zip(kinds) {
        let census = |level: &Level| kinds.iter().map(|kind| level.cells_among(kind).len()).collect::<Vec<_>>();
        for result in level.transform("--preset shuffle --candidates 80").four() {
            assert_eq!(census(&result), census(&level), "{result:?}");
        }
    }
}

#[test]
fn inspire_furnishes_the_room_and_leaves_its_ring_of_wall() {
    for level in examples() {
        let (right, bottom) = (level.rows[0].len() - 1, level.rows.len() - 1);
        for result in level.transform("--preset inspire --candidates 100").four() {
            assert!(result.changes.len() > 2, "{result:?}");
            assert!(result.changes.iter().all(|&(x, y)| x % right != 0 && y % bottom != 0), "{result:?}");
        }
    }
}

#[test]
fn backward_pulls_crates_off_their_targets_and_so_always_has_a_solution() {
    let level = Level::crates(2);
    let found = level.transform("--preset backward --candidates 50");
    assert_eq!(found.report["solved"], found.report["distinct"]);
    for result in found.four() {
        assert_eq!(["O@+", "#"].map(|kind| result.cells_among(kind) == level.cells_among(kind)), [true; 2]);
    }
}

#[test]
fn a_preset_that_does_not_suit_says_why() {
    assert_mentions(&example("lake").run("transform --preset backward").exits(2).stderr, &["backward", "Crate"]);
    for preset in ["harder", "simplify"] {
        let refused = Level::ice(UNSOLVABLE).run(&format!("transform --preset {preset}")).exits(2);
        assert_mentions(&refused.stderr, &[preset, "repair"]);
    }
    let unknown = Level::ice(ENDLESS).run("transform --preset harder --time 0.2").exits(2).stderr;
    assert!(unknown.contains("not known") && !unknown.contains("repair"), "{unknown}");
}
