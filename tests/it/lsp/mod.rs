//! `levelsmith lsp`, as an editor sees it.

mod background;
mod cancellation;
mod clients;
mod diagnostics;
mod disk;
#[cfg(debug_assertions)]
mod failed_watches;
mod fixes;
mod hover;
mod lenses;
mod lifecycle;
mod positions;
mod recognition;
mod settings;
mod typing;
mod uris;
mod workspace;

use serde_json::{Value, json};

use crate::support::levels::ENDLESS;
use crate::support::{Client, Setup};

/// A level that is in no workspace and not on disk.
const URI: &str = "file:///nowhere/lake.ice.yaml";

/// A budget that no test lives to see the end of.
const BOTTOMLESS: u64 = 2_000_000_000;

fn budget(budget: Value) -> Value {
    json!({"ice": {"budget": budget}})
}

/// An editor that has `text` open at [`URI`], and has seen its first findings.
fn editing(text: &str) -> Client {
    let mut client = Client::start();
    client.check(URI, text);
    client
}

/// An editor whose server is searching in the background for [`URI`], and will not finish.
fn mid_solve() -> Client {
    let mut client = Setup::default().settings(budget(json!({"normal": BOTTOMLESS, "memory_mib": 2048}))).start();
    client.check(URI, ENDLESS);
    client.await_progress("begin");
    client
}

/// A command of the server's, aimed at [`URI`].
fn command(id: &str) -> Value {
    json!({"command": id, "arguments": [{"uri": URI}]})
}
