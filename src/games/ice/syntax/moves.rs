//! Reads the moves of `solution`.

use crate::base::words::quoted;
use crate::base::{Dir, Finding, Source, TextRange};
use crate::yaml::{Kind, Node, SCHEMA};

/// The letter of each move, in the order of [`Dir::ALL`].
pub const LETTERS: [char; 4] = ['U', 'D', 'L', 'R'];

pub fn letter_of(dir: Dir) -> char {
    LETTERS[dir as usize]
}

/// The move that a letter of either case stands for.
pub fn dir_of(letter: char) -> Option<Dir> {
    Dir::ALL.into_iter().find(|&dir| letter_of(dir).eq_ignore_ascii_case(&letter))
}

#[derive(Clone, Copy, Debug)]
pub struct WrittenMove {
    pub dir: Dir,
    pub range: TextRange,
}

pub fn read(source: &Source, node: &Node) -> Result<Vec<WrittenMove>, Box<Finding>> {
    let refuse = |range, what: String| {
        let message = format!("{what} is not a move; write U, D, L and R, arrows, or up, down, left and right");
        Box::new(Finding::new(&SCHEMA, range, message))
    };
    let pieces = if let Kind::List { items, .. } = &node.kind { items.as_slice() } else { std::slice::from_ref(node) };
    let mut moves = Vec::new();
    for piece in pieces {
        if matches!(piece.kind, Kind::List { .. } | Kind::Map { .. }) {
            return Err(refuse(piece.range, "this".to_owned()));
        }
        let characters = piece.characters(source);
        let mut rest = characters.as_slice();
        while let Some(&(first, range)) = rest.first() {
            let mut length = 1;
            if !first.is_whitespace() && first != ',' {
                let dir;
                (dir, length) = first_move(rest).ok_or_else(|| refuse(range, quoted(first)))?;
                moves.push(WrittenMove { dir, range: range.cover(rest[length - 1].1) });
            }
            rest = &rest[length..];
        }
    }
    Ok(moves)
}

/// The move that the characters start with, and how many of them spell it.
fn first_move(characters: &[(char, TextRange)]) -> Option<(Dir, usize)> {
    let first = characters[0].0;
    let dir = dir_of(first).or_else(|| Dir::ALL.into_iter().find(|dir| dir.arrow() == first))?;
    let word = characters.iter().take(dir.name().len()).map(|(character, _)| character.to_ascii_lowercase());
    Some((dir, if word.eq(dir.name().chars()) { dir.name().len() } else { 1 }))
}

pub fn letters(moves: impl IntoIterator<Item = Dir>) -> String {
    moves.into_iter().map(letter_of).collect()
}
