//! The Sokoban levels that Chu, Zheng and Fan (2025) saw people play, and how to compare a figure with their play.

use std::collections::{HashMap, HashSet};

use super::sokoban::sokoban_game;

type Row = HashMap<String, String>;

/// The levels of the study's table, as a PuzzleScript game.
pub fn game(rows: &[Row]) -> String {
    let boards: Vec<_> = rows.iter().map(|row| with_top_row_in_place(&row["board"])).collect();
    sokoban_game(&Vec::from_iter(boards.iter().map(|board| board.split('|').collect())))
}

/// The study's boards have lost the floor that their first rows start with, which leaves some of them open at the top.
/// This moves that row to the right until the player is walled in.
fn with_top_row_in_place(board: &str) -> String {
    let is_closed = |board: &String| {
        let rows: Vec<_> = board.split('|').map(str::as_bytes).collect();
        let player =
            rows.iter().enumerate().find_map(|(y, row)| Some((row.iter().position(|c| b"@+".contains(c))?, y)));
        let mut pending = vec![player.unwrap()];
        let mut seen = HashSet::new();
        while let Some((x, y)) = pending.pop() {
            let Some(&tile) = rows.get(y).and_then(|row| row.get(x)) else { return false };
            if tile != b'#' && seen.insert((x, y)) {
                pending.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
            }
        }
        true
    };
    (0..30).map(|indent| "-".repeat(indent) + board).find(is_closed).unwrap_or_else(|| panic!("{board} stays open"))
}

/// For each level, the share of plays that did not solve it.
pub fn failure_rates(rows: &[Row]) -> Vec<f64> {
    let number = |row: &Row, column: &str| row[column].parse::<f64>().unwrap();
    rows.iter().map(|row| 1.0 - number(row, "solved") / number(row, "played")).collect()
}

/// Spearman's rank correlation. Equal values share the mean of their ranks.
pub fn spearman(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    let centred_ranks = |values: &[f64]| {
        let count = |wanted: &dyn Fn(&&f64) -> bool| values.iter().filter(wanted).count() as f64;
        Vec::from_iter(values.iter().map(|value| count(&|other| *other < value) - count(&|other| *other > value)))
    };
    let [a, b] = [a, b].map(centred_ranks);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
