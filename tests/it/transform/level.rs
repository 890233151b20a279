//! A level to transform. Each result that comes back is checked with `play` and `solve`.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::levels::{ECHO, SHED, replaced};
use crate::support::{Folder, Output, items, number, repository, string, strings};

pub type Cell = (usize, usize);

#[derive(Clone, Debug)]
pub struct Level {
    file: &'static str,
    text: String,
    /// What must stand above some other rows to make a file of them.
    head: String,
    pub rows: Vec<String>,
}

#[derive(Debug)]
pub struct Found {
    pub report: Value,
    pub results: Vec<Variant>,
}

#[derive(Debug)]
pub struct Variant {
    level: Level,
    pub effort: usize,
    pub length: usize,
    pub changes: Vec<Cell>,
}

impl std::ops::Deref for Variant {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}

impl Level {
    pub fn ice(text: &str) -> Self {
        let mut level = Self { file: "a.ice.yaml", text: text.to_owned(), head: String::new(), rows: Vec::new() };
        let shown = level.run("show --grid --json").json();
        level.rows = strings(&shown["grid"]).into_iter().map(String::from).collect();
        // Par is left out, since a run that reaches it is lost.
        let kept =
            text.lines().filter(|line| ["health:", "tiles:", "difficulty:"].iter().any(|key| line.starts_with(key)));
        level.head = kept.chain(["grid:"]).map(|line| format!("{line}\n")).collect();
        level
    }

    pub fn ice_file(path: &Path) -> Self {
        Self::ice(&fs::read_to_string(path).unwrap())
    }

    /// Spaces part the rows.
    pub fn sokoban(rows: &str) -> Self {
        Self::in_game(SHED, &rows.split(' ').collect::<Vec<_>>())
    }

    /// A level of the example Sokoban, from 1.
    pub fn crates(level: usize) -> Self {
        let text = fs::read_to_string(repository("examples/puzzlescript/crates.puzzlescript")).unwrap();
        let board = text.split("\n\n").filter(|block| block.starts_with("(par:")).nth(level - 1).unwrap();
        Self::in_game(&text, &board.lines().filter(|line| line.starts_with('#')).collect::<Vec<_>>())
    }

    /// A level in the game whose rules have pits, bells and doors.
    pub fn echo(rows: &str) -> Self {
        let head = format!("{}LEVELS\n\n", ECHO.split_once("LEVELS").unwrap().0);
        let head = replaced(&head, "E = Exit", "E = Exit\n+ = Player and Exit");
        Self { file: "a.puzzlescript", text: String::new(), head, rows: Vec::new() }
            .with_rows(&Vec::from_iter(rows.split(' ')))
    }

    /// With a line just above the rows of a PuzzleScript level, or at the top of an ice file.
    pub fn with_line(&self, line: &str) -> Self {
        let head = if self.file.ends_with("yaml") {
            format!("{line}\n{}", self.head)
        } else {
            format!("{}{line}\n", self.head)
        };
        Self { head, ..self.clone() }.with_rows(&self.rows)
    }

    /// The rules of the findings that `validate` gives, but for a missing par.
    pub fn findings(&self) -> Vec<String> {
        let findings = self.run("validate --json").findings();
        findings
            .iter()
            .map(|finding| string(&finding["rule"]).to_owned())
            .filter(|rule| rule != "PAR_MISSING")
            .collect()
    }

    /// The legend gains the one character that a result may need, so that its rows can be played as they are.
    fn in_game(game: &str, rows: &[&str]) -> Self {
        let head = replaced(game.split_once("\nmessage").unwrap().0, "@ =", "+ = Player and Target\n@ =") + "\n";
        Self { file: "a.puzzlescript", text: String::new(), head, rows: Vec::new() }.with_rows(rows)
    }

    pub fn with_rows(&self, rows: &[impl AsRef<str>]) -> Self {
        let rows: Vec<_> = rows.iter().map(|row| row.as_ref().to_owned()).collect();
        let line = |row| if self.file.ends_with("yaml") { format!("  - \"{row}\"\n") } else { format!("{row}\n") };
        Self { text: self.head.clone() + &rows.iter().map(line).collect::<String>(), rows, ..self.clone() }
    }

