//! A long day in the editor: every request is answered, memory stays flat, and the findings never drift.

use std::collections::BTreeMap;
use std::fs;
use std::time::Instant;

use fastrand::Rng;
use serde_json::{Value, json};

use super::disk_events::{ROOT, change_disk};
use crate::support::cpu::await_idle;
use crate::support::levels::{BOOK, CAFE, LAKE, SHED, SLOW, kitchen};
use crate::support::{Client, Folder, PATIENCE, Setup, string};

/// How many steps are sent before any answer is read.
const BURST: usize = 20;

const REQUESTS: &str = "
    textDocument/hover textDocument/completion textDocument/codeLens textDocument/codeAction textDocument/definition
    textDocument/references textDocument/rename textDocument/documentHighlight textDocument/documentSymbol
    textDocument/foldingRange textDocument/semanticTokens/full textDocument/inlayHint textDocument/formatting
    textDocument/documentColor workspace/symbol levelsmith/path levelsmith/board levelsmith/play levelsmith/edit
";

const TYPED: [&str; 14] = ["#", " ", ".", "P", "*", "1", "a", "\n", "\r\n", "\"", "(", ": ", "é", "🧊"];

#[test]
fn a_thousand_steps() {
    soak(Day::new(Disk::Still), 2, 500);
}

#[test]
fn a_thousand_steps_while_the_disk_changes() {
    soak(Day::new(Disk::Changing), 5, 200);
}

#[test]
#[ignore = "takes a release build"]
fn fifty_thousand_steps() {
    soak(Day::new(Disk::Still), 10, 5_000);
}

#[test]
#[ignore = "takes a minute or two"]
fn ten_thousand_steps_while_the_disk_changes() {
    soak(Day::new(Disk::Changing), 50, 200);
}

fn soak(mut day: Day, rounds: usize, steps: usize) {
    let mut memory = Vec::new();
    for _ in 0..rounds {
        for _ in 0..steps / BURST {
            day.burst();
        }
        day.assert_equals_a_fresh_server();
        memory.push(heap_kib(&day.client));
    }
    println!("{:?}; KiB after each round: {memory:?}", day.tally);
    // The first round fills the caches. The slack is for the allocator, and comes to 200 bytes a step of a full run.
    assert!(memory[rounds - 1] < memory[0] + 8 * 1024, "memory grew: {memory:?} KiB");
    day.client.finish();
}

#[derive(Clone, Copy, PartialEq)]
enum Disk {
    Still,
    /// The user saves, and other programs change files, links and folders.
    Changing,
}

struct Document {
    name: String,
    uri: String,
    saved: String,
    is_open: bool,
}

struct Day {
    client: Client,
    folder: Folder,
    disk: Disk,
    documents: Vec<Document>,
    /// The findings on show for each file that has any.
    shown: BTreeMap<String, Value>,
    tally: BTreeMap<&'static str, usize>,
    rng: Rng,
}

impl Day {
    fn new(disk: Disk) -> Self {
        // A closed file keeps the verdict that it got while open, so a fresh server's quick budget must reach it too.
        let quarry = if disk == Disk::Still { SLOW } else { LAKE };
        let files = [
            ("ice/lake.ice.yaml", LAKE),
            ("ice/lake.transform", "choose 2 [ Ice | Wall ] -> [ Wall | Ice ]\n"),
            ("ice/quarry.ice.yaml", quarry),
            ("kitchen/recipes.yaml", BOOK),
            ("kitchen/cafe.yaml", CAFE),
            ("kitchen/diner.yaml", &kitchen("diner", 2)),
            ("shed.puzzlescript", SHED),
        ];
        let folder = Folder::with(&[]);
        let documents = files.map(|(name, text)| {
            let name = format!("{ROOT}/{name}");
            folder.write(&name, text);
            Document { uri: folder.uri(&name), name, saved: text.to_owned(), is_open: false }
        });
        let seed = std::env::var("LEVELSMITH_SOAK_SEED").map_or(1, |seed| seed.parse().unwrap());
        let (client, rng) = (start(&folder), Rng::with_seed(seed));
        Self { client, folder, disk, documents: documents.into(), shown: BTreeMap::new(), tally: BTreeMap::new(), rng }
    }

    fn burst(&mut self) {
        let requests: Vec<_> = (0..BURST).filter_map(|_| self.step()).collect();
        for (id, method) in requests {
            let reply = self.client.reply(id);
            // A refusal is an answer. Any other error is a panic or a misunderstanding.
            assert!(reply.get("error").is_none_or(|error| error["code"] == -32803), "{method}: {reply}");
        }
        read_findings(&mut self.client, &mut self.shown);
    }

