//! A rule as it was written, but without source ranges, so that equal rules hash alike.

use super::names::Meaning;
use crate::base::Dir;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rewrite {
    pub directions: Vec<Dir>,
    pub is_late: bool,
    pub is_rigid: bool,
    pub is_random: bool,
    pub left: Vec<Bracket>,
    /// The brackets after the arrow. It is empty for a rule that has only commands.
    pub right: Vec<Bracket>,
    pub commands: Commands,
}

impl Rewrite {
    /// The terms on both sides of the arrow.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.left.iter().chain(&self.right).flatten().flat_map(|cell| &cell.terms)
    }

    /// The terms before the arrow.
    pub fn tested_terms(&self) -> impl Iterator<Item = &Term> {
        self.left.iter().flatten().flat_map(|cell| &cell.terms)
    }

    /// Whether some bracket has more than one cell.
    pub fn is_wide(&self) -> bool {
        self.left.iter().any(|bracket| bracket.len() > 1)
    }

    /// Whether the direction in which it is read makes a difference.
    pub fn is_directional(&self) -> bool {
        self.is_wide() || self.modifiers().any(Modifier::is_relative)
    }

    pub fn uses_movements(&self) -> bool {
        self.modifiers().any(|modifier| !matches!(modifier, Modifier::None | Modifier::No | Modifier::Random))
    }

    fn modifiers(&self) -> impl Iterator<Item = Modifier> {
        self.terms().map(|term| term.modifier)
    }

    /// The directions in which it is read. Where they make no difference, that is only the first.
    pub fn run_directions(&self) -> &[Dir] {
        let directions = if self.directions.is_empty() { &Dir::ALL } else { self.directions.as_slice() };
        if self.is_directional() { directions } else { &directions[..1] }
    }
}

pub type Bracket = Vec<Cell>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub terms: Vec<Term>,
    pub is_ellipsis: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub modifier: Modifier,
    pub subject: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Modifier {
    None,
    No,
    Random,
    RandomDir,
    Stationary,
    Going(Motion),
    /// An arrow such as `>`, with the direction that it has in a rule that is read to the right.
    Relative(Dir),
    Horizontal,
    Vertical,
    Parallel,
    Perpendicular,
    Orthogonal,
    Moving,
}

/// What an object is about to do, and what a player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    Up,
    Down,
    Left,
    Right,
    Action,
}

impl Motion {
    pub const ALL: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Action];
    pub const LETTERS: [char; 5] = ['U', 'D', 'L', 'R', 'X'];

    pub fn name(self) -> &'static str {
        Modifier::Going(self).word()
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Some(Self::ALL[Self::LETTERS.iter().position(|&known| known == letter.to_ascii_uppercase())?])
    }
}

impl Modifier {
    pub const WORDS: &[(&str, Self)] = &[
        ("no", Self::No),
        (">", Self::Relative(Dir::Right)),
        ("<", Self::Relative(Dir::Left)),
        ("^", Self::Relative(Dir::Up)),
        ("v", Self::Relative(Dir::Down)),
        ("up", Self::Going(Motion::Up)),
        ("down", Self::Going(Motion::Down)),
        ("left", Self::Going(Motion::Left)),
        ("right", Self::Going(Motion::Right)),
        ("action", Self::Going(Motion::Action)),
        ("moving", Self::Moving),
        ("stationary", Self::Stationary),
        ("horizontal", Self::Horizontal),
        ("vertical", Self::Vertical),
        ("parallel", Self::Parallel),
        ("perpendicular", Self::Perpendicular),
        ("orthogonal", Self::Orthogonal),
        ("randomdir", Self::RandomDir),
        ("random", Self::Random),
    ];

    pub fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, modifier)| modifier)
    }

    pub fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(_, known)| *known == self).map_or("", |(word, _)| word)
    }

    pub fn is_relative(self) -> bool {
        matches!(self, Self::Relative(_) | Self::Parallel | Self::Perpendicular)
    }

    /// The motions that a modifier such as `horizontal` can stand for, in a rule that is read towards `forward`. It is
    /// empty for a modifier that leaves no choice.
    pub fn choices(self, forward: Dir) -> &'static [Motion] {
        let axis = |is_vertical| if is_vertical { &Motion::ALL[..2] } else { &Motion::ALL[2..4] };
        match self {
            Self::Horizontal => axis(false),
            Self::Vertical => axis(true),
            Self::Parallel => axis(forward.is_vertical()),
            Self::Perpendicular => axis(!forward.is_vertical()),
            Self::Orthogonal => &Motion::ALL[..4],
            Self::Moving => &Motion::ALL,
            _ => &[],
        }
    }
}

/// A set of commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Commands(u8);

impl Commands {
    pub const NONE: Self = Self(0);
    pub const CANCEL: Self = Self(1);
    pub const RESTART: Self = Self(2);
    pub const WIN: Self = Self(4);
    pub const CHECKPOINT: Self = Self(8);
    pub const AGAIN: Self = Self(16);
    pub const SOUND: Self = Self(32);
    pub const MESSAGE: Self = Self(64);
    /// The commands that cannot affect play.
    pub const OUTPUT: Self = Self(Self::SOUND.0 | Self::MESSAGE.0);

    pub const WORDS: [(&str, Self); 5] = [
        ("again", Self::AGAIN),
        ("cancel", Self::CANCEL),
        ("checkpoint", Self::CHECKPOINT),
        ("restart", Self::RESTART),
        ("win", Self::WIN),
    ];

    /// Whether the set has any of the commands in `others`.
    pub fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// Those of the set that are in `others` too.
    pub fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    /// The queued commands after a rule with the commands `fired` has fired. `cancel` overrides everything else, and
    /// `restart` everything but that.
    pub fn then(self, fired: Self) -> Self {
        match self.rank() {
            _ if self.is_overridden_by(fired) => fired,
            (false, false) => self.with(fired),
            _ => self,
        }
    }

    /// Whether a rule with the commands `fired` empties this queue.
    pub fn is_overridden_by(self, fired: Self) -> bool {
        fired.rank() > self.rank()
    }

    fn rank(self) -> (bool, bool) {
        (self.has(Self::CANCEL), self.has(Self::CANCEL.with(Self::RESTART)))
    }
}
