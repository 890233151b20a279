//! Imports run one way, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{assert_none, repository};

/// Each may import only those before it.
const LAYERS: [&str; 13] = [
    "base",
    "search",
    "yaml",
    "tiled",
    "model",
    "analysis",
    "transform",
    "games",
    "workspace",
    "ide",
    "lsp",
    "mcp",
    "cli",
];
const GAME_LAYERS: [&str; 4] = ["syntax", "engine", "lints", "ide"];
const GAMES: [&str; 3] = ["ice", "kitchen", "puzzlescript"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().unwrap() == "rs")
        .collect()
}

/// The places in a folder's code, its tests aside, that name one of these paths.
fn uses(folder: &str, forbidden: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for path in sources(&repository(folder)).into_iter().filter(|path| !path.ends_with("tests.rs")) {
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        found.extend(
            forbidden.iter().filter(|name| code.contains(*name)).map(|name| format!("{} uses {name}", path.display())),
        );
    }
    found
}

#[test]
fn a_layer_imports_only_those_below_it() {
    let faults = LAYERS.iter().enumerate().flat_map(|(index, layer)| {
        uses(
            &format!("src/{layer}"),
            &Vec::from_iter(LAYERS[index + 1..].iter().map(|above| format!("crate::{above}"))),
        )
    });
    assert_none(faults);
}

#[test]
fn the_folders_of_a_game_import_only_those_before_them() {
    let faults = GAMES.iter().flat_map(|game| {
        GAME_LAYERS.iter().enumerate().flat_map(move |(index, layer)| {
            let later = GAME_LAYERS[index + 1..]
                .iter()
                .flat_map(|later| [format!("{game}::{later}"), format!("super::{later}")]);
            let other_games = GAMES.iter().filter(|other| *other != game).map(|other| format!("games::{other}"));
            uses(&format!("src/games/{game}/{layer}"), &Vec::from_iter(later.chain(other_games)))
        })
    });
    assert_none(faults);
}
