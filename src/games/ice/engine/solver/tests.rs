use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;

use super::pruning::IcePruning;
use super::rock_bounds::RockBounds;
use super::*;
use crate::analysis::{layout, roles};
use crate::base::{Grid, Pos};
use crate::games::fixture::{findings, load};
use crate::games::ice::syntax::moves::letter_of;
use crate::games::ice::syntax::tile::Legend;
use crate::model::{Event, Mechanic, Use};
use crate::search::Pruning;
use crate::testing::seeded;

#[derive(Clone, PartialEq, Eq, Hash)]
struct NaiveState {
    player: Pos,
    rocks: BTreeSet<Pos>,
    holes: BTreeSet<Pos>,
    health: i64,
    is_open: bool,
}

/// Plays a move one cell at a time, as a reference for the engine. Returns `None` if it is blocked or fatal.
fn naive_move(level: &IceLevel, state: &NaiveState, dir: Dir) -> Option<NaiveState> {
    let mut next = state.clone();
    let mut moved = false;
    loop {
        let ahead = next.player.step(dir);
        let Some(&tile) = level.grid.get(ahead).filter(|&&tile| tile != Tile::Wall) else { break };
        let is_push = next.rocks.contains(&ahead);
        if is_push {
            let behind = ahead.step(dir);
            if !level.grid.get(behind).is_some_and(|tile| tile.is_plain()) || !next.rocks.insert(behind) {
                break;
            }
            next.rocks.remove(&ahead);
        }
        if level.grid[next.player] == Tile::ThinIce {
            next.holes.insert(next.player);
        }
        (next.player, moved) = (level.partner(ahead).unwrap_or(ahead), true);
        next.health -= if tile == Tile::Coals { 5 } else { 0 };
        next.is_open |= tile == Tile::Plate;
        if tile == Tile::Lava
            || next.holes.contains(&ahead)
            || next.health < 0
            || (tile == Tile::Barrier && !next.is_open)
        {
            return None;
        }
        if is_push || matches!(tile, Tile::Goal | Tile::Dirt | Tile::Coals | Tile::Warp) {
            break;
        }
    }
    moved.then_some(next)
}

fn naive_verdict(level: &IceLevel) -> Verdict {
    let rocks = level.grid.find_all(Tile::Rock).collect();
    let start =
        NaiveState { player: level.start, rocks, holes: BTreeSet::new(), health: level.health as i64, is_open: false };
    let mut depths = HashMap::from([(start.clone(), 0)]);
    // Each state with its first route and its number of routes.
    let mut layer = vec![(start, String::new(), 1)];
    for depth in 1.. {
        let mut next_layer: Vec<(NaiveState, String, u64)> = Vec::new();
        for ((state, route, ways), dir) in layer.iter().flat_map(|entry| Dir::ALL.map(|dir| (entry, dir))) {
            let Some(next) = naive_move(level, state, dir) else { continue };
            if let Some(entry) = next_layer.iter_mut().find(|entry| entry.0 == next) {
                entry.2 += ways;
            } else if *depths.entry(next.clone()).or_insert(depth) == depth {
                next_layer.push((next, format!("{route}{}", letter_of(dir)), *ways));
            }
        }
        let wins: Vec<_> = next_layer.iter().filter(|(state, ..)| state.player == level.goal).collect();
        if let Some((_, moves, _)) = wins.first() {
            let count = Some(wins.iter().map(|win| win.2).sum());
            return Verdict::Solved(Solution { moves: moves.clone(), is_shortest: true, is_timed: false, count });
        }
        if next_layer.is_empty() {
            break;
        }
        layer = next_layer;
    }
    Verdict::Unsolvable
}

fn any_grid() -> impl Strategy<Value = Grid<char>> {
    let extras = prop::sample::subsequence(vec!["P", "P", "11", "*B", "i", "i", "i", "X", "X", "~", ".", "."], 0..=12);
    (5..8_usize, 5..8_usize, extras, 2..7_usize).prop_flat_map(|(width, height, extras, walls)| {
        shuffled_grid(width, height, &format!("SG{}{}", extras.concat(), "#".repeat(walls)))
    })
}

/// Levels that often have enough states to be pruned.
fn any_crowded_level() -> impl Strategy<Value = IceLevel> {
    let extras = vec!["P", "P", "P", "11", "*B", "i", "ii", "iii", "X", "X", "~", ".", ".."];
    let extras = prop::sample::subsequence(extras, 4..=10);
    (7..10_usize, 7..10_usize, extras, 3..12_usize, 0..22_u64).prop_flat_map(
        |(width, height, extras, walls, health)| {
            shuffled_grid(width, height, &format!("SG{}{}", extras.concat(), "#".repeat(walls)))
                .prop_map(move |grid| IceLevel::new(&grid, &Legend::default(), health).unwrap())
        },
    )
}

