//! The language server against yaml-language-server: a keystroke, the start, and memory at rest.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::machine::OneCore;
use crate::measure::{median, millis_since, percentile};
use crate::outside::{self, YAML_SERVER, YAML_SERVER_NO_DEBOUNCE, shared};
use crate::report::{Goal, Report, Table, mib, ms, or_dash, section, times};
use crate::samples::ice_cells;
use crate::server::Server;
use crate::support::data::read_json_lines;
use crate::support::levels::LAKE;

const LEVELS: usize = 100;
const STARTS: usize = 5;

/// The protocol's number for that severity.
const WARNING: u8 = 2;

/// Each pass opens and edits all the levels that are not measured.
const WARM_UP_PASSES: usize = 3;

enum Contender {
    Levelsmith,
    PeerAsShipped(PathBuf),
    PeerWithNoDebounce(PathBuf),
}

impl Contender {
    fn name(&self) -> String {
        match self {
            Self::Levelsmith => "levelsmith",
            Self::PeerAsShipped(_) => "yaml-language-server, with its 200 ms debounce",
            Self::PeerWithNoDebounce(_) => "yaml-language-server, debounce set to zero",
        }
        .to_owned()
    }

    fn start(&self) -> Server {
        match self {
            Self::Levelsmith => Server::levelsmith(json!({})),
            Self::PeerAsShipped(package) | Self::PeerWithNoDebounce(package) => {
                let mut node = std::process::Command::new("node");
                Server::start(node.arg(package.join("bin/yaml-language-server")), json!({"rootUri": null}))
            }
        }
    }
}

pub fn run(report: &mut Report) {
    let mut peer = |what, variable| report.needs(what, outside::node().and_then(|_| outside::folder(variable)));
    let shipped = peer("Start and memory against yaml-language-server", YAML_SERVER);
    let prompt = peer("Keystroke against yaml-language-server with no debounce", YAML_SERVER_NO_DEBOUNCE);
    let peers = [shipped.map(Contender::PeerAsShipped), prompt.map(Contender::PeerWithNoDebounce)];
    let contenders: Vec<_> = [Contender::Levelsmith].into_iter().chain(peers.into_iter().flatten()).collect();
    keystrokes(report, &contenders);
    starts(report, &contenders);
}

fn keystrokes(report: &mut Report, contenders: &[Contender]) {
    section(
        "Keystroke to complete diagnostics",
        &format!(
            "On one core, over standard input and output, after a warm-up on other levels. In each of {LEVELS} ice \
             levels a wall is removed, and the clock runs until every expected finding has arrived, the solver's \
             included. The peer, with its schema store off, checks only the YAML."
        ),
    );
    let Some(file) = report.needs("Keystroke to complete diagnostics", shared("ice/cases.jsonl")) else { return };
    let _pinned = OneCore::pin_or_warn();
    let cases: Vec<_> = read_json_lines(&file).iter().map(Case::new).collect();
    let (measured, others) = cases.split_at(LEVELS);
    let table = Table::new(["Server", "Median", "p99", "Median over levelsmith's"]);
    let mut ours = None;
    for contender in contenders {
        // A new server each round, since levelsmith remembers the levels that it has solved.
        let rounds = if matches!(contender, Contender::PeerAsShipped(_)) { 1 } else { 3 };
        let samples: Vec<_> = (0..rounds).flat_map(|_| round(contender, measured, others)).collect();
        let typical = median(samples.iter().copied());
        let ratio = typical / *ours.get_or_insert(typical);
        table.row([contender.name(), ms(typical), ms(percentile(samples, 99)), times(ratio)]);
        if let Contender::PeerWithNoDebounce(_) = contender {
            let what = "Keystroke: speed against yaml-language-server with its debounce set to zero";
            report.goal(what, ratio, Goal::AtLeast(5.0), "×");
        }
    }
}

/// A level with known findings, and one stray wall whose removal is the keystroke.
struct Case {
    uri: String,
    draft: String,
    wall: usize,
    rules: Value,
}

impl Case {
    fn new(case: &Value) -> Self {
        let mut draft = case["source"].as_str().unwrap().to_owned();
        let wall = ice_cells(&draft)[0];
        draft.replace_range(wall..=wall, "#");
        Self {
            uri: format!("file:///nowhere/{}", case["name"].as_str().unwrap()),
            draft,
            wall,
            rules: case["rules"].clone(),
        }
    }

    fn remove_wall(&self, server: &mut Server) -> Instant {
        server.edit(&self.uri, self.wall..self.wall + 1, " ")
    }

