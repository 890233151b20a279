use std::collections::{HashSet, VecDeque};
use std::time::Instant;

use fastrand::Rng;

use super::*;

fn parse(rows: &[&str]) -> Sokoban {
    let tiles = Grid::from_fn(rows[0].len(), rows.len(), |pos| char::from(rows[pos.y].as_bytes()[pos.x]));
    let find = |kinds: &str| tiles.iter().filter(|(_, tile)| kinds.contains(**tile)).map(|(pos, _)| pos).collect();
    let players: Vec<_> = find("@+");
    Sokoban { floor: tiles.map(|&tile| tile != '#'), crates: find("$*"), targets: find(".*+"), player: players[0] }
}

/// The crates, in reading order, and the player.
type State = (Vec<Pos>, Pos);

fn start(level: &Sokoban) -> State {
    let mut crates = level.crates.clone();
    crates.sort();
    (crates, level.player)
}

fn is_won(level: &Sokoban, (crates, _): &State) -> bool {
    crates.iter().all(|pos| level.targets.contains(pos))
}

fn step(level: &Sokoban, (crates, player): &State, dir: Dir) -> Option<State> {
    let enter = |pos| level.floor.neighbour(pos, dir).filter(|&next| level.floor[next]);
    let player = enter(*player)?;
    let mut crates = crates.clone();
    if let Ok(index) = crates.binary_search(&player) {
        crates[index] = enter(player).filter(|pos| !crates.contains(pos))?;
        crates.sort();
    }
    Some((crates, player))
}

fn fewest_moves(level: &Sokoban) -> Option<usize> {
    let mut seen = HashSet::from([start(level)]);
    let mut queue = VecDeque::from([(start(level), 0)]);
    while let Some((state, moves)) = queue.pop_front() {
        if is_won(level, &state) {
            return Some(moves);
        }
        let nexts = Dir::ALL.into_iter().filter_map(|dir| step(level, &state, dir));
        queue.extend(nexts.filter(|next| seen.insert(next.clone())).map(|next| (next, moves + 1)));
    }
    None
}

/// The moves of a finished search, checked to win on the last of them and no sooner.
fn solution(level: &Sokoban, search: Search, should_be_shortest: bool) -> Option<Vec<u8>> {
    let End::Won { moves, is_shortest } = search.end else {
        assert_eq!(search.end, End::Exhausted, "{level:?}");
        return None;
    };
    assert_eq!(is_shortest, should_be_shortest);
    let end = moves.iter().fold(start(level), |state, &dir| {
        assert!(!is_won(level, &state), "{level:?}");
        step(level, &state, Dir::ALL[usize::from(dir)]).expect("every move is possible")
    });
    assert!(is_won(level, &end), "{level:?}");
    Some(moves)
}

fn unlimited() -> Limits {
    Limits::states(usize::MAX)
}

/// A level made by pulling crates off their targets at random, so that it has a solution unless it is already solved.
fn scrambled(rng: &mut Rng, width: usize, height: usize, count: usize) -> Sokoban {
    let mut cells: Vec<_> = Grid::from_fn(width, height, |pos| pos).cells().to_vec();
    rng.shuffle(&mut cells);
    let walls = &cells[count + 1..][..rng.usize(..=cells.len() / 4)];
    let floor = Grid::from_fn(width, height, |pos| !walls.contains(&pos));
    let mut level =
        Sokoban { floor, crates: cells[..count].to_vec(), targets: cells[..count].to_vec(), player: cells[count] };
    for _ in 0..20 * cells.len() {
        let dir = Dir::ALL[rng.usize(..4)];
        let next = level.player.step(dir);
        if level.floor.get(next) == Some(&true) && !level.crates.contains(&next) {
            if let Some(pulled) = level.crates.iter_mut().find(|pos| pos.step(dir) == level.player && rng.bool()) {
                *pulled = level.player;
            }
            level.player = next;
        }
    }
    level
}

/// Small levels, of which half have had the player or a target moved, which often leaves no solution.
fn small_levels(count: u64) -> impl Iterator<Item = Sokoban> {
    let level = |seed| {
        let rng = &mut Rng::with_seed(seed);
        let [width, height, crates] = [3..7, 3..6, 1..5].map(|range| rng.usize(range));
        let mut level = scrambled(rng, width, height, crates);
        let pos = Pos::new(rng.usize(..width), rng.usize(..height));
        match rng.u8(..4) {
            0 if level.floor[pos] && !level.crates.contains(&pos) => level.player = pos,
            1 if level.floor[pos] && !level.targets.contains(&pos) => level.targets[0] = pos,
            _ => {}
        }
        level
    };
    (0..count).map(level).filter(|level| !is_won(level, &start(level)))
}

