//! Each reduction against plain breadth-first search, on generated games.

mod design;
pub mod games;

use fastrand::Rng;

use self::games::{CHANCES, Game, PUSH, pick};
use super::puzzle::ScriptPuzzle;
use super::{Ending, Engine};
use crate::model::{Outcome, Puzzle, ReplayEnd, Request, Verdict};
use crate::search::{Algorithm, End, Limits, explore};

const GAMES: u64 = 400;

fn limits() -> Limits {
    Limits { work: 20_000_000, ..Limits::states(3_000) }
}

/// A generated level whose truth is known.
struct Case {
    game: Game,
    puzzle: ScriptPuzzle,
    /// The length of its shortest solution. Absent if it has none.
    shortest: Option<usize>,
}

impl Case {
    fn new(game: Game) -> Option<Self> {
        let puzzle = game.puzzle()?;
        let (mut engine, Ending::Rests) = puzzle.start("", &limits()) else { return None };
        engine.prepare_search();
        let shortest = match engine.search_within(Algorithm::BreadthFirst, &limits()).end {
            End::Won { moves, .. } => Some(moves.len()),
            End::Exhausted => None,
            End::Stopped { .. } => return None,
        };
        Some(Self { game, puzzle, shortest })
    }

    /// The whole game after its opening turn.
    fn engine(&self) -> Box<dyn Engine> {
        self.puzzle.start("", &limits()).0
    }

    /// Checks what a search claims, and returns whether it claims anything.
    #[track_caller]
    fn check(&self, end: &End) -> bool {
        let text = self.game.text();
        match end {
            End::Won { moves, is_shortest } => {
                assert!(wins(&self.puzzle, "", moves), "{moves:?} does not win\n{text}");
                assert!(!is_shortest || Some(moves.len()) == self.shortest, "{moves:?} is not shortest\n{text}");
            }
            End::Exhausted => assert_eq!(self.shortest, None, "{text}"),
            End::Stopped { lower_bound, .. } => {
                assert!(self.shortest.is_none_or(|length| *lower_bound <= length), "{lower_bound}\n{text}");
            }
        }
        !matches!(end, End::Stopped { .. })
    }
}

fn wins(puzzle: &ScriptPuzzle, seed: &str, moves: &[u8]) -> bool {
    let (mut engine, opening) = puzzle.start(seed, &Limits::states(1));
    let played = moves.iter().map(|&number| engine.play(puzzle.game.program.setup.inputs.all[usize::from(number)]));
    let endings: Vec<_> = [opening].into_iter().chain(played).collect();
    endings.iter().position(|&ending| ending != Ending::Rests) == Some(moves.len())
        && endings[moves.len()] == Ending::Wins
}

fn generators() -> impl Iterator<Item = Rng> {
    (0..GAMES).map(Rng::with_seed)
}

fn cases() -> impl Iterator<Item = Case> {
    generators().filter_map(|mut rng| Case::new(Game::generate(&mut rng)))
}

/// Runs a search on every case that it applies to. It must settle at least so many solvable and unsolvable ones.
#[track_caller]
fn agrees(least: usize, search: impl Fn(&Case) -> Option<End>) {
    let settled: Vec<_> = cases().filter(|case| search(case).is_some_and(|end| case.check(&end))).collect();
    let solvable = settled.iter().filter(|case| case.shortest.is_some()).count();
    assert!(solvable >= least && settled.len() - solvable >= least, "{solvable} of {} can be won", settled.len());
}

fn prepared(mut engine: Box<dyn Engine>) -> Box<dyn Engine> {
    engine.prepare_search();
    engine
}

fn end_of(puzzle: &ScriptPuzzle, outcome: &Outcome) -> Option<End> {
    match &outcome.verdict {
        Verdict::Solved(solution) => {
            Some(End::Won { moves: puzzle.read_moves(&solution.moves).unwrap(), is_shortest: solution.is_shortest })
        }
        Verdict::Unsolvable => Some(End::Exhausted),
        Verdict::Unknown { .. } => None,
    }
}

