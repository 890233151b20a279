//! Whether many levels, many games or a slow game hold anything up, or fill the memory.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::machine::peak_bytes_of_any_end;
use crate::measure::{json_command, median, millis_since, timed};
use crate::outside::{shared, shared_files};
use crate::report::{Goal, Report, Table, figure, mib, ms, section, times};
use crate::samples::lake;
use crate::server::Server;
use crate::support::levels::trivial_levels;
use crate::support::{Folder, levelsmith};
use crate::typing::{GAME, LAKE, type_tiles};

const RUNS: usize = 5;
const KEYSTROKES: usize = 20;

pub fn run(report: &mut Report) {
    many_levels(report);
    many_games(report);
    slow_games(report);
}

fn many_levels(report: &mut Report) {
    section(
        "A game of 1,000 trivial levels",
        &format!(
            "On all cores, from the start of the process. The server is timed until the wrong par of the last level, which is solved last, is reported. Median of {RUNS}."
        ),
    );
    let mut levels = trivial_levels(1000);
    levels.insert_str(levels.rfind("\n\n").unwrap() + 2, "(par: 99)\n");
    let folder = Folder::with(&[("many.puzzlescript", &levels)]);
    let round = || {
        let validate = timed(&mut json_command("validate", &folder.path("many.puzzlescript")));
        assert_eq!(validate.0.exits(1).broken_rules(), ["1000 PAR_MISMATCH"]);
        let start = Instant::now();
        let mut server = Server::levelsmith(json!({}));
        server.open(GAME, &levels);
        let publishes = (1..).find(|_| !server.diagnostics(GAME).is_empty()).unwrap();
        let millis = millis_since(start);
        assert!(!server.lenses(GAME).contains("solving"), "every level has its verdict");
        [validate.1, millis, f64::from(publishes)]
    };
    let rounds: Vec<_> = (0..RUNS).map(|_| round()).collect();
    let [validate, server, publishes] = [0, 1, 2].map(|index| median(rounds.iter().map(|round| round[index])));
    Table::new(["`validate`", "Server", "Ratio", "Publishes"]).row([
        ms(validate),
        ms(server),
        times(server / validate),
        figure(publishes),
    ]);
    report.goal("1,000 levels: all verdicts in the server, over `validate`", server / validate, Goal::AtMost(3.0), "×");
    report.goal("1,000 levels: publishes", publishes, Goal::AtMost(50.0), "");
}

fn many_games(report: &mut Report) {
    const WHAT: &str = "The server at rest, with the published games as its workspace";
    section(
        "Memory with many games",
        "The games of `corpus` and `real`, once and in five copies. The server is measured once it has read them all. \
         `validate` has a budget of 10 states, so that its peak is that of the games and not of one search.",
    );
    let games = shared_files("puzzlescript/corpus")
        .and_then(|corpus| Ok([corpus, shared_files("puzzlescript/real")?].concat()));
    let Some(games) = report.needs(WHAT, games) else { return };
    let table = Table::new(["Games", "Server reads them in", "Server at rest", "Its peak", "`validate`'s peak"]);
    let mut peaks = Vec::new();
    for copies in [1, 5] {
        let folder = copied(&games, copies);
        let start = Instant::now();
        let mut server = Server::start(levelsmith().arg("lsp"), json!({"rootUri": folder.uri("")}));
        server.symbols("no such name");
        let millis = millis_since(start);
        thread::sleep(Duration::from_millis(500));
        let Some(resident) = report.needs(WHAT, server.resident()) else { return };
        let Some(peak) = report.needs(WHAT, peak_bytes_of_any_end(&json_command("validate", &folder.path("")))) else {
            return;
        };
        table.row([
            figure((copies * games.len()) as f64),
            ms(millis),
            mib(resident.now),
            mib(resident.peak),
            mib(peak),
        ]);
        if copies == 1 {
            report.goal(WHAT, resident.now / f64::from(1 << 20), Goal::AtMost(60.0), " MiB");
        }
        peaks.push(peak);
    }
    report.goal("`validate`'s peak memory with five times the games", peaks[1] / peaks[0], Goal::AtMost(1.25), "×");
}

