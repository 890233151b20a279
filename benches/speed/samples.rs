//! Generated levels and games of any size, and places in them to type.

use crate::support::levels::{LAKE, LAKE_MOVES, replaced, shed_with};

pub const USUAL_LEVELS: usize = 10;
pub const USUAL_RULES: usize = 20;

/// The letters that stand for gems. Their pairs give enough rules for ten times the usual game.
const GEMS: &str = "ABCDEFGHIJKLMNQ";

/// Each `?` is a wall or floor, and none is in the way of the solution.
const ROOM: &str = "\
########
#?????.#
#??....#
#......#
#.*.*A.#
#P...B.#
#..OO..#
########
";

/// The byte offsets of the plain ice in a level with quoted rows.
pub fn ice_cells(level: &str) -> Vec<usize> {
    let row = |(at, opening): (usize, &str)| {
        let start = at + opening.len();
        start..start + level[start..].find('"').unwrap()
    };
    level.match_indices("- \"").flat_map(row).filter(|&at| level.as_bytes()[at] == b' ').collect()
}

/// A small ice level. No two numbers give the same grid, so that no verdict can be reused.
pub fn lake(number: usize) -> String {
    let mut level = replaced(&replaced(LAKE, "par: 11\n", ""), &format!("solution: {LAKE_MOVES}\n"), "");
    for (bit, at) in ice_cells(&level).into_iter().rev().enumerate() {
        if number as u64 >> bit & 1 == 1 {
            level.replace_range(at..=at, ".");
        }
    }
    level
}

/// A Sokoban with up to 128 distinct levels, in which pairs of gems can be pushed, with one rule for each pair.
pub fn gem_game(levels: usize, rules: usize) -> String {
    let each_gem = |line: fn(char) -> String| GEMS.chars().map(line).collect::<String>();
    let pairs = GEMS.chars().flat_map(|near| GEMS.chars().map(move |far| (near, far)));
    // The indent leaves room to type a direction.
    let push = |(near, far)| format!("     [ > Player | {near} | {far} ] -> [ > Player | > {near} | > {far} ]\n");
    let pushes: String = pairs.take(rules - 1).map(push).collect();
    let game = shed_with("\nLEGEND", &(each_gem(|gem| format!("\nGem{gem} {gem}\nred\n")) + "\nLEGEND"));
    let game = replaced(&game, "Wall or Crate", &format!("Wall or Crate{}", each_gem(|gem| format!(" or Gem{gem}"))));
    let game = replaced(&game, "\nWINCONDITIONS", &(pushes + "\nWINCONDITIONS"));
    let (head, _) = game.split_once("message").unwrap();
    head.to_owned() + &(0..levels).map(room).collect::<Vec<_>>().join("\n")
}

fn room(number: usize) -> String {
    let cell = |bit: usize| if number >> bit & 1 == 1 { "#" } else { "." };
    (0..ROOM.matches('?').count()).fold(ROOM.to_owned(), |room, bit| room.replacen('?', cell(bit), 1))
}

/// The byte offsets of the floor in the middle level of a [`gem_game`], leaving out the cells that tell levels apart.
pub fn floor_cells(game: &str) -> Vec<usize> {
    let starts: Vec<_> = game.match_indices("\n\n########\n").map(|(at, _)| at + 2).collect();
    ROOM.match_indices('.').map(|(at, _)| starts[starts.len() / 2] + at).collect()
}

/// The byte offsets at which the rules of a [`gem_game`] have room for a direction.
pub fn rule_indents(game: &str) -> Vec<usize> {
    game.match_indices("     [").map(|(at, _)| at).collect()
}
