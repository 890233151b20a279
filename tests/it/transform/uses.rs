//! The four uses of the language, each on a Sokoban level of its kind.

use super::Level;

const CRATES: &str = "*@";
const TARGETS: &str = "O@+";
const PLAYER: &str = "P+";

#[test]
fn inspiration_furnishes_an_empty_room() {
    let rules = "choose 4 [No Crate][No Target] -> [Crate][Target]
                 choose 1 [No Crate] -> [Player]";
    for result in Level::sokoban(".... .... .... ....").transform_by(rules, "--candidates 120").four() {
        assert_eq!([CRATES, TARGETS, PLAYER].map(|kind| result.cells_among(kind).len()), [4, 4, 1], "{result:?}");
    }
}

#[test]
fn an_unwinnable_level_is_made_solvable() {
    let rules = "choose 12 [Crate | No Obstacle] -> [ | Crate]
                 or [Player | No Obstacle] -> [ | Player]
                 choose 6 option 0.4 [Wall] -> []
                 or option 0.1 [No Obstacle No Target] -> [Wall]
                 choose 1 [Target][No Wall No Target] -> [][Target]";
    let level = Level::sokoban("####### #*.#..# #.P*.O# #..#.O# #######");
    assert_eq!(level.shortest(), None);
    for result in level.transform_by(rules, "--candidates 200").four() {
        assert_eq!([CRATES, TARGETS, PLAYER].map(|kind| result.cells_among(kind).len()), [2, 2, 1], "{result:?}");
    }
}

#[test]
fn polish_tries_every_start() {
    let level = Level::sokoban("###### #....# #.*#O# #P*.O# #....# ######");
    let found = level.transform_by("choose 1 [No Obstacle][Player] -> [Player][]", "");
    assert_eq!(found.report["exhausted"], true);
    assert_eq!(found.report["distinct"], level.cells_among(".O").len());
    for result in found.four() {
        assert_eq!([CRATES, TARGETS, "#"].map(|kind| result.cells_among(kind) == level.cells_among(kind)), [true; 3]);
    }
}

#[test]
fn backward_design_puts_targets_where_the_crates_end() {
    let rules = "[Crate] -> [Placeholder Crate]
                 choose 40 [Player | Crate | No Obstacle] -> [ | Player | Crate]
                 or [Player | No Obstacle] -> [ | Player]
                 [Crate] -> [Target]
                 [Placeholder] -> [Crate]";
    let level = Level::sokoban("####### #.....# #.*#*.# #.P...# ##...## #######");
    for result in level.transform_by(rules, "--candidates 100").four() {
        assert_eq!(result.cells_among(CRATES), level.cells_among(CRATES));
        assert_eq!(result.cells_among(TARGETS).len(), 2);
    }
}
