//! A small game, for the tests of the lints.

use expect_test::Expect;

use crate::games::fixture;

const NAME: &str = "test.puzzlescript";

pub const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";

/// A game with these rules, win conditions and levels. Spaces separate the rows of a level.
pub fn game(rules: &str, conditions: &str, levels: &[&str]) -> String {
    let objects = ["Background .", "Player P", "Wall #", "Crate *", "Target O", "Exit E", "Ghost G"];
    let objects = String::from_iter(objects.map(|names| format!("{names}\nred\n\n")));
    let levels = levels.join("\n\n").replace(' ', "\n");
    format!(
        "OBJECTS\n\n{objects}LEGEND\nThing = Crate or Target\nSolid = Wall or Crate\n@ = Crate and Target\nSOUNDS\n\
         COLLISIONLAYERS\nBackground\nTarget\nPlayer, Wall, Crate, Exit, Ghost\nRULES\n{rules}\n\
         WINCONDITIONS\n{conditions}\nLEVELS\n{levels}\n"
    )
}

#[track_caller]
pub fn check(lint: &str, text: &str, expected: Expect) {
    fixture::check(NAME, lint, text, expected);
}

/// The messages of a lint, in a game that must load.
#[track_caller]
pub fn messages(lint: &str, text: &str) -> Vec<String> {
    let findings = fixture::findings(&*fixture::load(NAME, text));
    assert!(findings.iter().all(|finding| !finding.is_load_error()), "{findings:?}");
    findings.into_iter().filter(|finding| finding.lint.id == lint).map(|finding| finding.message).collect()
}