fn copied(games: &[PathBuf], copies: usize) -> Folder {
    let folder = Folder::with(&[("levelsmith.toml", "[puzzlescript.budget]\nnormal = 10\n")]);
    for (copy, game) in (0..copies).flat_map(|copy| games.iter().map(move |game| (copy, game))) {
        folder.write(&format!("{copy}/{}", game.file_name().unwrap().display()), fs::read(game).unwrap());
    }
    folder
}

fn slow_games(report: &mut Report) {
    const WHAT: &str = "A keystroke beside a slow game, over idle, worst game";
    section(
        "Typing beside and in slow games",
        &format!(
            "On all cores, from the moment the game opens. Beside it, 100 keystrokes change an ice tile, and the idle \
             figure is taken just before. In it, {KEYSTROKES} keystrokes put a direction before a rule, or a letter \
             of one, and are timed to their first diagnostics. Medians."
        ),
    );
    let games = shared_files("puzzlescript/real")
        .and_then(|real| Ok([real, vec![shared("faults/flood.puzzlescript")?]].concat()));
    let Some(games) = report.needs(WHAT, games) else { return };
    let table = Table::new(["Game", "Idle", "Beside it", "Ratio", "In its rules", "Slowest there"]);
    let (mut worst_ratio, mut worst_rule): (f64, f64) = (0.0, 0.0);
    for game in games {
        let text = String::from_utf8_lossy(&fs::read(&game).unwrap()).into_owned();
        let idle = beside(None);
        let busy = beside(Some(&text));
        let in_rules = type_in_rules(&game, &text);
        let typical = median(in_rules.iter().copied());
        worst_ratio = worst_ratio.max(busy / idle);
        worst_rule = worst_rule.max(typical);
        let name = game.file_stem().unwrap().display().to_string();
        table.row([
            name,
            ms(idle),
            ms(busy),
            times(busy / idle),
            ms(typical),
            ms(in_rules.into_iter().fold(0.0, f64::max)),
        ]);
    }
    report.goal(WHAT, worst_ratio, Goal::AtMost(2.0), "×");
    report.goal("A keystroke in a slow game's rules, worst game", worst_rule, Goal::AtMost(20.0), " ms");
}

/// The median time of a keystroke in an ice level, while a game is open if one is given.
fn beside(game: Option<&str>) -> f64 {
    let mut server = Server::levelsmith(json!({}));
    for (uri, text) in [(LAKE, Some(lake(0).as_str())), (GAME, game)] {
        if let Some(text) = text {
            server.open(uri, text);
            server.diagnostics(uri);
        }
    }
    median(type_tiles(&mut server))
}

/// Types `down` and a space before one rule after another, so that the rules are by turns broken and changed.
fn type_in_rules(game: &Path, text: &str) -> Vec<f64> {
    let uri = format!("file:///nowhere/game.{}", game.extension().unwrap().display());
    let mut server = Server::levelsmith(json!({}));
    server.open(&uri, text);
    server.diagnostics(&uri);
    let section = text.to_ascii_lowercase().find("\nrules").unwrap();
    let line_starts = text[section..].match_indices('\n').map(|(at, _)| section + at + 1);
    let rules = line_starts.filter(|&start| text[start..].lines().next().is_some_and(|line| line.contains("->")));
    let mut brackets: Vec<_> =
        rules.filter_map(|start| Some(start + text[start..].find('[')?)).take(KEYSTROKES / 5).collect();
    // From the bottom up, so that typing moves none of the places that are still to come.
    brackets.reverse();
    let keys = brackets.into_iter().flat_map(|at| (at..).zip(["d", "o", "w", "n", " "]));
    let keystroke = |(at, key)| {
        let millis = server.keystroke(&uri, at..at, key);
        thread::sleep(Duration::from_millis(100));
        millis
    };
    keys.map(keystroke).collect()
}