#[test]
fn a_slice_is_won_as_the_whole_game_is() {
    agrees(50, |case| {
        let mut whole = prepared(case.engine());
        let mut slice = prepared(case.puzzle.game.slice_of(&*whole)?);
        let end = slice.search_within(Algorithm::BreadthFirst, &limits()).end;
        // A decoration that asks for `again` for ever ends the whole game only, so the solver replays each route.
        let is_cut_off =
            |moves: &[u8]| case.puzzle.replay(moves, &limits()).is_ok_and(|run| run.end == ReplayEnd::Failed);
        match &end {
            End::Won { moves, .. } if !whole.is_won_by(moves) && is_cut_off(moves) => None,
            _ => Some(end),
        }
    });
}

#[test]
fn dead_states_hide_no_solution() {
    agrees(50, |case| {
        Some(prepared(case.engine()).reduced(true, u64::MAX).search(Algorithm::BreadthFirst, &limits()).end)
    });
}

#[test]
fn dead_states_hide_no_solution_after_some_moves() {
    let mut compared = 0;
    for case in cases() {
        let mut engine = case.engine();
        let inputs = case.puzzle.game.program.setup.inputs.all;
        if [0, 2, 2, 1, 3].iter().any(|&number| engine.play(inputs[number]) != Ending::Rests) {
            continue;
        }
        let mut engine = prepared(engine);
        let reduced = engine.reduced(false, u64::MAX).search(Algorithm::BreadthFirst, &limits()).end;
        let plain = engine.search_within(Algorithm::BreadthFirst, &limits()).end;
        if ![&plain, &reduced].iter().any(|end| matches!(end, End::Stopped { .. })) {
            assert_eq!(reduced, plain, "{}", case.game.text());
            compared += 1;
        }
    }
    assert!(compared >= 100, "{compared}");
}

#[test]
fn walks_keep_the_shortest_length() {
    agrees(25, |case| {
        let mut space = prepared(case.engine()).reduced(true, u64::MAX);
        space.set_walking(true);
        (!space.has_unit_costs()).then(|| space.search(Algorithm::AStar, &limits()).end)
    });
}

#[test]
fn one_state_stands_for_all_that_a_walk_connects() {
    agrees(50, |case| {
        let mut space = prepared(case.engine()).reduced(true, u64::MAX);
        space.set_walking(true);
        Some(explore(&mut *space, &limits()).end)
    });
}

#[test]
fn only_sokoban_is_proven_to_be_sokoban() {
    agrees(3, |case| {
        let mut slice = prepared(case.puzzle.game.slice_of(&*case.engine())?);
        let level = slice.sokoban(super::pushing::Trial::Quick).filter(|level| level.is_exact && !level.is_solved())?;
        Some(level.sokoban.find_shortest(None, &limits()).end)
    });
}

#[test]
fn auto_settles_what_breadth_first_search_does() {
    agrees(50, |case| {
        let outcome = case.puzzle.solve(&Request::verdict(Limits::states(100_000)));
        assert!(outcome.is_settled, "{}\n{}", outcome.verdict, case.game.text());
        assert!(case.puzzle.is_winnable(&limits()) != Some(false) || case.shortest.is_none(), "{}", case.game.text());
        end_of(&case.puzzle, &outcome)
    });
}

#[test]
fn a_verdict_on_a_random_game_holds_for_every_seed() {
    let mut verdicts = Vec::new();
    for mut rng in generators() {
        let mut game = Game::generate(&mut rng);
        game.rules.insert(rng.usize(..=game.rules.len()), pick(&mut rng, CHANCES).to_owned());
        let Some(puzzle) = game.puzzle() else { continue };
        let outcome = puzzle.solve(&Request::verdict(limits()));
        let end = end_of(&puzzle, &outcome);
        for seed in ["1", "2", "3", "4"] {
            let (mut engine, opening) = puzzle.start(seed, &limits());
            let inputs = puzzle.game.program.setup.inputs.all;
            let mut endings = (1..60).map(|length| (length, engine.play(inputs[rng.usize(..inputs.len())])));
            let last = if opening == Ending::Rests {
                endings.find(|&(_, end)| end != Ending::Rests)
            } else {
                Some((0, opening))
            };
            let lucky = last.filter(|&(_, ending)| ending == Ending::Wins).map(|(length, _)| length);
            match &end {
                Some(End::Won { moves, is_shortest }) => {
                    assert!(wins(&puzzle, seed, moves), "{}", game.text());
                    assert!(!is_shortest || lucky.is_none_or(|length| length >= moves.len()), "{}", game.text());
                }
                Some(_) => assert_eq!(lucky, None, "{}", game.text()),
                None => {}
            }
        }
        verdicts.push(outcome.verdict.name());
    }
    for name in ["solved", "unsolvable", "unknown"] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == name).count() >= 10, "few are {name}");
    }
}

