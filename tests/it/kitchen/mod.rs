//! Kitchen campaigns, in an editor and on the command line.

mod claims;
mod commands;
mod fixes;
mod insight;
mod navigation;
mod new;
mod rename_reach;
mod rules;
mod schema;
mod settings;
mod spellings;
mod validate;
mod workspace;

use crate::support::levels::{BOOK, CAFE, cafe_with, kitchen};
use crate::support::{Client, Finding, Folder, Setup};

const NO_FINDINGS: [&str; 0] = [];

/// A clean campaign in `levels/`. Its order, cafe, bistro, diner, is not that of the names.
fn campaign() -> Folder {
    Folder::with(&[
        ("levels/recipes.yaml", BOOK),
        ("levels/cafe.yaml", CAFE),
        ("levels/bistro.yaml", &kitchen("bistro", 2)),
        ("levels/late/diner.yml", &kitchen("diner", 3)),
    ])
}

/// The cafe with one finding, `STATION_LIMIT_ZERO`.
fn cafe_without_pots() -> String {
    cafe_with("pots: 2", "pots: 0")
}

/// The cafe with its corner (1,3) walled off, and no hazard there.
fn cafe_with_closet() -> String {
    let walled = cafe_with("#........#", "##.......#").replace("#..==", "#.#==");
    walled.replace("[[1, 2], ", "[").replace("x: 1, y: 3", "x: 5, y: 3").replace("[2, 3]]", "[4, 2]]")
}

/// An editor with a folder as its workspace. Files go by their names in the folder.
struct Editor {
    client: Client,
    folder: Folder,
}

impl Editor {
    fn new(folder: Folder) -> Self {
        Self { client: Setup::default().workspace(&folder).start(), folder }
    }

    /// The workspace holds `recipes.yaml` alone.
    fn with_book(book: &str) -> Self {
        Self::new(Folder::with(&[("recipes.yaml", book)]))
    }

    /// Opens a file from the disk, and returns its URI.
    fn open(&mut self, name: &str) -> String {
        self.open_as(name, &self.folder.read(name))
    }

    /// Opens a file with unsaved text, and returns its URI.
    fn open_as(&mut self, name: &str, text: &str) -> String {
        let uri = self.folder.uri(name);
        self.client.open(&uri, text);
        uri
    }

    /// Waits until a file, open or not, shows exactly these rules, in the order of the alphabet.
    #[track_caller]
    fn shows(&mut self, name: &str, expected: &[&str]) -> Vec<Finding> {
        self.client.findings_when(&self.folder.uri(name), |findings| crate::support::rules(findings) == expected)
    }

    /// Says how a text's findings differ from `expected`, which gives each one's rule, underlined text and some words
    /// of its message. Dimmed floor is left out.
    fn mismatch(&mut self, name: &str, text: &str, expected: &[(&str, &str, &str)]) -> Option<String> {
        let uri = self.open_as(name, text);
        let findings = self.client.findings(&uri);
        let mut found: Vec<_> = findings
            .iter()
            .filter(|finding| finding.rule != "FLOOR_CUT_OFF")
            .map(|finding| (finding.rule.as_str(), self.client.underlined(&uri, finding), finding.message.as_str()))
            .collect();
        let report = format!("expected {expected:?}\n   found {found:?}");
        let has_all = expected.iter().all(|&(rule, place, words)| {
            let at = found.iter().position(|it| it.0 == rule && it.1 == place && it.2.contains(words));
            at.map(|at| found.remove(at)).is_some()
        });
        let is_match = has_all && found.is_empty();
        self.client.close(&uri);
        (!is_match).then_some(report)
    }
}
