//! Generated levels go out and come in again, and must be what they were.

use fastrand::Rng;
use serde_json::{Value, json};

use super::levels;
use crate::support::{Folder, items};

const LEVELS: usize = 30;
const PHRASES: [&str; 9] =
    ["Pond", "a: b #1", "############", "\"x\" & <y>", "12", "氷の間 🧊", "it's (odd)", "true", "Dull"];

/// A playable level with any tiles. It has a ring of wall if its number is even, and at times over ten pairs of warps.
fn ice_level(number: usize) -> String {
    let mut rng = Rng::with_seed(number as u64);
    let pairs = if number % 10 == 3 { 12 } else { rng.usize(..3) };
    let (width, height) = (rng.usize(4..8) + pairs / 4, rng.usize(4..7) + pairs / 4);
    let mut cells = Vec::from_iter("SG".chars().chain(if rng.bool() { "*B" } else { "" }.chars()));
    cells.extend("123456789Wab".chars().take(pairs).flat_map(|warp| [warp; 2]));
    cells.resize_with(width * height, || rng.choice("        ##.XX~iiP".chars().collect::<Vec<_>>()).unwrap());
    rng.shuffle(&mut cells);
    let mut rows = Vec::from_iter(cells.chunks(width).map(String::from_iter));
    if number.is_multiple_of(2) {
        let wall = std::iter::once("#".repeat(width + 2));
        rows = wall.clone().chain(rows.iter().map(|row| format!("#{row}#"))).chain(wall).collect();
    }
    let mut phrase = || rng.choice(PHRASES).unwrap();
    let (name, author, notes) = (phrase(), phrase(), format!("{}\n\t{}", phrase(), phrase()));
    let level = json!({
        "name": name, "author": author, "notes": notes, "order": number + 1, "difficulty": "easy", "par": number + 1,
        "needs": ["wall", "goal"], "health": number % 3 * 5, "grid": rows, "tiles": {"a": "warp", "b": "warp"}, "solution": "RDLU",
    });
    format!("{level:#}")
}

fn ice_folder() -> Folder {
    let folder = Folder::with(&[]);
    (0..LEVELS).for_each(|number| folder.write(&format!("in/{number}.ice.yaml"), ice_level(number)));
    folder
}

/// Exports each level of [`ice_folder`], and imports it into the folder `back`.
fn there_and_back(format: &str, extension: &str) -> Folder {
    let folder = ice_folder();
    folder.run(&["export", "in", "--to", format, "--out", "out"]).exits(0);
    for number in 0..LEVELS {
        let output = folder.run(&["import", &format!("out/{number}.{extension}"), &format!("back/{number}.ice.yaml")]);
        assert_eq!(output.exits(0).stderr, "");
    }
    folder
}

#[test]
fn a_tiled_map_keeps_all_of_a_level() {
    for (format, extension) in [("tiled", "tmx"), ("tiled-json", "tmj")] {
        let folder = there_and_back(format, extension);
        for number in 0..LEVELS {
            let read = |top: &str| {
                let mut level: Value = serde_yaml::from_str(&folder.read(&format!("{top}/{number}.ice.yaml"))).unwrap();
                level.as_object_mut().unwrap().remove("tiles");
                level
            };
            assert_eq!(read("back"), read("in"));
        }
    }
}

#[test]
fn ice_puzzles_json_keeps_the_tiles_name_and_par() {
    let folder = there_and_back("ice-puzzle", "json");
    let mut back = levels(&folder, "back");
    back.sort_by_key(|level| level["par"].as_u64());
    for (number, (before, after)) in levels(&folder, "in").iter().zip(&back).enumerate() {
        assert_eq!((&before["name"], &before["par"]), (&after["name"], &after["par"]));
        let margin = number % 2;
        let inside = |cells: &Value| items(cells)[margin..items(cells).len() - margin].to_vec();
        assert_eq!(Value::from_iter(inside(&after["board"]).iter().map(inside)), before["board"]);
        let ends = |level: &Value, shift: usize| {
            let places = items(&level["properties"]["warps"]).iter().flat_map(items).flat_map(items);
            Vec::from_iter(places.map(|at| at.as_u64().unwrap() + shift as u64))
        };
        assert_eq!(ends(before, margin), ends(after, 0));
    }
}

#[test]
fn an_exported_game_has_the_same_verdicts_and_lengths() {
    let folder = ice_folder();
    folder.run(&["export", "in", "--to", "puzzlescript", "--no-solve", "--out", "game.pz"]).exits(0);
    let files = Vec::from_iter((0..LEVELS).map(|number| format!("in/{number}.ice.yaml")));
    let verdicts = |files: &[String]| {
        let arguments = Vec::from_iter(["solve", "--json"].into_iter().chain(files.iter().map(String::as_str)));
        let lines = folder.run(&arguments).exits(1).json_lines();
        Vec::from_iter(lines.iter().map(|line| json!([line["status"], line["length"], line["optimal"]])))
    };
    let expected = verdicts(&files);
    assert_eq!(verdicts(&["game.pz".to_owned()]), expected);
    assert!(expected.iter().filter(|verdict| verdict[0] == "solved").count() >= LEVELS / 4, "{expected:?}");
}

/// A closed board with a ragged outline, and the text that follows it. It is as `export` writes it, so it can be compared.
fn sokoban_level(rng: &mut Rng) -> String {
    let (width, height) = (rng.usize(4..8), rng.usize(2..5));
    let pieces = rng.choice(["@$.", "+$", "@$$..*", "+$*$."]).unwrap();
    let mut cells = Vec::from_iter(pieces.chars());
    cells.resize_with(width * height, || if rng.u8(..5) == 0 { '#' } else { ' ' });
    rng.shuffle(&mut cells);
    let rows = String::from_iter(cells.chunks(width).map(|row| format!("#{}#\n", String::from_iter(row))));
    let wall = "#".repeat(width);
    let mut text = format!(" {wall}\n{rows}#{wall}#\n");
    for (open, close) in [("Title: On ", ""), ("Author: ", ""), ("Comment:\n", "\n\n#@$.#\nrrR\nComment-End:")] {
        text.extend(rng.bool().then(|| format!("{open}{}{close}\n", rng.choice(PHRASES).unwrap())));
    }
    text
}

#[test]
fn a_sokoban_collection_keeps_its_boards_words_and_solutions() {
    let mut rng = Rng::with_seed(1);
    let boards = Vec::from_iter((0..2 * LEVELS).map(|_| sokoban_level(&mut rng)));
    let collection =
        format!("Title: Sheds (1)\nAuthor: Ann\nComment:\nFree to share.\nComment-End:\n\n{}", boards.join("\n"));
    let folder = Folder::with(&[("in.sok", &collection)]);
    let there_and_back = |input: &str, game: &str, flags: &[&str]| {
        assert_eq!(folder.run(&["import", input, game]).exits(0).stderr, "");
        let output = folder.run(&[&["export", game, "--to", "xsb"], flags].concat()).exits(0);
        assert_eq!(output.stderr, "");
        output.stdout
    };
    assert_eq!(there_and_back("in.sok", "a.pz", &["--no-solve"]).split_once('\n').unwrap().1, collection);

    let solved = there_and_back("in.sok", "b.pz", &[]);
    assert!(solved.matches("Solution:").count() >= 3, "{solved}");
    folder.write("solved.sok", &solved);
    assert_eq!(there_and_back("solved.sok", "c.pz", &["--no-solve"]), solved);
}