#[test]
fn a_decoration_that_decides_whether_the_opening_wins_is_chance() {
    let game = Game {
        prelude: vec!["run_rules_on_level_start"],
        rules: vec!["[ Light ] -> [ random Light ] again".to_owned()],
        conditions: "some Barrel",
        rows: vec![vec!['P', 'S', 'B']],
    };
    let puzzle = game.puzzle().unwrap();
    let wins_at_once: Vec<_> = (0..20).map(|seed| wins(&puzzle, &seed.to_string(), &[])).collect();
    assert!(wins_at_once.contains(&true) && wins_at_once.contains(&false));
    assert_eq!(puzzle.solve(&Request::verdict(limits())).verdict.name(), "unknown");
}

#[test]
fn a_tick_is_a_move_where_the_clock_matters() {
    let mut timed = 0;
    for mut rng in generators() {
        let mut game = Game::generate(&mut rng);
        game.prelude.push("realtime_interval 1");
        let Some(case) = Case::new(game) else { continue };
        let outcome = case.puzzle.solve(&Request::verdict(Limits::states(100_000)));
        end_of(&case.puzzle, &outcome).inspect(|end| _ = case.check(end));
        if let Some(solution) = outcome.solution() {
            assert_eq!(Some(solution.length()), case.shortest, "{}", case.game.text());
            assert_ne!(solution.is_timed, solution.is_shortest, "{}", case.game.text());
            assert!(solution.is_timed || !solution.moves.contains('.'), "{}", case.game.text());
            timed += usize::from(solution.is_timed);
        }
    }
    assert!(timed >= 5, "{timed}");
}

#[test]
fn an_earlier_solution_changes_no_verdict() {
    let mut compared = 0;
    for mut rng in generators() {
        let mut game = Game::generate(&mut rng);
        let Some(earlier) = game.puzzle().map(|puzzle| puzzle.solve(&Request::review(limits()))) else { continue };
        let row = rng.usize(..game.rows.len());
        game.rows[row][rng.usize(..3)] = rng.choice(['#', '.', '*']).unwrap();
        let Some(case) = Case::new(game).filter(|_| earlier.solution().is_some()) else { continue };
        let fresh = Request::verdict(Limits::states(100_000));
        let outcome = case.puzzle.solve(&Request { earlier: Some(&earlier), ..fresh.clone() });
        assert_eq!(outcome.verdict, case.puzzle.solve(&fresh).verdict, "{}", case.game.text());
        compared += 1;
    }
    assert!(compared >= 50, "{compared}");
}

#[test]
fn an_edit_is_repaired_within_a_budget_that_could_not_solve_the_level() {
    let level = |rows: &str| {
        let rules = vec![
            PUSH.to_owned(),
            "[ > Box | Box ] -> [ > Box | > Box ]".to_owned(),
            "late [ Player Gem ] -> [ Player ]".to_owned(),
        ];
        let rows = rows.split(' ').map(|row| row.chars().collect()).collect();
        Game { prelude: Vec::new(), rules, conditions: "all Target on Box\nno Gem", rows }.puzzle().unwrap()
    };
    let rows = "P.....#...O .*....#.*.. .G..#...*.. O.#.G.#..GO";
    let earlier = level(rows).solve(&Request::review(Limits::states(20_000)));
    assert!(earlier.solution().is_some(), "{}", earlier.verdict);
    let small = Request::verdict(Limits::states(30));
    let (mut fresh, mut repaired) = (0, 0);
    for (at, _) in rows.match_indices('.') {
        for added in ["#", "G"] {
            let edited = level(&format!("{}{added}{}", &rows[..at], &rows[at + 1..]));
            fresh += usize::from(edited.solve(&small).solution().is_some());
            if let Some(solution) = edited.solve(&Request { earlier: Some(&earlier), ..small.clone() }).solution() {
                assert!(wins(&edited, "", &edited.read_moves(&solution.moves).unwrap()));
                repaired += 1;
            }
        }
    }
    assert!(repaired >= 30 && fresh <= 10, "of 58 edits, {repaired} were repaired and {fresh} solved afresh");
}