    /// Does one thing to one document. A request is returned, to be waited for.
    fn step(&mut self) -> Option<(i64, &'static str)> {
        if self.disk == Disk::Changing && self.rng.u8(..4) == 0 {
            let files = Vec::from_iter(self.documents.iter().map(|it| (it.name.as_str(), it.saved.as_str())));
            *self.tally.entry(change_disk(&self.folder, &files, &mut self.rng)).or_default() += 1;
            return None;
        }
        let index = self.rng.usize(..self.documents.len());
        let (document, client, rng) = (&mut self.documents[index], &mut self.client, &mut self.rng);
        let mut request = None;
        let kind = match rng.u8(..100) {
            _ if !document.is_open => {
                client.open(&document.uri, &document.saved);
                document.is_open = true;
                "opens"
            }
            0..4 => {
                client.close(&document.uri);
                document.is_open = false;
                "closes"
            }
            4..8 if self.disk == Disk::Changing && self.folder.path(&document.name).exists() => {
                // Other files are saved unbroken. A closed one keeps what was learnt while it was open, such as a
                // verdict or that it is a book, and a fresh server cannot know that.
                if !["cafe.yaml", "diner.yaml", ".transform"].iter().any(|end| document.name.ends_with(end)) {
                    restore(client, document);
                }
                client.save(&self.folder, &document.name);
                "saves"
            }
            4..55 => {
                edit(client, document, rng);
                "edits"
            }
            _ => {
                request = Some(ask(client, &document.uri, rng));
                "requests"
            }
        };
        *self.tally.entry(kind).or_default() += 1;
        request
    }

    /// Closes half of the open files. A half-typed kitchen file stays ours even once its book has gone, which a fresh
    /// server cannot know, so those that stay open get their text back.
    fn leave_some_files_to_the_disk(&mut self) {
        for document in self.documents.iter_mut().filter(|document| document.is_open) {
            if self.rng.bool() {
                self.client.close(&document.uri);
                document.is_open = false;
            } else if document.name.contains("kitchen") {
                restore(&mut self.client, document);
            }
        }
    }

    fn assert_equals_a_fresh_server(&mut self) {
        if self.disk == Disk::Changing {
            self.leave_some_files_to_the_disk();
        }
        let (mut fresh, mut expected) = (start(&self.folder), BTreeMap::new());
        for document in self.documents.iter().filter(|document| document.is_open) {
            fresh.check(&document.uri, self.client.text(&document.uri));
        }
        // On a busy machine a server can look idle while it waits for its turn, so a difference must last.
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            for (client, shown) in [(&mut self.client, &mut self.shown), (&mut fresh, &mut expected)] {
                await_idle(client.connection.pid());
                client.request("workspace/symbol", json!({"query": ""}));
                read_findings(client, shown);
            }
            if self.shown == expected {
                break;
            }
        }
        let has_findings = !expected.is_empty() || self.disk == Disk::Changing;
        assert!(has_findings, "the edits broke nothing, so there is nothing to compare");
        for uri in self.shown.keys().chain(expected.keys()) {
            let is_open = self.documents.iter().any(|document| document.is_open && document.uri == *uri);
            let text = if is_open { self.client.text(uri) } else { "(closed)" };
            assert_eq!(json!(self.shown.get(uri)).to_string(), json!(expected.get(uri)).to_string(), "{uri}:\n{text}");
        }
    }
}

/// The budgets are small, so that searches both end and are cut short all day.
fn start(folder: &Folder) -> Client {
    let budget = json!({"budget": {"quick": 300, "normal": 3000}});
    let settings = json!({"ice": budget, "puzzlescript": {"budget": {"normal": 300}}});
    Setup::default().workspace_at(&folder.uri(ROOT)).settings(settings).start()
}

/// Empties the log, which would grow all day.
fn read_findings(client: &mut Client, shown: &mut BTreeMap<String, Value>) {
    for params in client.received("textDocument/publishDiagnostics") {
        shown.insert(string(&params["uri"]).to_owned(), params["diagnostics"].clone());
    }
    assert_eq!(client.received("window/showMessage").next(), None, "watching works, so there is nothing to say");
    shown.retain(|_, findings| *findings != json!([]));
    client.log.clear();
}

fn restore(client: &mut Client, document: &Document) {
    client.edit(&document.uri, 0..client.text(&document.uri).len(), &document.saved);
}

fn edit(client: &mut Client, document: &Document, rng: &mut Rng) {
    let buffer = client.buffer(&document.uri);
    let stops = buffer.stops();
    let at = rng.usize(..stops.len());
    let span = |length: usize| stops[at]..stops[(at + length).min(stops.len() - 1)];
    let typed = rng.choice(TYPED).unwrap();
    let (bytes, text) = match rng.u8(..10) {
        // Without a way back, every file would soon be past loading, and the solvers would sit idle.
        0..3 => (0..buffer.text.len(), document.saved.as_str()),
        3..7 => (span(1), typed),
        7..9 => (span(0), typed),
        _ => (span(rng.usize(1..30)), ""),
    };
    client.edit(&document.uri, bytes, text);
}

fn ask(client: &mut Client, uri: &str, rng: &mut Rng) -> (i64, &'static str) {
    let method = rng.choice(Vec::from_iter(REQUESTS.split_whitespace())).unwrap();
    let buffer = client.buffer(uri);
    let position = buffer.position(rng.choice(buffer.stops()).unwrap());
    // Each request picks out the keys that it knows.
    let params = json!({
        "uri": uri, "textDocument": {"uri": uri}, "position": position, "range": {"start": position, "end": position},
        "context": {"diagnostics": [], "includeDeclaration": true, "triggerKind": 2},
        "options": {"tabSize": 2, "insertSpaces": true}, "newName": "z", "query": "", "keys": "RDZL", "addRow": 1,
    });
    (client.send_request(method, params), method)
}

/// The server's resident memory, without its code.
fn heap_kib(client: &Client) -> usize {
    let status = fs::read_to_string(format!("/proc/{}/status", client.connection.pid())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}
