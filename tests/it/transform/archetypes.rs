//! `new --game ice`. Each archetype is checked by solving and playing, with none of the generator's code.

use serde_json::json;

use super::Level;
use super::level::Cell;
use crate::support::{Client, Folder, Output, PATIENCE, assert_mentions, assert_none, items, string};

const ARCHETYPES: [&str; 8] = ["maze", "gauntlet", "hub", "spiral", "push", "key-lock", "false-shortcut", "bridge"];
const DIFFICULTIES: [&str; 5] = ["tutorial", "easy", "medium", "hard", "expert"];

/// The text of a level with no error or warning, or else the refusal.
fn generate(options: &str) -> Result<String, String> {
    let folder = Folder::with(&[]);
    let words: Vec<_> = "new a --game ice".split(' ').chain(options.split_whitespace()).collect();
    let output = Output::of(&mut folder.command(&words), 5 * PATIENCE);
    if output.code != Some(0) {
        assert!(!folder.path("levels/a.ice.yaml").exists());
        return Err(output.exits(2).stderr);
    }
    folder.run(&["validate", "--deny-warnings"]).exits(0);
    Ok(folder.read("levels/a.ice.yaml"))
}

/// What is wrong with one combination, if anything.
fn flaw(archetype: &str, difficulty: &str) -> Option<String> {
    let problem = match generate(&format!("--archetype {archetype} --difficulty {difficulty} --seed 1")) {
        Ok(text) if text.contains(&format!("difficulty: {difficulty}\n")) && is_of_kind(&text, archetype) => {
            return None;
        }
        Ok(text) => format!("this is none:\n{text}"),
        Err(refusal) => refusal,
    };
    Some(format!("{difficulty} {archetype}: {problem}"))
}

fn is_of_kind(text: &str, archetype: &str) -> bool {
    let level = Level::ice(text);
    let level = level.with_rows(&level.rows);
    let (width, height) = (level.rows[0].len(), level.rows.len());
    let moves = string(&level.run("solve --json").json()["moves"]).to_owned();
    let is_shorter = |level: Level| level.shortest().is_some_and(|length| length < moves.len());
    match archetype {
        "maze" => {
            let is_inner = |&&(x, y): &&Cell| x % (width - 1) != 0 && y % (height - 1) != 0;
            4 * level.cells_of('#').iter().filter(is_inner).count() >= (width - 2) * (height - 2)
        }
        // Health 10 pays for two landings.
        "gauntlet" => {
            level.with_health(10).shortest().is_none_or(|length| length > moves.len())
                && is_shorter(level.with_health(1000))
        }
        "hub" => {
            let is_central = |at: usize, side: usize| (2 * side..=4 * side).contains(&(6 * at + 3));
            let path = path(&level, &moves);
            let mut central = path.iter().filter(|&&(x, y)| is_central(x, width) && is_central(y, height));
            central.any(|hub| path.iter().filter(|&cell| cell == hub).count() >= 3)
        }
        "spiral" => {
            ["URDL", "ULDR"].iter().any(|turn| (0..4).any(|first| moves.contains(&turn.repeat(3)[first..first + 7])))
        }
        "push" => level.replacing('P', "#").shortest().is_none(),
        // A barrier that never opens kills, as lava does.
        "key-lock" => level.replacing('B', "~").shortest().is_none(),
        "false-shortcut" => straight_move_deceives(&level, moves.len()),
        "bridge" => {
            path(&level, &moves).iter().any(|cell| level.cells_of('i').contains(cell))
                && is_shorter(level.replacing('i', " "))
        }
        _ => panic!("{archetype} is no archetype"),
    }
}

/// Where some moves leave the player.
fn stop(level: &Level, moves: &str) -> Cell {
    let end = level.run(&format!("play --json --moves {moves}")).json();
    let place = |(y, row)| Some((items(row).iter().position(|cell| items(cell).contains(&json!("player")))?, y));
    items(&end["board"]).iter().enumerate().find_map(place).expect("the player is on the board")
}

