//! PuzzleScript games, on the command line and in an editor.

mod background;
mod causes;
mod completion;
mod debugger;
mod errors;
mod hover;
mod language;
mod lenses;
mod levels;
mod navigation;
mod pin_par;
mod play;
mod recognition;
mod scheduling;
mod solve;
mod structure;

use serde_json::{Value, json};

use crate::support::levels::{SHED, replaced};
use crate::support::{Client, Folder, Setup};

const FILE: &str = "shed.puzzlescript";

/// A game that is in no workspace and not on disk.
const URI: &str = "file:///nowhere/shed.puzzlescript";

/// The one rule of [`SHED`].
const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";

/// Rules that make the walls blink for ever, asking for another turn each time.
const BLINK: &str = "[ Wall no Target ] -> [ action Wall Target ] again
[ stationary Wall Target ] -> [ Wall ] again";

/// A level that no search can finish. The player cannot get behind a crate that it has pushed up to the top target's
/// door, which the solver does not see, and the crates can go almost anywhere else.
const ENDLESS: &str = "############ #..O######## ##.######### #..........# #..*..*..*.# #..........# #..*..P..*.# \
                       #..........# #..*..*..*.# #..........# ############";

/// A rule that pushes a row of crates, so that a game with it is not plain Sokoban.
const SHOVE: &str = "[ > Crate | Crate ] -> [ > Crate | > Crate ]";

/// [`SHED`] with other rules and levels. Spaces part the rows of a level.
fn game(rules: &str, levels: &[&str]) -> String {
    let (head, _) = SHED.split_once("message").unwrap();
    format!("{}{}\n", replaced(head, PUSH, rules), levels.join("\n\n").replace(' ', "\n"))
}

fn folder_with(game: &str) -> Folder {
    Folder::with(&[(FILE, game)])
}

/// The line of the first `needle`, from 0.
#[track_caller]
fn line_of(text: &str, needle: &str) -> usize {
    text[..text.find(needle).unwrap_or_else(|| panic!("no {needle:?} in:\n{text}"))].matches('\n').count()
}

/// An editor that has `text` open at [`URI`], and has seen its first findings.
fn editing(text: &str) -> Client {
    editing_with(Setup::default(), text)
}

fn editing_with(setup: Setup, text: &str) -> Client {
    let mut client = setup.start();
    client.check(URI, text);
    client
}

fn with_budget(budget: Value) -> Setup {
    Setup::default().settings(json!({"puzzlescript": {"budget": budget}}))
}

/// A request about the whole of [`URI`].
#[track_caller]
fn ask(client: &mut Client, method: &str) -> Value {
    client.request(&format!("textDocument/{method}"), json!({"textDocument": {"uri": URI}}))
}

/// The verdict above each level, as it stands.
#[track_caller]
fn verdicts(client: &mut Client) -> Vec<String> {
    let commands = client.lenses(URI).into_iter().map(|mut lens| lens["command"].take());
    let verdicts = commands.filter(|command| command["command"] == "levelsmith.showSolution");
    verdicts.map(|command| command["title"].as_str().unwrap().to_owned()).collect()
}

/// Asks for the lenses whenever the server says that they have changed, until the verdicts satisfy `wanted`.
#[track_caller]
fn verdicts_when(client: &mut Client, wanted: impl Fn(&[String]) -> bool) -> Vec<String> {
    let refreshes = |client: &Client| client.received("workspace/codeLens/refresh").count();
    loop {
        let seen = refreshes(client);
        let found = verdicts(client);
        if wanted(&found) {
            return found;
        }
        client.wait_for(&format!("lenses other than {found:?}"), |client| (refreshes(client) > seen).then_some(()));
    }
}

/// The verdicts once every search has ended.
#[track_caller]
fn final_verdicts(client: &mut Client) -> Vec<String> {
    verdicts_when(client, |verdicts| verdicts.iter().all(|verdict| !verdict.contains("solving")))
}

/// A command of the server's, aimed at a level of [`URI`].
fn command(id: &str, level: usize) -> Value {
    json!({"command": format!("levelsmith.{id}"), "arguments": [{"uri": URI, "level": level}]})
}

/// The JSON of `play` after some moves.
#[track_caller]
fn play(game: &str, moves: &str, flags: &[&str]) -> Value {
    folder_with(game).run(&[&["play", FILE, "--moves", moves, "--json"], flags].concat()).exits(0).json()
}
