//! Finds a new level by simulated annealing. The cost that it minimises comes from the findings of the real lints.

mod archetype;

use fastrand::Rng;
use rayon::prelude::*;

use self::archetype::Archetype;
use crate::base::words::{list, quoted};
use crate::base::{Dir, Grid, Pos, Refusal, Severity, Source};
use crate::games::ice::engine::Run;
use crate::games::ice::engine::solver::{self, IcePuzzle};
use crate::games::ice::lints;
use crate::games::ice::syntax::difficulty::{Difficulty, Requirements};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::moves::letter_of;
use crate::games::ice::syntax::tile::Legend;
use crate::model::{Input, NewLevel, NewLevelOptions, Puzzle, Request};
use crate::search::{End, Limits};
use crate::yaml::{Style, edit};

const CHAINS: u32 = 24;
const STEPS: usize = 12_000;
const STATES: usize = 3_000;
/// The cost of one warning, which the other costs are relative to.
const WARNING: usize = 10;
const HINT: usize = 4;
const UNSOLVED: usize = 100 * WARNING;

/// Searches for a level that fits the options of one request.
struct LevelGenerator<'a> {
    options: &'a NewLevelOptions,
    difficulty: Difficulty,
    archetype: Option<Archetype>,
    size: (usize, usize),
}

pub fn new_level(options: &NewLevelOptions) -> Result<NewLevel, Refusal> {
    let difficulty = parse_choice(options.difficulty.as_deref(), "difficulty", &Difficulty::ALL, Difficulty::name)?
        .unwrap_or(Difficulty::Easy);
    let archetype = parse_choice(options.archetype.as_deref(), "archetype", &Archetype::ALL, Archetype::name)?;
    let size @ (width, height) =
        options.size.unwrap_or([(9, 8), (10, 9), (12, 10), (13, 11), (14, 12)][difficulty as usize]);
    let kind = format!("{} {}", difficulty.name(), archetype.map_or("level", Archetype::name));
    if ![width, height].iter().all(|side| (5..=25).contains(side)) {
        return Err("each side must be from 5 to 25".into());
    }
    if width.max(height) < 8 && difficulty != Difficulty::Tutorial {
        return Err("only a tutorial may have both sides under 8".into());
    }
    let most = *Requirements::of(Some(difficulty)).moves.end();
    if let Some(fewest) = archetype.map(Archetype::fewest_moves).filter(|&fewest| fewest > most) {
        return Err(format!(
            "there is no {kind}: that takes {fewest} moves or more, and this difficulty allows {most}"
        )
        .into());
    }
    if width.min(height) > 20 && most < 15 {
        return Err(format!("there is no {kind} with both sides over 20: such a grid needs 15 moves or more").into());
    }
    let generator = LevelGenerator { options, difficulty, archetype, size };
    let text = (0..CHAINS).into_par_iter().by_uniform_blocks(2).find_map_first(|chain| generator.anneal(chain));
    let text = text.ok_or_else(|| {
        format!("no clean {kind} of {width}x{height} was found; try another --size, --seed or --difficulty")
    })?;
    Ok(NewLevel { file_name: format!("{}.ice.yaml", options.id), text })
}

fn parse_choice<T: Copy>(
    word: Option<&str>,
    noun: &str,
    known: &[T],
    name: fn(T) -> &'static str,
) -> Result<Option<T>, Refusal> {
    let find =
        |word: &str| known.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(&word.replace('_', "-")));
    let refuse =
        |word| format!("{} is no {noun}; write {}", quoted(word), list(known.iter().map(|&choice| name(choice)), "or"));
    word.map(|word| find(word).ok_or_else(|| refuse(word).into())).transpose()
}

