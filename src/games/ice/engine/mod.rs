//! The rules of play, on packed states. The solver and the replay of a solution both go through [`Engine::slide`].

mod layout;
pub mod piece;
pub mod play;
mod probe;
mod run;
pub mod solver;
mod space;

pub use run::{PlayedMove, Run};
pub use space::PreparedLevel;

use self::layout::{Field, Layout};
use super::syntax::level::IceLevel;
use super::syntax::tile::Tile;
use crate::base::{Dir, Pos};

/// A cell as `y << x_bits | x`, so that rows and columns compare without division.
pub type Cell = u32;

/// One level, prepared so that a move is a few table look-ups.
pub struct Engine {
    x_bits: u32,
    /// The ray that starts from each cell in each direction.
    rays: Vec<[Ray; 4]>,
    layout: Layout,
    /// How many landings on coals the player survives.
    landings: u64,
    start: Vec<u64>,
}

/// A stretch of plain ice, and what comes after it.
#[derive(Clone, Copy)]
struct Ray {
    plain: u16,
    then: Tile,
    /// If `then` is a warp, its exit. If it is thin ice, that tile's number.
    detail: u32,
}

/// What a move did.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub ending: Ending,
    /// The last cell that the player slides into, before any warp takes effect.
    pub entry: Cell,
    /// Where the player ends up: `entry`, unless that is a warp.
    pub end: Cell,
    /// Whether the player pushed a rock, and now stands where it was.
    pub pushed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The player cannot move in that direction, so it does not count as a move.
    Blocked,
    Stops,
    Wins,
    Dies,
}

/// The facts about a state that all four moves from it need, worked out once.
#[derive(Clone, Copy)]
pub struct Surroundings {
    player: Cell,
    /// How far away the nearest rock is, in each direction.
    rock: [u32; 4],
}

impl Engine {
    pub fn new(level: &IceLevel) -> Self {
        let bits_for = |side: usize| side.next_power_of_two().ilog2();
        let x_bits = bits_for(level.grid.width());
        let cell = |pos: Pos| (pos.y << x_bits | pos.x) as Cell;
        // The count is capped, since no search stores enough states to land on coals more often than this.
        let landings =
            if level.has(Tile::Coals) { (level.health / IceLevel::COALS_DAMAGE).min(u32::MAX.into()) } else { 0 };
        let layout = Layout::new(level, x_bits + bits_for(level.grid.height()), landings);
        let mut start = vec![0; layout.words];
        layout.player.set(&mut start, cell(level.start).into());
        for (field, rock) in layout.rocks.iter().zip(level.grid.find_all(Tile::Rock)) {
            field.set(&mut start, cell(rock).into());
        }
        Self { x_bits, rays: rays(level, x_bits, cell), layout, landings, start }
    }

    pub fn start(&self) -> &[u64] {
        &self.start
    }

    /// One more than the highest [`Cell`].
    pub fn cell_count(&self) -> usize {
        self.rays.len()
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        (pos.y << self.x_bits | pos.x) as Cell
    }

    pub fn pos(&self, cell: Cell) -> Pos {
        Pos::new((cell & ((1 << self.x_bits) - 1)) as usize, (cell >> self.x_bits) as usize)
    }

    #[inline(always)]
    pub fn player(&self, state: &[u64]) -> Cell {
        self.layout.player.get(state) as Cell
    }

    #[inline(always)]
    pub fn is_open(&self, state: &[u64]) -> bool {
        self.layout.is_open.get(state) != 0
    }

    #[inline(always)]
    fn rocks(&self, state: &[u64]) -> impl Iterator<Item = Cell> {
        self.layout.rocks.iter().map(|field| field.get(state) as Cell)
    }

    #[inline(always)]
    pub fn surroundings(&self, state: &[u64]) -> Surroundings {
        let player = self.player(state);
        let x_mask = (1 << self.x_bits) - 1;
        // For a rock on the other side, the subtraction wraps to a huge distance, so no branch is needed.
        let mut nearest = [Cell::MAX; 4];
        for rock in self.rocks(state) {
            let off_column = if (rock ^ player) & x_mask == 0 { 0 } else { Cell::MAX };
            let (before, after) = (player.wrapping_sub(rock), rock.wrapping_sub(player));
            // A rock in another row is further off than the grid's edge, so left and right need no test of the row.
            let distances = [before | off_column, after | off_column, before, after];
            nearest = std::array::from_fn(|dir| nearest[dir].min(distances[dir]));
        }
        let [up, down, left, right] = nearest;
        Surroundings { player, rock: [up >> self.x_bits, down >> self.x_bits, left, right] }
    }