    fn is_complete(&self, diagnostics: &[Value]) -> bool {
        // The data leaves out the hints of these two rules.
        let is_listed = |diagnostic: &&Value| {
            diagnostic["code"] != "DOT_IS_DIRT"
                && (diagnostic["code"] != "HAZARD_DECORATIVE" || diagnostic["severity"] == WARNING)
        };
        let mut rules: Vec<_> =
            diagnostics.iter().filter(is_listed).map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect();
        rules.sort_unstable();
        let is_stale = |diagnostic: &Value| diagnostic["message"].as_str().unwrap().contains("(rechecking)");
        json!(rules) == self.rules && !diagnostics.iter().any(is_stale)
    }
}

fn round(contender: &Contender, measured: &[Case], others: &[Case]) -> Vec<f64> {
    let mut server = contender.start();
    // Small batches fit in the pipes, and sit out a debounce together.
    let passes = if matches!(contender, Contender::PeerAsShipped(_)) { 1 } else { WARM_UP_PASSES };
    (0..passes).flat_map(|_| others.chunks(25)).for_each(|batch| warm_up(&mut server, batch));
    measured.iter().map(|case| keystroke(contender, &mut server, case)).collect()
}

fn warm_up(server: &mut Server, batch: &[Case]) {
    let uris: Vec<_> = batch.iter().map(|case| case.uri.clone()).collect();
    batch.iter().for_each(|case| server.open(&case.uri, &case.draft));
    server.diagnostics_of_all(uris.clone());
    batch.iter().for_each(|case| _ = case.remove_wall(server));
    server.diagnostics_of_all(uris.clone());
    batch.iter().for_each(|case| server.close(&case.uri));
    server.lenses(&uris[0]);
}

fn keystroke(contender: &Contender, server: &mut Server, case: &Case) -> f64 {
    server.open(&case.uri, &case.draft);
    // The edit restarts a debounce, so waiting out the first one would only double the run.
    if !matches!(contender, Contender::PeerAsShipped(_)) {
        server.diagnostics(&case.uri);
    }
    server.lenses(&case.uri);

    let start = case.remove_wall(server);
    let millis = loop {
        let diagnostics = server.diagnostics(&case.uri);
        let millis = millis_since(start);
        match contender {
            Contender::Levelsmith if !case.is_complete(&diagnostics) => continue,
            Contender::Levelsmith => {}
            _ => assert!(diagnostics.is_empty(), "the peer finds fault with {}: {diagnostics:?}", case.uri),
        }
        break millis;
    };
    server.close(&case.uri);
    millis
}

fn starts(report: &mut Report, contenders: &[Contender]) {
    section(
        "Start and memory",
        &format!(
            "On one core, from the start of the process to the first diagnostics of a small ice level, and the \
             resident memory just after. Median of {STARTS}."
        ),
    );
    let _pinned = OneCore::pin_or_warn();
    let table = Table::new(["Server", "Start", "Over levelsmith's", "Memory", "Over levelsmith's"]);
    let mut ours = None;
    for contender in contenders {
        let (millis, bytes): (Vec<_>, Vec<_>) = (0..STARTS).map(|_| start(contender)).unzip();
        let (millis, bytes) = (median(millis), bytes.into_iter().collect::<Result<Vec<_>, _>>().map(median));
        let (our_millis, our_bytes) = ours.get_or_insert((millis, bytes.clone())).clone();
        let (slower, larger) = (millis / our_millis, bytes.clone().and_then(|bytes| Ok(bytes / our_bytes?)));
        let [memory, memory_ratio] = [bytes.map(mib), larger.clone().map(times)].map(|cell| or_dash(cell.ok()));
        table.row([contender.name(), ms(millis), times(slower), memory, memory_ratio]);
        if let Contender::PeerAsShipped(_) = contender {
            let what = "Start: speed against yaml-language-server with its 200 ms debounce";
            report.goal(what, slower, Goal::AtLeast(50.0), "×");
            let what = "Memory with one level open: yaml-language-server's over ours";
            if let Some(larger) = report.needs(what, larger) {
                report.goal(what, larger, Goal::AtLeast(6.0), "×");
            }
        }
    }
}

fn start(contender: &Contender) -> (f64, Result<f64, String>) {
    let uri = "file:///nowhere/lake.ice.yaml";
    let start = Instant::now();
    let mut server = contender.start();
    server.open(uri, LAKE);
    let diagnostics = server.diagnostics(uri);
    let millis = millis_since(start);
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    // Work that a server puts off until after its first answer counts too.
    thread::sleep(Duration::from_millis(100));
    (millis, server.resident().map(|resident| resident.now))
}
