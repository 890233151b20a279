//! What a game says about itself, for a program that has not read the manual.

use serde::Serialize;

use crate::yaml::schema::Choice;

#[derive(Default)]
pub struct Handbook {
    /// How it is played and written, in Markdown.
    pub summary: &'static str,
    /// A whole file that has no errors.
    pub example: &'static str,
    /// The book that the example draws on, in a game that has books.
    pub example_book: Option<&'static str>,
    /// The words of its language, besides the keys of its schema and its tiles.
    pub terms: Vec<Term>,
    /// What its grids can hold. It is empty where each file defines that.
    pub tiles: Vec<Term>,
    /// The least and the most cells on a side of a grid.
    pub sides: [usize; 2],
    pub difficulties: Vec<DifficultyGuide>,
}

/// A word with its meaning, as a hover gives it.
#[derive(Serialize)]
pub struct Term {
    /// What kind of word it is, such as "station" or "command".
    pub kind: &'static str,
    pub name: &'static str,
    /// The characters that stand for it in a grid.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<char>,
    pub description: &'static str,
}

impl Term {
    pub fn new(kind: &'static str, name: &'static str, description: &'static str) -> Self {
        Self { kind, name, characters: Vec::new(), description }
    }

    pub fn of_choices(kind: &'static str, choices: &'static [Choice]) -> impl Iterator<Item = Self> {
        choices.iter().map(move |choice| Self::new(kind, choice.name, choice.doc))
    }
}

/// What a declared difficulty asks of a level.
#[derive(Serialize)]
pub struct DifficultyGuide {
    pub name: &'static str,
    pub description: &'static str,
    pub min_length: usize,
    pub max_length: Option<usize>,
    pub min_quadrants: usize,
    pub min_deceptive_paths: usize,
    pub min_mechanics: usize,
}
