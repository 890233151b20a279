//! The rule debugger, on the command line and in an editor.

mod fire;
mod requests;
mod trace;
mod why;

use serde_json::{Value, json};

use super::{FILE, URI, folder_with, line_of};
use crate::support::Client;

/// Makes crates fall one cell a turn.
const FALL: &str = "down [ stationary Crate | no Solid ] -> [ down Crate | ]";

/// The line of the first `needle`, from 1.
fn line(text: &str, needle: &str) -> usize {
    line_of(text, needle) + 1
}

/// What `play` prints for people.
fn printed(game: &str, moves: &str, flags: &[&str]) -> String {
    folder_with(game).run(&[&["play", FILE, "--moves", moves], flags].concat()).exits(0).stdout
}

#[track_caller]
fn ask(client: &mut Client, request: &str, mut params: Value) -> Value {
    params["uri"] = json!(URI);
    client.request(&format!("levelsmith/{request}"), params)
}
