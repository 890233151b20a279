//! The eight kinds of level, and how far a level is from being one.

use crate::base::{Dir, Pos};
use crate::games::ice::engine::{Ending, PlayedMove, PreparedLevel, Run, solver};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::search::{Algorithm, End, Limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Archetype {
    Maze,
    Gauntlet,
    Hub,
    Spiral,
    Push,
    KeyLock,
    FalseShortcut,
    Bridge,
}

impl Archetype {
    pub const ALL: [Self; 8] = [
        Self::Maze,
        Self::Gauntlet,
        Self::Hub,
        Self::Spiral,
        Self::Push,
        Self::KeyLock,
        Self::FalseShortcut,
        Self::Bridge,
    ];

    pub fn name(self) -> &'static str {
        ["maze", "gauntlet", "hub", "spiral", "push", "key-lock", "false-shortcut", "bridge"][self as usize]
    }

    pub fn fewest_moves(self) -> usize {
        if self == Self::Spiral { 7 } else { 1 }
    }

    /// The characters of the tiles that this kind needs more of than other levels do. A repeat raises a tile's chance.
    pub fn extra_tiles(self) -> &'static str {
        ["###", "XXXX", "1P*B.", "", "PP", "*B", "~", "iii"][self as usize]
    }

    /// How far a level is from being of this kind: 0 if it is one, and higher the more it lacks. `route` is the
    /// canonical solution.
    pub fn penalty(self, level: &IceLevel, route: &[PlayedMove], limits: &Limits) -> usize {
        let (width, height) = level.grid.size();
        // A search that is cut short proves nothing, so it counts as the worst answer.
        let length = |end| match end {
            End::Won { moves, .. } => moves.len(),
            End::Exhausted => usize::MAX,
            End::Stopped { .. } => route.len(),
        };
        let shortest = |level: IceLevel| length(solver::shortest(level, limits));
        let needs =
            |old, new| usize::from(!level.has(old)) + 2 * usize::from(shortest(level.replacing(old, new)) < usize::MAX);
        let entered = || route.iter().flat_map(|played| played.cells().skip(1));
        match self {
            Self::Maze => {
                let is_inner = |pos: &Pos| (1..width - 1).contains(&pos.x) && (1..height - 1).contains(&pos.y);
                ((width - 2) * (height - 2))
                    .div_ceil(4)
                    .saturating_sub(level.grid.find_all(Tile::Wall).filter(is_inner).count())
            }
            Self::Gauntlet => {
                let with_health = |health| shortest(IceLevel { health, ..level.clone() });
                let landings = route.iter().filter(|played| level.grid[played.end] == Tile::Coals).count();
                2 * ((level.health / IceLevel::COALS_DAMAGE) as usize).saturating_sub(landings)
                    + usize::from(with_health(2 * IceLevel::COALS_DAMAGE) <= route.len())
                    + 3 * usize::from(with_health(IceLevel::COALS_DAMAGE * route.len() as u64) >= route.len())
            }
            Self::Hub => {
                let is_central = |at: usize, side: usize| 3 * at >= side && 3 * (at + 1) <= 2 * side;
                let central = entered().filter(|pos| is_central(pos.x, width) && is_central(pos.y, height));
                2 * 3_usize
                    .saturating_sub(central.map(|hub| entered().filter(|&pos| pos == hub).count()).max().unwrap_or(0))
            }
            Self::Spiral => {
                let turns: Vec<_> = route
                    .windows(2)
                    .map(|pair| [pair[0].dir.clockwise() == pair[1].dir, pair[1].dir.clockwise() == pair[0].dir])
                    .collect();
                let runs = turns.chunk_by(|a, b| a == b).filter(|run| run[0] != [false; 2]);
                6_usize.saturating_sub(runs.map(<[_]>::len).max().unwrap_or(0))
            }
            Self::Push => needs(Tile::Rock, Tile::Wall),
            Self::KeyLock => needs(Tile::Barrier, Tile::Lava),
            Self::FalseShortcut => {
                let (start, goal) = (level.start, level.goal);
                let is_straight = |dir: &Dir| {
                    start.step(*dir).manhattan(goal) + 1 == start.manhattan(goal)
                        && (start.x == goal.x || start.y == goal.y)
                };
                let Some(dir) =
                    Dir::ALL.into_iter().filter(|&dir| level.grid.neighbour(start, dir).is_some()).find(is_straight)
                else {
                    return 3;
                };
                let mut run = Run::new(level);
                let played = run.play_move(dir);
                let rest = || {
                    PreparedLevel::new(level.clone().into())
                        .space_from(run.state())
                        .search(Algorithm::BreadthFirst, limits)
                        .end
                };
                let strays =
                    played.ending == Ending::Dies || (played.ending == Ending::Stops && length(rest()) >= route.len());
                usize::from(!strays || played.end.manhattan(goal) >= start.manhattan(goal))
            }
            Self::Bridge => {
                // A rock can lie on ice but not on thin ice, so with rocks the comparison would not be fair.
                usize::from(!entered().any(|pos| level.grid[pos] == Tile::ThinIce))
                    + usize::from(level.has(Tile::Rock))
                    + 3 * usize::from(shortest(level.replacing(Tile::ThinIce, Tile::Ice)) >= route.len())
            }
        }
    }
}