    pub fn with_cell(&self, (x, y): Cell, tile: &str) -> Self {
        let mut rows = self.rows.clone();
        rows[y].replace_range(x..=x, tile);
        self.with_rows(&rows)
    }

    /// With one tile in place of another, everywhere.
    pub fn replacing(&self, old: char, new: &str) -> Self {
        self.with_rows(&self.rows.iter().map(|row| row.replace(old, new)).collect::<Vec<_>>())
    }

    /// An ice level with no par, and this much health.
    pub fn with_health(&self, health: usize) -> Self {
        Self { head: format!("health: {health}\ngrid:\n"), ..self.clone() }.with_rows(&self.rows)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        self.rows.iter().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, tile)| ((x, y), tile)))
    }

    pub fn cells_of(&self, wanted: char) -> Vec<Cell> {
        self.cells_among(&wanted.to_string())
    }

    pub fn cells_among(&self, wanted: &str) -> Vec<Cell> {
        self.cells().filter(|&(_, tile)| wanted.contains(tile)).map(|(cell, _)| cell).collect()
    }

    /// Runs a command on the level's file. Spaces part the words.
    #[track_caller]
    pub fn run(&self, command: &str) -> Output {
        self.run_beside("", command)
    }

    /// The same, with some rules in the file beside it.
    #[track_caller]
    pub fn run_beside(&self, rules: &str, command: &str) -> Output {
        let folder = Folder::with(&[(self.file, &self.text)]);
        if !rules.is_empty() {
            folder.write("a.transform", rules);
        }
        let mut words: Vec<_> = command.split_whitespace().collect();
        words.insert(1, self.file);
        folder.run(&words)
    }

    /// The length of the shortest solution. Absent if there is proven to be none.
    #[track_caller]
    pub fn shortest(&self) -> Option<usize> {
        let answer = self.run("solve --json").json();
        (answer["status"] != "unsolvable").then(|| number(&answer["length"]))
    }

    #[track_caller]
    pub fn figure(&self, key: &str) -> usize {
        number(&self.run("show --json").json()[key])
    }

    #[track_caller]
    pub fn transform(&self, options: &str) -> Found {
        self.transform_by("", options)
    }

    #[track_caller]
    pub fn transform_by(&self, rules: &str, options: &str) -> Found {
        let output = self.run_beside(rules, &format!("transform --json {options}"));
        let report = output.json();
        let results: Vec<_> = items(&report["results"]).iter().map(|result| self.verify(result)).collect();
        output.exits(i32::from(results.is_empty()));
        assert_eq!(results.iter().map(|result| &result.rows).collect::<HashSet<_>>().len(), results.len(), "{report}");
        let [generated, distinct, solved, unsolvable, unknown] =
            ["generated", "distinct", "solved", "unsolvable", "unknown"].map(|key| number(&report[key]));
        assert!(generated >= distinct && distinct == solved + unsolvable + unknown && solved >= results.len());
        Found { report, results }
    }

    #[track_caller]
    fn verify(&self, result: &Value) -> Variant {
        let (level, moves) = (self.with_rows(&strings(&result["grid"])), string(&result["moves"]));
        let end = level.run(&format!("play --json --moves {moves}")).json();
        assert_eq!((string(&end["status"]), number(&end["length"])), ("won", moves.len()), "{result}");
        assert_eq!(result["length"], moves.len());
        if result["optimal"] == true {
            assert_eq!(level.shortest(), Some(moves.len()), "{result}");
        }
        let pairs = self.cells().zip(level.cells());
        let changes: Vec<_> = pairs.filter(|(old, new)| old != new).map(|((cell, _), _)| cell).collect();
        assert!(!changes.is_empty() && result["changes"] == changes.len(), "{changes:?} in {result}");
        Variant { level, effort: number(&result["effort"]), length: moves.len(), changes }
    }
}

impl Found {
    /// The results, of which there must be a full list.
    #[track_caller]
    pub fn four(self) -> Vec<Variant> {
        assert_eq!(self.results.len(), 4, "{}", self.report);
        self.results
    }

    /// The results, of which there must be at least one.
    #[track_caller]
    pub fn some(self) -> Vec<Variant> {
        assert!(!self.results.is_empty(), "{}", self.report);
        self.results
    }
}
