//! Whether a keystroke is answered as fast by a busy server, or in a long file, as by an idle one.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::measure::{median, percentile};
use crate::report::{Goal, Report, Table, ms, section, times};
use crate::samples::{USUAL_RULES, floor_cells, gem_game, ice_cells, lake, rule_indents};
use crate::server::Server;
use crate::support::levels::ENDLESS;

const KEYSTROKES: usize = 100;

/// Long enough for the background to get to work again.
const PAUSE: Duration = Duration::from_millis(5);

/// How much longer than on an idle server still counts as "about as fast".
const TOLERANCE: Goal = Goal::AtMost(2.0);

pub const LAKE: &str = "file:///nowhere/lake.ice.yaml";
const SCREE: &str = "file:///nowhere/scree.ice.yaml";
pub const GAME: &str = "file:///nowhere/gems.puzzlescript";

pub fn run(report: &mut Report) {
    section(
        "Keystroke to first diagnostics",
        &format!(
            "On all cores, {KEYSTROKES} keystrokes a row, each of which makes a text that the server has not seen."
        ),
    );
    let table = Table::new(["Keystroke", "Median", "p99", "Median over the idle one"]);
    let mut compare = |idle: (&str, Vec<f64>), busy: (&str, Vec<f64>)| {
        let [usual, slowed] = [&idle, &busy].map(|(_, samples)| median(samples.iter().copied()));
        report.goal(&format!("{}, over idle", busy.0), slowed / usual, TOLERANCE, "×");
        table.row([idle.0.to_owned(), ms(usual), ms(percentile(idle.1, 99)), String::new()]);
        table.row([busy.0.to_owned(), ms(slowed), ms(percentile(busy.1, 99)), times(slowed / usual)]);
    };
    compare(
        ("An ice tile, idle", beside_scree(false, type_tiles)),
        ("An ice tile, during a deep solve of another level", beside_scree(true, type_tiles)),
    );
    compare(
        ("An ice level's name, idle", beside_scree(false, type_name)),
        ("An ice level's name, during its own deep solve", beside_scree(true, type_name)),
    );
    compare(
        ("A PuzzleScript cell, in a file of 1 level", in_game(1, type_cells)),
        ("A PuzzleScript cell, in a file of 100 levels", in_game(100, type_cells)),
    );
    compare(
        ("A PuzzleScript rule, in a file of 1 level", in_game(1, type_directions)),
        ("A PuzzleScript rule, in a file of 100 levels", in_game(100, type_directions)),
    );
}

/// Types with a level open that no search can finish.
fn beside_scree(is_solving: bool, typist: fn(&mut Server) -> Vec<f64>) -> Vec<f64> {
    // With no background budget to speak of, only the Solve lens keeps the server busy.
    let mut server = Server::levelsmith(json!({"ice": {"budget": {"normal": 20_000}}}));
    for (uri, text) in [(SCREE, ENDLESS), (LAKE, &lake(0))] {
        server.open(uri, text);
        server.diagnostics(uri);
    }
    let solve = is_solving.then(|| server.solve(SCREE));
    thread::sleep(20 * PAUSE);
    let samples = typist(&mut server);
    assert_eq!(server.lenses(SCREE).contains("solving"), solve.is_some(), "whether a search outlasted the typing");
    samples
}

/// Types from the moment the file opens, while its levels are being solved.
fn in_game(levels: usize, typist: fn(&mut Server) -> Vec<f64>) -> Vec<f64> {
    let mut server = Server::levelsmith(json!({}));
    server.open(GAME, &gem_game(levels, USUAL_RULES));
    server.diagnostics(GAME);
    typist(&mut server)
}

pub fn type_tiles(server: &mut Server) -> Vec<f64> {
    toggle(server, LAKE, ice_cells, [" ", "."])
}

fn type_name(server: &mut Server) -> Vec<f64> {
    let at = server.text(SCREE).find('\n').unwrap();
    (0..KEYSTROKES).map(|_| paced(server.keystroke(SCREE, at..at, "e"))).collect()
}

pub fn type_cells(server: &mut Server) -> Vec<f64> {
    toggle(server, GAME, floor_cells, [".", "#"])
}

fn type_directions(server: &mut Server) -> Vec<f64> {
    toggle(server, GAME, rule_indents, ["    ", "down"])
}

/// Swaps two texts of one length at some places. The order is a Gray code, so no version of the document comes twice.
fn toggle(server: &mut Server, uri: &str, places: fn(&str) -> Vec<usize>, [off, on]: [&str; 2]) -> Vec<f64> {
    let places = places(server.text(uri));
    let keystroke = |step: usize| {
        let at = places[step.trailing_zeros() as usize];
        let text = if server.text(uri)[at..].starts_with(off) { on } else { off };
        paced(server.keystroke(uri, at..at + off.len(), text))
    };
    (1..=KEYSTROKES).map(keystroke).collect()
}

fn paced(millis: f64) -> f64 {
    thread::sleep(PAUSE);
    millis
}
