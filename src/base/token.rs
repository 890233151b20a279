//! What a piece of text is, for colouring it.

use super::{Spanned, TextRange};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Wall,
    Void,
    Ice,
    Floor,
    Start,
    Goal,
    Dirt,
    Counter,
    Coals,
    Lava,
    ThinIce,
    Warp,
    Rock,
    Plate,
    Barrier,
    Station,
    Shelf,
    Serve,
    Keyword,
    Command,
    Movement,
    Object,
    /// A name for several objects.
    Group,
    Number,
    Text,
}

impl Token {
    pub fn at(self, range: TextRange) -> Spanned<Self> {
        Spanned { value: self, range }
    }
}
