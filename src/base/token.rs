//! What a piece of text is, for colouring it.

use super::{Spanned, TextRange};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// A cell of a grid, or the character that stands for one.
    Tile(&'static TileStyle),
    Keyword,
    Command,
    Movement,
    Object,
    /// A name for several objects.
    Group,
    Number,
    Text,
}

/// How editors colour a kind of tile.
#[derive(Debug, PartialEq, Eq)]
pub struct TileStyle {
    /// The token type's name in themes that support levelsmith.
    pub name: &'static str,
    /// The standard token type, such as `keyword`, whose colour all other themes use.
    pub fallback: &'static str,
}

impl Token {
    pub fn at(self, range: TextRange) -> Spanned<Self> {
        Spanned { value: self, range }
    }
}