/// Each cell that the moves enter, in order.
fn path(level: &Level, moves: &str) -> Vec<Cell> {
    let (warps, mut at, mut path) = (level.cells_among("123456789W"), level.cells_of('S')[0], Vec::new());
    for (index, letter) in moves.char_indices() {
        let end = stop(level, &moves[..=index]);
        loop {
            at = match letter {
                'U' => (at.0, at.1 - 1),
                'D' => (at.0, at.1 + 1),
                'L' => (at.0 - 1, at.1),
                _ => (at.0 + 1, at.1),
            };
            path.push(at);
            if warps.contains(&at) {
                path.push(end);
            }
            if path.last() == Some(&end) {
                break;
            }
        }
        at = end;
    }
    path
}

fn straight_move_deceives(level: &Level, shortest: usize) -> bool {
    let [start, goal] = ['S', 'G'].map(|tile| level.cells_of(tile)[0]);
    let keys = match (start.0 == goal.0, start.1 == goal.1) {
        (true, _) => ["U", "D"][usize::from(start.1 < goal.1)],
        (_, true) => ["L", "R"][usize::from(start.0 < goal.0)],
        _ => return false,
    };
    let (mut client, uri) = (Client::start(), "file:///nowhere/a.ice.yaml");
    client.check(uri, level.text());
    let after = client.request("levelsmith/play", json!({"uri": uri, "keys": keys, "solve": true}));
    let distance = |(x, y): Cell| x.abs_diff(goal.0) + y.abs_diff(goal.1);
    let is_astray = after["outlook"]["moves"].as_str().is_none_or(|rest| 1 + rest.len() > shortest);
    // Whatever kills on the way to the goal is nearer to it than the start is.
    after["status"] == "lost"
        || (after["status"] == "playing" && is_astray && distance(stop(level, keys)) < distance(start))
}

#[test]
fn each_archetype_passes_its_test() {
    // For each archetype, a difficulty at which it is found quickly.
    let quick = ["tutorial", "easy", "medium", "medium", "tutorial", "easy", "medium", "tutorial"];
    assert_none(ARCHETYPES.into_iter().zip(quick).filter_map(|(archetype, difficulty)| flaw(archetype, difficulty)));
}

#[test]
#[ignore = "takes minutes in a debug build"]
fn each_archetype_passes_its_test_at_each_difficulty() {
    // Six moves are too few for a spiral.
    let is_beyond_reach = |&(archetype, difficulty): &_| difficulty == "tutorial" && archetype == "spiral";
    let all = ARCHETYPES.into_iter().flat_map(|archetype| DIFFICULTIES.map(|difficulty| (archetype, difficulty)));
    assert_none(
        all.filter(|pair| !is_beyond_reach(pair)).filter_map(|(archetype, difficulty)| flaw(archetype, difficulty)),
    );
}

#[test]
fn a_plain_level_passes_none_of_the_tests() {
    let plain = "grid: [\"S______\", \"_______\", \"_______\", \"_______\", \"______G\"]\n";
    assert_none(ARCHETYPES.into_iter().filter(|archetype| is_of_kind(plain, archetype)).map(String::from));
}

#[test]
fn size_and_seed_are_honoured() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| generate(&format!("--difficulty tutorial --size 7x6 --seed {seed}")).unwrap());
    let rows = Level::ice(&first).rows;
    assert_eq!((rows[0].len(), rows.len()), (7, 6));
    assert!(first == again && first != other);
}

#[test]
fn what_cannot_be_met_is_refused_with_the_reason() {
    let cases = [
        ("--archetype spiral --difficulty tutorial", "7 moves"),
        ("--size 4x9", "5 to 25"),
        ("--size 6x6 --difficulty hard", "under 8"),
        ("--archetype labyrinth", "maze"),
        ("--difficulty brutal", "expert"),
    ];
    for (options, reason) in cases {
        assert_mentions(&generate(options).unwrap_err(), &[reason]);
    }
}

#[test]
fn a_new_level_joins_the_campaign_and_overwrites_nothing() {
    let folder = Folder::with(&[]);
    let new = |id| folder.run(&["new", id, "--game", "ice", "--difficulty", "tutorial"]);
    for id in ["one", "two"] {
        new(id).exits(0);
    }
    assert_eq!(folder.run(&["show", "two", "--json"]).json()["order"], 2);
    let before = folder.read("levels/one.ice.yaml");
    assert_mentions(&new("one").exits(2).stderr, &["one.ice.yaml"]);
    assert_eq!(folder.read("levels/one.ice.yaml"), before);
}