fn crowded() -> Sokoban {
    scrambled(&mut Rng::with_seed(1), 14, 14, 30)
}

fn both_searches(level: &Sokoban, limits: &Limits) -> [Search; 2] {
    [level.find_route(limits), level.find_shortest(None, limits)]
}

fn assert_stops(level: &Sokoban, limits: &Limits, expected: Stop) {
    for search in both_searches(level, limits) {
        assert!(matches!(search.end, End::Stopped { stop, .. } if stop == expected), "{search:?}");
        assert!(search.states <= limits.states && search.work <= limits.work, "{search:?}");
    }
}

#[test]
fn agrees_with_a_search_of_every_move() {
    for level in small_levels(1000) {
        let fewest = fewest_moves(&level);
        let route = solution(&level, level.find_route(&unlimited()), false);
        assert_eq!(route.is_some(), fewest.is_some(), "{level:?}");
        for known in [None, route.as_deref()] {
            let shortest = solution(&level, level.find_shortest(known, &unlimited()), true);
            assert_eq!(shortest.map(|moves| moves.len()), fewest, "{level:?}");
        }
    }
}

#[test]
fn a_stopped_search_gives_a_true_lower_bound() {
    for level in small_levels(200) {
        let Some(fewest) = fewest_moves(&level) else { continue };
        for search in [1, 4, 16, 64].into_iter().flat_map(|states| both_searches(&level, &Limits::states(states))) {
            assert_ne!(search.end, End::Exhausted, "{level:?}");
            assert!(!matches!(search.end, End::Stopped { lower_bound, .. } if lower_bound > fewest), "{level:?}");
        }
    }
}

#[test]
fn never_calls_a_larger_solvable_level_unsolvable() {
    let limits = Limits { work: 100_000_000, ..unlimited() };
    for seed in 0..60 {
        let (size, crates) = [(6, 7), (7, 9), (10, 8), (20, 4)][seed as usize % 4];
        let level = scrambled(&mut Rng::with_seed(seed), size, size, crates);
        let search = level.find_route(&limits);
        if !is_won(&level, &start(&level)) && !matches!(search.end, End::Stopped { .. }) {
            assert!(solution(&level, search, false).is_some(), "{level:?}");
        }
    }
}

#[test]
fn a_walled_off_part_must_already_be_solved() {
    let shortest = |row| {
        let level = parse(&[row]);
        solution(&level, level.find_shortest(None, &unlimited()), true)
    };
    assert_eq!(shortest("@$.# * "), Some(vec![Dir::Right as u8]));
    assert_eq!(shortest("@$.# $."), None);
}

#[test]
fn gives_the_same_result_every_time() {
    let limits = Limits::states(300);
    assert_eq!(both_searches(&crowded(), &limits), both_searches(&crowded(), &limits));
}

#[test]
fn stops_at_each_limit() {
    let level = crowded();
    assert_stops(&level, &Limits::states(5), Stop::States);
    assert_stops(&level, &Limits { work: 100_000, ..unlimited() }, Stop::Work);
    assert_stops(&level, &Limits { bytes: 1000, ..unlimited() }, Stop::Memory);
    assert_stops(&level, &Limits { deadline: Some(Instant::now()), ..unlimited() }, Stop::Time);
    let cancelled = unlimited();
    cancelled.monitor.cancel();
    assert_stops(&level, &cancelled, Stop::Cancelled);
}

#[test]
fn reports_progress() {
    let limits = Limits::states(2000);
    crowded().find_shortest(None, &limits);
    assert!(limits.monitor.states() > 0);
}

#[test]
fn gives_up_at_once_on_a_huge_level() {
    let row = |y| (1..255).map(move |x| Pos::new(x, y));
    let level = Sokoban {
        floor: Grid::from_fn(256, 256, |_| true),
        crates: (1..20).flat_map(|y| row(2 * y)).collect(),
        targets: (101..120).flat_map(row).collect(),
        player: Pos::new(0, 0),
    };
    assert_stops(&level, &unlimited(), Stop::Memory);
}

#[test]
fn solves_the_longest_corridor_that_it_accepts() {
    let level = parse(&[&format!("@${}.", " ".repeat(1020))]);
    assert_eq!(solution(&level, level.find_route(&unlimited()), false).map(|moves| moves.len()), Some(1021));
}
