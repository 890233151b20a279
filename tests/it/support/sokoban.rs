//! Writes published Sokoban levels as a PuzzleScript game.

use super::levels::{SHED, replaced};

/// [`SHED`]'s rules with these levels, each of which is its rows in the usual notation. `-` is floor too.
pub fn sokoban_game(levels: &[Vec<&str>]) -> String {
    let (head, _) = SHED.split_once("message").unwrap();
    let cell = |character| match character {
        '#' => '#',
        '@' => 'P',
        '+' => 'Q',
        '$' => '*',
        '*' => '@',
        '.' => 'O',
        ' ' | '-' => '.',
        other => panic!("{other:?} is no Sokoban tile"),
    };
    let grid = |rows: &Vec<&str>| {
        let width = rows.iter().map(|row| row.len()).max().unwrap();
        String::from_iter(rows.iter().map(|row| String::from_iter(format!("{row:width$}").chars().map(cell)) + "\n"))
    };
    replaced(head, "P = Player", "P = Player\nQ = Player and Target")
        + &Vec::from_iter(levels.iter().map(grid)).join("\n")
}

/// The levels of a collection, between which are comments and blank lines.
#[allow(dead_code, reason = "only the benchmarks use it")]
pub fn collection(text: &str) -> Vec<Vec<&str>> {
    let lines: Vec<_> = text.lines().collect();
    let is_row = |line: &&str| line.trim_start().starts_with('#');
    lines.split(|line| !is_row(line)).filter(|rows| !rows.is_empty()).map(<[&str]>::to_vec).collect()
}