fn shuffled_grid(width: usize, height: usize, tiles: &str) -> impl Strategy<Value = Grid<char>> + use<> {
    let cells: Vec<_> = tiles.chars().chain(std::iter::repeat('_')).take(width * height).collect();
    Just(cells).prop_shuffle().prop_map(move |cells| Grid::from_fn(width, height, |pos| cells[pos.y * width + pos.x]))
}

fn level_of(rows: &[String]) -> IceLevel {
    let grid = Grid::from_fn(rows[0].len(), rows.len(), |pos| char::from(rows[pos.y].as_bytes()[pos.x]));
    IceLevel::new(&grid, &Legend::default(), 20).unwrap()
}

fn reviewed(level: &IceLevel, algorithm: Algorithm, states: usize) -> Outcome {
    IcePuzzle::new(level.clone()).solve(&Request { algorithm, ..Request::review(Limits::states(states)) })
}

/// All that the lints can read from an outcome.
fn facts(outcome: &Outcome) -> String {
    format!("{:?} {:?} {:?}", outcome.verdict, outcome.review::<Review>(), outcome.review::<Reach>())
}

fn solve(level: &IceLevel, algorithm: Algorithm) -> Verdict {
    IcePuzzle::new(level.clone()).solve(&Request { algorithm, ..Request::verdict(Limits::states(1_000_000)) }).verdict
}

fn length(verdict: &Verdict) -> Option<usize> {
    if let Verdict::Solved(solution) = verdict { Some(solution.length()) } else { None }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_solver_equals_a_naive_one(grid in any_grid(), health in 0..12_u64) {
        let level = IceLevel::new(&grid, &Legend::default(), health).unwrap();
        let expected = naive_verdict(&level);
        prop_assert_eq!(&solve(&level, Algorithm::Auto), &expected);
        prop_assert_eq!(length(&solve(&level, Algorithm::AStar)), length(&expected));
        prop_assert_eq!(length(&solve(&level, Algorithm::Greedy)).is_some(), length(&expected).is_some());
    }

    #[test]
    fn a_tile_is_needed_if_no_naive_win_does_without_it(grid in any_grid(), health in 0..12_u64) {
        let level = IceLevel::new(&grid, &Legend::default(), health).unwrap();
        let (puzzle, limits) = (IcePuzzle::new(level.clone()), Limits::states(1_000_000));
        let outcome = puzzle.solve(&Request::verdict(limits.clone()));
        let tiles = [Tile::Dirt, Tile::Coals, Tile::ThinIce, Tile::Warp, Tile::Plate, Tile::Barrier];
        let mechanics = tiles.map(|tile| Mechanic { name: String::new(), events: vec![Event::Object(tile as usize)] });
        for (tile, role) in tiles.into_iter().zip(roles(&puzzle, &outcome, &mechanics, &limits).mechanics) {
            let replaced = |new| IceLevel {
                warps: if tile == Tile::Warp { Vec::new() } else { level.warps.clone() },
                ..level.replacing(tile, new)
            };
            // To forbid every move that enters a tile is to make it lava.
            let avoiding = length(&naive_verdict(&replaced(Tile::Lava)));
            match &role.usage {
                Use::Needed => prop_assert_eq!(avoiding, None),
                Use::Optional(moves) => {
                    let moves = puzzle.read_moves(moves).unwrap();
                    prop_assert_eq!(IcePuzzle::new(replaced(Tile::Lava)).replay(&moves, &limits).unwrap().end, ReplayEnd::Won);
                }
                Use::Never => prop_assert_eq!(avoiding, length(&outcome.verdict)),
                Use::Unknown => prop_assert!(false, "{tile:?} is unknown"),
            }
            prop_assert_eq!(role.without.in_brief(), naive_verdict(&replaced(Tile::Ice)).in_brief());
        }
    }

    #[test]
    fn a_spare_cell_or_an_idle_tile_keeps_the_naive_length(grid in any_grid()) {
        let level = IceLevel::new(&grid, &Legend::default(), 5).unwrap();
        let (puzzle, limits) = (IcePuzzle::new(level.clone()), Limits::states(1_000_000));
        let outcome = puzzle.solve(&Request::verdict(limits.clone()));
        let found = layout(&puzzle, &outcome, &limits);
        let keeps_length = |pos, tile| {
            let mut changed = level.clone();
            changed.grid[pos] = tile;
            outcome.solution().is_some() && naive_verdict(&changed).is_like(&outcome.verdict)
        };
        for piece in found.pieces.iter().filter(|piece| piece.object != Tile::Warp as usize) {
            prop_assert_eq!(piece.is_idle, keeps_length(piece.pos, Tile::Ice));
        }
        for pos in found.spare.iter().step_by(4).chain(&found.unreachable) {
            let tile = if found.spare.contains(pos) { Tile::Wall } else { Tile::Lava };
            prop_assert!(outcome.solution().is_none() || keeps_length(*pos, tile));
        }
    }

    #[test]
    fn pruning_changes_no_answer(level in any_crowded_level()) {
        let plain = reviewed(&level, Algorithm::BreadthFirst, 20_000);
        prop_assume!(plain.is_settled);
        prop_assert_eq!(&solve(&level, Algorithm::Auto), &plain.verdict);
        // A level that the first bounds prove unsolvable is explored only a little.
        if !PreparedLevel::new(Arc::new(level.clone())).lower_bounds().is_unreachable() {
            prop_assert_eq!(facts(&reviewed(&level, Algorithm::Auto, 20_000)), facts(&plain));
        }
        match reviewed(&level, Algorithm::Auto, 400).verdict {
            Verdict::Unknown { lower_bound, .. } => {
                prop_assert!(length(&plain.verdict).is_none_or(|length| lower_bound <= length));
            }
            verdict => prop_assert_eq!(verdict, plain.verdict),
        }
    }

    #[test]
    fn no_move_lowers_the_bound_by_more_than_one(level in any_crowded_level()) {
        let prepared = PreparedLevel::new(Arc::new(level));
        let (engine, limits) = (&prepared.engine, Limits::states(500));
        let rock_bounds = RockBounds::new(&prepared.level, engine, &limits).ok();
        let pruning = IcePruning::new(&prepared, rock_bounds, DeadStates::Skipped);
        let (layers, _) = prepared.reachable(&limits);
        for state in (0..=layers.deepest()).flat_map(|depth| layers.states_at(depth)) {
            for dir in Dir::ALL {
                let mut next = state.to_vec();
                let after = match engine.slide(&mut next, &engine.surroundings(state), dir).ending {
                    Ending::Wins => Some(0),
                    Ending::Stops => pruning.moves_left(&next),
                    Ending::Blocked | Ending::Dies => None,
                };
                let before = pruning.moves_left(state);
                prop_assert!(after.is_none_or(|after| before.is_some_and(|before| before <= after + 1)));
            }
        }
    }

    #[test]
    fn mirroring_or_turning_a_level_changes_no_finding(grid in any_grid()) {
        let lint_ids = |grid: &Grid<char>| {
            let rows: String = grid.rows().map(|row| format!("  - '{}'\n", String::from_iter(row))).collect();
            let found = findings(&*load("a.ice.yaml", &format!("difficulty: easy\npar: 6\ngrid:\n{rows}")));
            let mut lint_ids: Vec<_> = found.iter().map(|finding| finding.lint.id).collect();
            lint_ids.sort_unstable();
            lint_ids
        };
        let (width, height) = (grid.width(), grid.height());
        let mirrored = Grid::from_fn(width, height, |pos| grid[Pos::new(width - 1 - pos.x, pos.y)]);
        let turned = Grid::from_fn(height, width, |pos| grid[Pos::new(pos.y, height - 1 - pos.x)]);
        prop_assert_eq!(lint_ids(&mirrored), lint_ids(&grid));
        prop_assert_eq!(lint_ids(&turned), lint_ids(&grid));
    }
}

