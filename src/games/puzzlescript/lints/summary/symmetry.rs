//! The eight ways to mirror or rotate a level, and which of them a rule is indifferent to.

use crate::base::{Dir, Grid, Pos};
use crate::games::puzzlescript::syntax::pattern::{Modifier, Motion, Rewrite};

/// Swaps the axes or not, and then reverses either of them or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    swaps_axes: bool,
    reverses_x: bool,
    reverses_y: bool,
}

impl Symmetry {
    /// The first changes nothing.
    pub const ALL: [Self; 8] = [
        Self::new(false, false, false),
        Self::new(false, true, false),
        Self::new(false, false, true),
        Self::new(false, true, true),
        Self::new(true, true, false),
        Self::new(true, false, true),
        Self::new(true, false, false),
        Self::new(true, true, true),
    ];

    const fn new(swaps_axes: bool, reverses_x: bool, reverses_y: bool) -> Self {
        Self { swaps_axes, reverses_x, reverses_y }
    }

    /// What it does to a level, for a message. `None` if it changes nothing.
    pub fn words(self) -> Option<&'static str> {
        match (self.swaps_axes, self.reverses_x, self.reverses_y) {
            (false, false, false) => None,
            (false, true, false) => Some("mirrored left to right"),
            (false, false, true) => Some("mirrored top to bottom"),
            (false, true, true) => Some("rotated by a half turn"),
            (true, ..) if self.is_mirror() => Some("mirrored along a diagonal"),
            (true, ..) => Some("rotated by a quarter turn"),
        }
    }

    fn is_mirror(self) -> bool {
        self.swaps_axes ^ self.reverses_x ^ self.reverses_y
    }

    pub(super) fn apply<T: Copy>(self, grid: &Grid<T>) -> Grid<T> {
        let (width, height) = if self.swaps_axes { (grid.height(), grid.width()) } else { grid.size() };
        Grid::from_fn(width, height, |pos| {
            let x = if self.reverses_x { width - 1 - pos.x } else { pos.x };
            let y = if self.reverses_y { height - 1 - pos.y } else { pos.y };
            grid[if self.swaps_axes { Pos::new(y, x) } else { Pos::new(x, y) }]
        })
    }

    fn turn(self, dir: Dir) -> Dir {
        let dir = if self.swaps_axes { [Dir::Left, Dir::Right, Dir::Up, Dir::Down][dir as usize] } else { dir };
        let is_reversed = if dir.is_vertical() { self.reverses_y } else { self.reverses_x };
        if is_reversed { dir.opposite() } else { dir }
    }

    /// Whether a rule says the same after every symmetry. Each is made of quarter turns and one mirror.
    pub(super) fn all_keep(rule: &Rewrite) -> bool {
        Self::new(true, true, false).keeps(rule) && Self::new(false, true, false).keeps(rule)
    }

    /// Whether a rule says the same after the symmetry. Two rules that are each other's image do not count.
    pub(super) fn keeps(self, rule: &Rewrite) -> bool {
        rule.directions.iter().all(|&dir| rule.directions.contains(&self.turn(dir)))
            && rule.terms().all(|term| self.keeps_modifier(term.modifier))
    }

    fn keeps_modifier(self, modifier: Modifier) -> bool {
        match modifier {
            Modifier::Going(Motion::Action) => true,
            Modifier::Going(motion) => self.turn(Dir::ALL[motion as usize]) == Dir::ALL[motion as usize],
            Modifier::Horizontal | Modifier::Vertical => !self.swaps_axes,
            // `^` and `v` are a turn to the left and to the right, which a mirror exchanges.
            Modifier::Relative(arrow) => !(arrow.is_vertical() && self.is_mirror()),
            _ => true,
        }
    }
}
