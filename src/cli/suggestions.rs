//! What `transform` prints for people.

use anstyle::Style;

use super::drawing;
use super::terminal::{BOLD, say};
use crate::base::words::{count, printable};
use crate::ide::{ScriptInfo, VerifiedSuggestion};
use crate::model::GridEditor;

const NARROWEST_PANEL: usize = 18;

pub fn print_scripts<'a>(scripts: impl Iterator<Item = &'a ScriptInfo>) {
    for ScriptInfo { name, purpose, reason } in scripts {
        match reason {
            Some(reason) => say(format_args!("{name:10}does not suit this level: {reason}")),
            None => say(format_args!("{BOLD}{name:10}{BOLD:#}{purpose}")),
        }
    }
}

/// Prints the suggestions next to each other, and then what each changes. Changed cells stand between brackets, so they
/// show without colour too.
pub fn print(grid: &dyn GridEditor, suggestions: &[VerifiedSuggestion], shows_challenge: bool) {
    let Some(widest) = suggestions.iter().map(drawn_width).max() else { return };
    let column = widest.max(NARROWEST_PANEL) + 2;
    let screen = crossterm::terminal::size().ok().filter(|&(columns, _)| columns > 0);
    let screen = screen.map_or(100, |(columns, _)| usize::from(columns));
    let panels = suggestions
        .iter()
        .zip(1..)
        .map(|(suggestion, number)| panel(grid, suggestion, number, column, shows_challenge));
    let blank = " ".repeat(column);
    for row in Vec::from_iter(panels).chunks((screen / column).max(1)) {
        for line in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            say(row.iter().map(|panel| panel.get(line).unwrap_or(&blank).as_str()).collect::<String>().trim_end());
        }
        say("");
    }
    for (VerifiedSuggestion { facts, .. }, number) in suggestions.iter().zip(1..) {
        let legend = facts.legend.iter().map(|(character, meaning)| format!("; {character} = {}", printable(meaning)));
        say(format_args!("{number}. {}{}", facts.changes_in_words(), legend.collect::<String>()));
    }
    say("");
}

fn drawn_width(suggestion: &VerifiedSuggestion) -> usize {
    2 * suggestion.board.size().0 + 1
}

/// The lines of one result, each `column` wide.
fn panel(
    grid: &dyn GridEditor,
    suggestion: &VerifiedSuggestion,
    number: usize,
    column: usize,
    shows_challenge: bool,
) -> Vec<String> {
    let facts = &suggestion.facts;
    let difficulty = match facts.challenge.filter(|_| shows_challenge) {
        Some(score) => format!("challenge {score:.1}"),
        None => facts.effort_in_words(),
    };
    let captions = [
        (BOLD, format!("{number}. {}{}", count(facts.length, "move"), if facts.optimal { "" } else { "?" })),
        (Style::new(), difficulty),
        (Style::new(), count(facts.changes, "change")),
    ];
    let padded = |(style, text): (Style, String)| format!(" {style}{text:width$}{style:#}", width = column - 1);
    let rows = drawing::written(grid, &suggestion.board, &facts.grid, &suggestion.changed);
    let padding = " ".repeat(column - drawn_width(suggestion));
    captions.into_iter().map(padded).chain(rows.into_iter().map(|row| row + &padding)).collect()
}