#[test]
fn states_of_many_words_play_like_small_ones() {
    // The rocks and thin ice below the wall are out of reach, and only widen the state.
    for padding in [0, 4, 9, 20] {
        let sealed = ["Pi".repeat(padding), "_".repeat(40 - 2 * padding)].concat();
        let rows = ["S_iP_.", "_i__P_", "__G___"].map(|row| format!("{row}{}", "#".repeat(34)));
        let cells: Vec<_> = [sealed, "#".repeat(40), rows.concat()].concat().chars().collect();
        let level =
            IceLevel::new(&Grid::from_fn(40, 5, |pos| cells[pos.y * 40 + pos.x]), &Legend::default(), 20).unwrap();
        assert!(length(&naive_verdict(&level)).is_some());
        assert_eq!(solve(&level, Algorithm::Auto), naive_verdict(&level));
    }
}

#[test]
fn a_long_corridor_is_pruned_and_reviewed_exactly() {
    // The solution is longer than any bound can be, and has so few forks that each state on it must be judged.
    let room = ["S__.__", "_P__P_", "._P__.", "______", "#.####"].map(|row| format!("{row:#<150}"));
    let corridor = [format!("#{}", ".".repeat(149)), format!("{:#>150}", "."), format!("G{}", ".".repeat(149))];
    let level = level_of(&[&room[..], &corridor].concat());
    let [plain, pruned] =
        [Algorithm::BreadthFirst, Algorithm::Auto].map(|algorithm| reviewed(&level, algorithm, 1_000_000));
    assert!(length(&plain.verdict) > Some(300) && plain.review::<Review>().unwrap().too_few_forks.is_some());
    assert!(pruned.states < plain.states, "{} of {}", pruned.states, plain.states);
    assert_eq!(facts(&pruned), facts(&plain));
}