    /// Makes a move in `state`, which must be the state that `surroundings` was taken from. If the player dies, the
    /// state is meaningless afterwards.
    #[inline(always)]
    pub fn slide(&self, state: &mut [u64], surroundings: &Surroundings, dir: Dir) -> Slide {
        let stride = [(1_u32 << self.x_bits).wrapping_neg(), 1 << self.x_bits, Cell::MAX, 1][dir as usize];
        let ahead = |cell: Cell, cells: u32| cell.wrapping_add(stride.wrapping_mul(cells));
        let mut at = surroundings.player;
        let mut to_rock = surroundings.rock[dir as usize];
        let mut exit = None;
        let mut pushed = false;
        let ending = loop {
            let ray = self.rays[at as usize][dir as usize];
            let plain = u32::from(ray.plain);
            if to_rock <= plain {
                let (rock, behind) = (ahead(at, to_rock), ahead(at, to_rock + 1));
                pushed = to_rock < plain && self.push(state, rock, behind);
                at = if pushed { rock } else { ahead(at, to_rock - 1) };
                break if at == surroundings.player { Ending::Blocked } else { Ending::Stops };
            }
            if ray.then == Tile::Wall {
                at = ahead(at, plain);
                break if at == surroundings.player { Ending::Blocked } else { Ending::Stops };
            }
            (at, to_rock) = (ahead(at, plain + 1), to_rock - (plain + 1));
            match ray.then {
                Tile::Goal => break Ending::Wins,
                Tile::Dirt => break Ending::Stops,
                Tile::Lava => break Ending::Dies,
                Tile::Coals => break self.burn(state),
                Tile::Warp => {
                    exit = Some(ray.detail);
                    break Ending::Stops;
                }
                // Thin ice is marked as broken as soon as it is entered, since any later move has to leave it.
                Tile::ThinIce => match self.layout.holes[ray.detail as usize] {
                    hole if hole.get(state) != 0 => break Ending::Dies,
                    hole => hole.set(state, 1),
                },
                Tile::Plate => self.layout.is_open.set(state, 1),
                Tile::Barrier if !self.is_open(state) => break Ending::Dies,
                _ => {}
            }
        };
        let end = exit.unwrap_or(at);
        self.layout.player.set(state, end.into());
        Slide { ending, entry: at, end, pushed }
    }

    #[inline(always)]
    fn burn(&self, state: &mut [u64]) -> Ending {
        let landings = self.layout.landings.get(state) + 1;
        if landings > self.landings {
            return Ending::Dies;
        }
        self.layout.landings.set(state, landings);
        Ending::Stops
    }

    /// Moves a rock unless another is in the way. Rocks stay sorted, so that swapping two gives the same state.
    #[inline(always)]
    fn push(&self, state: &mut [u64], from: Cell, to: Cell) -> bool {
        if self.rocks(state).any(|rock| rock == to) {
            return false;
        }
        let fields: &[Field] = &self.layout.rocks;
        let (from, to) = (u64::from(from), u64::from(to));
        let mut slot = fields.iter().take_while(|field| field.get(state) < from).count();
        while slot + 1 < fields.len() && fields[slot + 1].get(state) < to {
            fields[slot].set(state, fields[slot + 1].get(state));
            slot += 1;
        }
        while slot > 0 && fields[slot - 1].get(state) > to {
            fields[slot].set(state, fields[slot - 1].get(state));
            slot -= 1;
        }
        fields[slot].set(state, to);
        true
    }
}

fn rays(level: &IceLevel, x_bits: u32, cell: impl Fn(Pos) -> Cell) -> Vec<[Ray; 4]> {
    let grid = &level.grid;
    let mut details = grid.map(|_| 0);
    for (number, pos) in grid.find_all(Tile::ThinIce).enumerate() {
        details[pos] = number as u32;
    }
    for &[a, b] in &level.warps {
        (details[a], details[b]) = (cell(b), cell(a));
    }
    let mut rays = vec![[Ray { plain: 0, then: Tile::Wall, detail: 0 }; 4]; grid.height() << x_bits];
    let mut extend = |pos: Pos, dir: Dir| {
        let Some(next) = grid.neighbour(pos, dir) else { return };
        let further = rays[cell(next) as usize][dir as usize];
        rays[cell(pos) as usize][dir as usize] = match grid[next] {
            tile if tile.is_plain() => Ray { plain: further.plain + 1, ..further },
            tile => Ray { plain: 0, then: tile, detail: details[next] },
        };
    };
    // Each ray extends its neighbour's, so the cells are visited in an order that fills in the neighbour first.
    for (pos, _) in grid.iter() {
        let mirrored = Pos::new(grid.width() - 1 - pos.x, grid.height() - 1 - pos.y);
        for (pos, dir) in [(pos, Dir::Up), (pos, Dir::Left), (mirrored, Dir::Down), (mirrored, Dir::Right)] {
            extend(pos, dir);
        }
    }
    rays
}
