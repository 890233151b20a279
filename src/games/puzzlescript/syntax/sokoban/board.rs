//! A Sokoban board, and moves on it.

use crate::base::{Dir, Grid, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Square {
    Floor,
    Wall,
    Target,
    Crate,
    CrateOnTarget,
    Player,
    PlayerOnTarget,
}

impl Square {
    /// Each square's characters, the usual one first. Web pages turn spaces into no-break ones.
    const CHARACTERS: [(Self, &str); 7] = [
        (Self::Floor, " -_\u{a0}"),
        (Self::Wall, "#W"),
        (Self::Target, "."),
        (Self::Crate, "$b"),
        (Self::CrateOnTarget, "*B"),
        (Self::Player, "@p"),
        (Self::PlayerOnTarget, "+P"),
    ];

    pub fn read(character: char) -> Option<Self> {
        Self::CHARACTERS.iter().find(|(_, characters)| characters.contains(character)).map(|&(square, _)| square)
    }

    pub fn character(self) -> char {
        Self::CHARACTERS[self as usize].1.as_bytes()[0].into()
    }

    /// Whether the notation lets it be the first or last square that a row draws.
    pub fn may_end_row(self) -> bool {
        matches!(self, Self::Wall | Self::CrateOnTarget)
    }

    pub fn has_target(self) -> bool {
        matches!(self, Self::Target | Self::CrateOnTarget | Self::PlayerOnTarget)
    }

    pub fn has_crate(self) -> bool {
        matches!(self, Self::Crate | Self::CrateOnTarget)
    }

    pub fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnTarget)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SokobanBoard(pub Grid<Square>);

impl SokobanBoard {
    /// Fills short rows with floor, and drops the floor that all rows start or end with.
    pub fn of_rows(rows: &[Vec<Square>]) -> Self {
        let is_drawn = |square: &Square| *square != Square::Floor;
        let margin = rows.iter().filter_map(|row| row.iter().position(is_drawn)).min().unwrap_or(0);
        let last = rows.iter().filter_map(|row| row.iter().rposition(is_drawn)).max().unwrap_or(0);
        let square = |pos: Pos| rows[pos.y].get(margin + pos.x).copied().unwrap_or(Square::Floor);
        Self(Grid::from_fn(last + 1 - margin, rows.len(), square))
    }

    pub fn find(&self, is_wanted: fn(Square) -> bool) -> impl Iterator<Item = Pos> {
        self.0.iter().filter(move |&(_, &square)| is_wanted(square)).map(|(pos, _)| pos)
    }

    /// A cell on the board's edge that no wall keeps the player from.
    pub fn gap(&self) -> Option<Pos> {
        let steps = self.0.distances(self.find(Square::has_player), |&square| square != Square::Wall);
        let open = steps.iter().filter(|&(pos, _)| self.0.is_on_edge(pos));
        open.filter_map(|(pos, steps)| Some(((*steps)?, pos))).min().map(|(_, pos)| pos)
    }

    /// Whether it is drawn as Hexoban is: on every second cell, with walls that would let a square player out.
    pub fn is_hexagonal(&self) -> bool {
        let parities = || self.find(|square| square != Square::Floor).map(|pos| (pos.x + pos.y) % 2);
        self.0.height() > 2 && parities().min() == parities().max() && self.gap().is_some()
    }

    /// The board inside a ring of wall.
    pub fn walled(&self) -> Self {
        let inner = |pos: Pos| self.0.get(pos.step(Dir::Up).step(Dir::Left)).copied().unwrap_or(Square::Wall);
        Self(Grid::from_fn(self.0.width() + 2, self.0.height() + 2, inner))
    }

    /// Plays the letters `UDLR`, in either case, and passes over those that move nothing. If they win, it returns the
    /// moves up to the win in Sokoban's own notation, where only a push is a capital.
    pub fn winning_moves(&self, letters: &str) -> Option<String> {
        let mut player = self.find(Square::has_player).next()?;
        let mut crates = self.0.map(|square| square.has_crate());
        let mut astray = self.0.find_all(Square::Crate).count();
        let mut played = String::new();
        for letter in letters.chars() {
            let dir = Dir::ALL["udlr".find(letter.to_ascii_lowercase())?];
            let step = |pos| self.0.neighbour(pos, dir).filter(|&next| self.0[next] != Square::Wall);
            let Some(ahead) = step(player) else { continue };
            if crates[ahead] {
                let Some(beyond) = step(ahead).filter(|&beyond| !crates[beyond]) else { continue };
                (crates[ahead], crates[beyond]) = (false, true);
                astray = astray + usize::from(self.0[ahead].has_target()) - usize::from(self.0[beyond].has_target());
                played.push(letter.to_ascii_uppercase());
            } else {
                played.push(letter.to_ascii_lowercase());
            }
            player = ahead;
            if astray == 0 {
                return Some(played);
            }
        }
        None
    }
}