impl LevelGenerator<'_> {
    /// Runs one chain of annealing. Returns the text of a level without a finding, or else of the first that had only
    /// hints.
    fn anneal(&self, chain: u32) -> Option<String> {
        let mut rng = Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&chain.to_le_bytes(), self.options.seed));
        // The game always gives 20 health. A gauntlet is easier to find with less, so that is the last resort,
        // and the only one within the few moves of a tutorial.
        let allows_low_health = chain >= CHAINS / 2 || self.difficulty == Difficulty::Tutorial;
        let health = if self.archetype == Some(Archetype::Gauntlet) && allows_low_health { 15 } else { 20 };
        let (width, height) = self.size;
        let is_edge = |pos: Pos| [0, width - 1].contains(&pos.x) || [0, height - 1].contains(&pos.y);
        let mut grid = Grid::from_fn(width, height, |pos| if is_edge(pos) || rng.usize(..7) == 0 { '#' } else { ' ' });
        (grid[Pos::new(1, 1)], grid[Pos::new(width - 2, height - 2)]) = ('S', 'G');
        let mut cost = UNSOLVED;
        let mut found = None;
        for _ in 0..STEPS {
            let mut next = grid.clone();
            (0..rng.usize(1..=2)).for_each(|_| self.mutate(&mut next, &mut rng));
            let tolerated = cost + (-2.5 * (1.0 - rng.f64()).ln()) as usize;
            let (next_cost, clean) = self.assess(&next, health, tolerated);
            if clean.is_some() && (next_cost == 0 || found.is_none()) {
                found = Some((next.clone(), next_cost));
            }
            if next_cost == 0 {
                break;
            }
            if next_cost <= tolerated {
                (grid, cost) = (next, next_cost);
            }
        }
        found.and_then(|(grid, cost)| self.remove_clutter(grid, cost, health))
    }

    /// Removes every tile that the level is as good without, since random changes leave clutter. Returns the level's
    /// text.
    fn remove_clutter(&self, mut grid: Grid<char>, cost: usize, health: u64) -> Option<String> {
        let (width, height) = self.size;
        let cells = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| Pos::new(x, y)));
        // Removing one tile can make another removable, so there are two passes.
        for pos in cells.clone().chain(cells) {
            let pair = ["1", "*B"].into_iter().find(|pair| pair.contains(grid[pos])).unwrap_or_default();
            let mut barer = grid.map(|&tile| if pair.contains(tile) { ' ' } else { tile });
            barer[pos] = ' ';
            if barer != grid && matches!(self.assess(&barer, health, cost), (new, Some(_)) if new <= cost) {
                grid = barer;
            }
        }
        self.assess(&grid, health, cost).1
    }

    fn mutate(&self, grid: &mut Grid<char>, rng: &mut Rng) {
        let mut cell = || Pos::new(rng.usize(1..self.size.0 - 1), rng.usize(1..self.size.1 - 1));
        let (pos, other) = (cell(), cell());
        let extras = if self.difficulty == Difficulty::Tutorial { "" } else { ".~X1P" };
        let tiles = format!("      #####SG{extras}{}", self.archetype.map_or("", Archetype::extra_tiles));
        let tile = rng.choice(tiles.as_bytes()).map_or(' ', |&tile| tile as char);
        if "SG".contains(grid[pos]) || "SG".contains(grid[other]) || pos == other {
            return;
        }
        // Placing a tile that occurs once moves it. The two tiles of a pair are added and removed together.
        for family in ["S", "G", "1", "*B"]
            .into_iter()
            .filter(|family| family.contains(tile) || family.contains(grid[pos]))
            .collect::<Vec<_>>()
        {
            let keeps_partner = family == "*B" && family.contains(tile);
            *grid = grid.map(|&old| if family.contains(old) && (!keeps_partner || old == tile) { ' ' } else { old });
        }
        grid[pos] = tile;
        match tile {
            '1' => grid[other] = '1',
            '*' | 'B' if !grid.cells().contains(&if tile == '*' { 'B' } else { '*' }) => {
                grid[other] = if tile == '*' { 'B' } else { '*' }
            }
            _ => {}
        }
    }

    /// Returns the level's cost, and its text if it has nothing worse than hints. Once the cost is past `tolerated`,
    /// the rest is not worked out.
    fn assess(&self, grid: &Grid<char>, health: u64, tolerated: usize) -> (usize, Option<String>) {
        let limits = Limits::states(STATES);
        let Some(level) = IceLevel::new(grid, &Legend::default(), health) else { return (usize::MAX, None) };
        let End::Won { moves, .. } = solver::shortest(level.clone(), &limits) else {
            return (UNSOLVED, None);
        };
        let band = Requirements::of(Some(self.difficulty)).moves;
        let route = Run::new(&level).follow(moves.iter().map(|&input| Dir::ALL[usize::from(input)]));
        let mut cost = WARNING * route.len().abs_diff(route.len().clamp(*band.start(), *band.end()));
        if cost <= tolerated {
            cost += WARNING * self.archetype.map_or(0, |archetype| archetype.penalty(&level, &route, &limits));
        }
        if cost > tolerated {
            return (cost, None);
        }
        let text = self.text(grid, health, &route.iter().map(|played| letter_of(played.dir)).collect::<String>());
        let file = IceFile::load(&Input::new(Source::new("new.ice.yaml", text.as_str())));
        let Some(outcome) = file
            .level
            .clone()
            .map(|level| IcePuzzle::new(level).solve(&Request::review(limits)))
            .filter(|outcome| outcome.is_settled)
        else {
            return (UNSOLVED, None);
        };
        let (hints, warnings): (Vec<_>, Vec<_>) =
            lints::check_outcome(&file, &outcome).into_iter().partition(|finding| finding.severity == Severity::Hint);
        cost += WARNING * warnings.len();
        (cost + HINT * hints.len(), (cost == 0).then_some(text))
    }

    fn text(&self, grid: &Grid<char>, health: u64, moves: &str) -> String {
        let name = edit::scalar(&self.options.title(), Style::Plain);
        let order = self.options.order;
        let health = if health == 20 { String::new() } else { format!("health: {health}\n") };
        let rows: String = grid.lines().iter().map(|row| ["  - \"", row, "\"\n"].concat()).collect();
        format!(
            "name: {name}\norder: {order}\ndifficulty: {}\npar: {}\n{health}grid:\n{rows}solution: {moves}\n",
            self.difficulty.name(),
            moves.len()
        )
    }
}
