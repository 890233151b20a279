//! Time and memory at ten times the usual size.

use std::path::Path;
use std::time::Instant;

use serde_json::json;

use crate::machine::{OneCore, peak_bytes};
use crate::measure::{json_command, median, millis_since, timed};
use crate::report::{Report, Table, figure, mib, ms, or_dash, section};
use crate::samples::{USUAL_LEVELS, USUAL_RULES, gem_game, lake};
use crate::server::Server;
use crate::support::{Folder, levelsmith};
use crate::typing::{GAME, type_cells};

const RUNS: usize = 3;
const USUAL_FILES: usize = 100;

pub fn run(_: &mut Report) {
    long_games();
    large_folders();
}

fn long_games() {
    section(
        "A PuzzleScript file at ten times the size",
        &format!(
            "`validate` solves every level, on one core. The server has all cores; its times are to the first \
             diagnostics, and its peak covers some typing. Median of {RUNS}."
        ),
    );
    let table = Table::new(["Game", "`validate`", "Its peak", "Start and open", "Keystroke", "Server's peak"]);
    for (levels, rules) in [(1, 1), (10, 1), (1, 10)].map(|(a, b)| (a * USUAL_LEVELS, b * USUAL_RULES)) {
        let game = gem_game(levels, rules);
        let folder = Folder::with(&[("gems.puzzlescript", &game)]);
        let [time, peak] = validate(&folder.path("gems.puzzlescript"), 0);
        let open = || {
            let start = Instant::now();
            let mut server = Server::levelsmith(json!({}));
            server.open(GAME, &game);
            server.diagnostics(GAME);
            (millis_since(start), server)
        };
        let opening = median((0..RUNS).map(|_| open().0));
        let (_, mut server) = open();
        let keystroke = median(type_cells(&mut server));
        let name = format!("{levels} levels, {rules} rules");
        table.row([name, time, peak, ms(opening), ms(keystroke), peak_of(&server)]);
    }
}

fn large_folders() {
    section(
        "An ice folder at ten times the size",
        &format!(
            "Distinct small levels, each with a wrong par. `validate` has one core. The server has all, and is timed \
             from its start until every file has its diagnostics. Median of {RUNS}."
        ),
    );
    let table = Table::new(["Files", "`validate`", "Its peak", "Whole workspace", "Server's peak"]);
    for files in [USUAL_FILES, 10 * USUAL_FILES] {
        let folder = Folder::with(&[]);
        let names: Vec<_> = (0..files).map(|number| format!("{number}.ice.yaml")).collect();
        // A closed file with no finding gets no diagnostics to wait for.
        names.iter().enumerate().for_each(|(number, name)| folder.write(name, lake(number) + "par: 1\n"));
        let [time, peak] = validate(&folder.path(""), 1);
        let load = || {
            let (uris, start) = (names.iter().map(|name| folder.uri(name)).collect(), Instant::now());
            let mut server = Server::start(levelsmith().arg("lsp"), json!({"rootUri": folder.uri("")}));
            server.diagnostics_of_all(uris);
            (millis_since(start), server)
        };
        let loading = median((0..RUNS).map(|_| load().0));
        table.row([figure(files as f64), time, peak, ms(loading), peak_of(&load().1)]);
    }
}

/// The cells for its time and its peak memory.
fn validate(path: &Path, exit_code: i32) -> [String; 2] {
    let _pinned = OneCore::pin_or_warn();
    let mut command = json_command("validate", path);
    let millis = median((0..RUNS).map(|_| {
        let (output, millis) = timed(&mut command);
        let gave_up = output.exits(exit_code).findings().into_iter().find(|finding| finding["rule"] == "SOLVER_LIMIT");
        assert_eq!(gave_up, None);
        millis
    }));
    [ms(millis), or_dash(peak_bytes(&command).ok().map(mib))]
}

fn peak_of(server: &Server) -> String {
    or_dash(server.resident().ok().map(|resident| mib(resident.peak)))
}
