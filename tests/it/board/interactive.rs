//! `play` in a terminal.

#![cfg(target_os = "linux")]

use super::{ICE, SOKOBAN};
use crate::support::levels::{CELLAR, ENDLESS, LAKE_MOVES};
use crate::support::terminal::{Terminal, without_escapes};
use crate::support::{Folder, assert_mentions};

fn playing(folder: &Folder, arguments: &str) -> Terminal {
    let mut terminal = Terminal::run(folder, &format!("play {arguments}"), &[]);
    terminal.shows("playing · 0 moves");
    terminal
}

fn arrows(moves: &str) -> String {
    moves.chars().map(|letter| ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"]["UDRL".find(letter).unwrap()]).collect()
}

/// Waits for the end, and returns what is left on the ordinary screen.
#[track_caller]
fn assert_restored(terminal: &mut Terminal) -> String {
    let aftermath = terminal.finish();
    assert_eq!(aftermath.settings[0], aftermath.settings[1]);
    // The alternate screen is off, and the cursor and line wrap are on.
    for (changed, usual) in [("?1049h", "?1049l"), ("?25l", "?25h"), ("?7l", "?7h")] {
        assert!(aftermath.output.rfind(changed) < aftermath.output.rfind(usual), "{usual} in {:?}", aftermath.output);
    }
    without_escapes(aftermath.output.rsplit_once("?1049l").unwrap().1)
}

#[test]
fn both_games_are_won_with_the_arrows_and_the_moves_are_left_on_screen() {
    let folder = Folder::with(&[ICE, SOKOBAN]);
    for (arguments, moves) in [(ICE.0, LAKE_MOVES), ("shed.puzzlescript --level 2", "RDLDR")] {
        let mut terminal = playing(&folder, arguments);
        terminal.press(&arrows(moves)).shows(&format!("won in {} moves", moves.len())).press("q");
        assert_mentions(&assert_restored(&mut terminal), &["won", moves, "<code 0>"]);
    }
}

#[test]
fn undo_restart_and_hint() {
    let folder = Folder::with(&[ICE]);
    let mut terminal = playing(&folder, ICE.0);
    terminal.press("d").shows("lava").press("z").shows("playing · 0 moves");
    terminal.press("h").shows("try down").press("sd").shows("playing · 2 moves");
    terminal.press("r").shows("playing · 0 moves");
}

#[test]
fn the_terminal_is_left_as_it_was_found_however_play_ends() {
    let endings: [fn(&mut Terminal) -> &mut Terminal; 3] =
        [|terminal| terminal.press("q"), |terminal| terminal.press("\x03"), Terminal::terminate];
    let folder = Folder::with(&[ICE]);
    for end in endings {
        assert_restored(end(playing(&folder, ICE.0).press("s").shows("1 move")));
    }
}

#[test]
fn a_whole_game_is_played_through_its_messages() {
    let folder = Folder::with(&[("cellar.pz", CELLAR)]);
    let mut terminal = Terminal::run(&folder, "play cellar.pz", &[]);
    terminal.shows("Down we go.").press("dx").shows("playing · 0 moves");
    terminal.press("a").shows("Ding (dong)").press("xd").shows("checkpoint").press("dd").shows("won in 3 moves");
    terminal.press("x").shows("Deeper.").press("x").shows("And deeper.").press("x").shows("level 2 of 2");
    terminal.press("d").shows("# P R . . . #").shows("# P . . . R #");
    terminal.press("sx").shows("The end of it.").press("x").shows("the end").press("q");
    assert_mentions(&assert_restored(&mut terminal), &["won", "RD", "<code 0>"]);
}

#[test]
fn the_clock_runs_and_the_screen_follows_until_it_is_paused() {
    let walking =
        CELLAR.replace("RULES\n", "RULES\n[ stationary Player ] -> [ right Player ]\n").replace("#BPF.S#", "#BP..B#");
    let folder = Folder::with(&[("cellar.pz", &format!("realtime_interval 0.01\nflickscreen 4x3\nnoundo\n{walking}"))]);
    let mut terminal = Terminal::run(&folder, "play cellar.pz", &[]);
    terminal.shows("Down we go.").press("px").shows("paused").shows("acts · R restarts");
    terminal.press("p").shows(" P B # ").shows("Ding");
}

/// A folder whose level no hint will ever be found for.
fn bottomless() -> Folder {
    Folder::with(&[(ICE.0, ENDLESS), ("levelsmith.toml", "[ice.budget]\nnormal = 2_000_000_000\nmemory_mib = 2048\n")])
}

#[test]
fn a_signal_ends_a_long_hint() {
    assert_restored(playing(&bottomless(), ICE.0).press("h").shows("solving").terminate());
}

#[test]
fn ctrl_c_ends_a_long_hint() {
    assert_restored(playing(&bottomless(), ICE.0).press("h").shows("solving").press("\x03q"));
}

#[test]
fn without_a_terminal_it_points_to_the_moves_flag() {
    assert_mentions(&Folder::with(&[ICE]).run(&["play", ICE.0]).exits(2).stderr, &["terminal", "--moves"]);
}
