//! The words of a script, and what its own keywords mean.

use crate::base::{Spanned, TextRange};

pub type Word = Spanned<String>;

pub const STATEMENT_WORDS: &[(&str, &str)] = &[
    ("choose", "`choose N rule`: N times, draws one match from the grid as it then is, and rewrites it."),
    ("option", "`option P rule`: rewrites a match only with probability P, from 0 to 1."),
    ("or", "Before a rule, adds its matches to those of the `choose` above. After `=`, makes a property."),
    ("up", "Reads the rule upward."),
    ("down", "Reads the rule downward."),
    ("left", "Reads the rule leftward."),
    ("right", "Reads the rule rightward."),
    ("horizontal", "Reads the rule leftward and rightward."),
    ("vertical", "Reads the rule upward and downward."),
    ("orthogonal", "Reads the rule in all four directions, as is the default."),
];

pub const CELL_WORDS: &[(&str, &str)] = &[
    ("no", "The object is absent. After the arrow, it is removed."),
    ("random", "After the arrow, places one of a property's objects."),
    ("...", "Any number of cells, or none."),
];

pub fn meaning(word: &str) -> Option<&'static str> {
    STATEMENT_WORDS
        .iter()
        .chain(CELL_WORDS)
        .find(|(known, _)| known.eq_ignore_ascii_case(word))
        .map(|(_, meaning)| *meaning)
}

/// Pairs each character with its range, for a script that is a whole text and not embedded in YAML.
pub fn characters(text: &str) -> Vec<(char, TextRange)> {
    text.char_indices().map(|(at, character)| (character, TextRange::sized(at, character.len_utf8()))).collect()
}

#[derive(Default)]
pub struct Lexed {
    pub words: Vec<Word>,
    pub comments: Vec<TextRange>,
    /// The bracket of a comment that never ends.
    pub unclosed: Option<TextRange>,
}

/// Splits a script into words and comments. Each character comes with its range, since a script inside YAML is not
/// contiguous in its file.
pub fn lex(characters: &[(char, TextRange)]) -> Lexed {
    let mut lexed = Lexed::default();
    let mut depth = 0_usize;
    let mut is_in_word = false;
    let mut characters = characters.iter().copied().peekable();
    while let Some((character, mut range)) = characters.next() {
        let continues = std::mem::take(&mut is_in_word);
        let mut text = character.to_string();
        match character {
            '(' => {
                lexed.unclosed.get_or_insert(range);
                depth += 1;
                continue;
            }
            ')' if depth > 0 => {
                depth -= 1;
                lexed.comments.extend(lexed.unclosed.take_if(|_| depth == 0).map(|start| start.cover(range)));
                continue;
            }
            _ if depth > 0 || character.is_whitespace() || character == '\u{feff}' => continue,
            '[' | ']' | '|' | '=' | ')' => {}
            _ => match characters.next_if(|&(next, _)| (character, next) == ('-', '>')) {
                Some((_, head)) => (text, range) = ("->".to_owned(), range.cover(head)),
                None => is_in_word = true,
            },
        }
        match lexed.words.last_mut().filter(|last| continues && is_in_word && last.range.end == range.start) {
            Some(word) => {
                word.range.end = range.end;
                word.value.push(character);
            }
            None => lexed.words.push(Spanned { value: text, range }),
        }
    }
    lexed
}
