//! The debugger against plain play and a plain search, on generated games.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;

use super::matching::Matcher;
use super::*;
use crate::analysis::{Firing, shortest_firing};
use crate::base::{Board, Source};
use crate::games::puzzlescript::engine::tests::games::{CHANCES, Game, pick};
use crate::model::{Puzzle, Status};
use crate::search::Limits;

/// An optimised build, in which the ignored tests run, has time for many more games.
const GAMES: u64 = if cfg!(debug_assertions) { 250 } else { 6_000 };

struct Case {
    file: ScriptFile,
    puzzle: ScriptPuzzle,
    keys: Vec<Key>,
    limits: Limits,
}

impl Case {
    fn debugger(&self) -> ScriptDebugger<'_> {
        ScriptDebugger { file: &self.file, puzzle: &self.puzzle }
    }

    /// The run of its first so many keys.
    fn run(&self, length: usize) -> Run<'_> {
        Run { keys: &self.keys[..length], seed: "a", limits: &self.limits }
    }

    fn rules(&self) -> std::ops::Range<usize> {
        0..self.file.syntax.rules.len()
    }

    fn describe(&self) -> String {
        format!("{:?}\n{}", self.keys, self.file.source.text())
    }
}

/// Games that load, each after a change, with some keys that come to rest.
fn cases(change: impl Fn(&mut Game, &mut Rng)) -> impl Iterator<Item = Case> {
    (0..GAMES).map(Rng::with_seed).filter_map(move |mut rng| {
        let mut game = Game::generate(&mut rng);
        change(&mut game, &mut rng);
        let keys = Key::read_all(&String::from_iter(
            (0..8).map(|_| pick(&mut rng, &["U", "D", "L", "R", "R", "X", ".", "Z", "!"])),
        ));
        let file = ScriptFile::parse(Arc::new(Source::new("a.pz", game.text())), None);
        let case = Case { file, puzzle: game.puzzle()?, keys: keys.unwrap(), limits: Limits::states(3_000) };
        let mut play = case.puzzle.play(play_options(case.run(0)));
        // A move that never ends is slow to find out.
        let rests = |&key: &Key| play.press(key).is_ok() && !matches!(play.status(), Status::Lost(_));
        case.keys.iter().all(rests).then_some(case)
    })
}

fn with_chance(game: &mut Game, rng: &mut Rng) {
    if rng.usize(..3) == 0 {
        game.rules.push(pick(rng, CHANCES).to_owned());
    }
}

fn last_board(trace: &Trace) -> Board {
    let pieces = trace.board_after(trace.steps.len());
    Board::from_fn(pieces.width(), pieces.height(), |pos, objects| {
        objects.extend(pieces[pos].iter().map(|piece| piece.object))
    })
}

fn fired(trace: &Trace) -> BTreeSet<usize> {
    trace.firings().map(|(_, firing)| firing.rule).collect()
}

#[test]
fn a_traced_move_ends_on_the_same_board_as_an_untraced_one_however_it_is_cut() {
    let mut cuts = 0;
    for case in cases(with_chance) {
        let mut plays =
            [None, Some(ROOM_OF_A_MOVE), Some(3), Some(0)].map(|room| case.debugger().start(case.run(0), room));
        for number in 0..=case.keys.len() {
            plays.iter_mut().for_each(|play| press(play, case.run(case.keys.len()), number).unwrap());
            let [plain, traced @ ..] = &plays;
            let whole = traced[0].trace.as_ref().unwrap();
            for play in traced {
                let trace = play.trace.as_ref().unwrap();
                assert_eq!((play.board(), play.status()), (plain.board(), plain.status()), "{}", case.describe());
                assert_eq!(last_board(trace), plain.board(), "{}", case.describe());
                assert_eq!(fired(trace), fired(whole), "{}", case.describe());
                assert!(trace.cut_at.is_some() || trace.steps.len() == whole.steps.len(), "{}", case.describe());
                cuts += usize::from(trace.cut_at.is_some());
            }
        }
    }
    assert!(cuts > 1_000, "{cuts}");
}

#[test]
fn a_rule_as_it_is_written_matches_the_cells_of_each_firing() {
    let mut firings = 0;
    for case in cases(with_chance) {
        let visit = |TracedMove { trace, .. }, _: &ScriptPlay| {
            for (index, firing) in trace.firings().take(20) {
                let board = trace.board_after(index);
                let matcher = Matcher::new(case.file.syntax.rules[firing.rule].rewrite(), &trace);
                let best = matcher.best(&board, &[firing.direction]).unwrap();
                let cells = matcher.rule.left.iter().flatten().filter(|cell| !cell.is_ellipsis);
                let own =
                    matching::Placement { cells: firing.cells.iter().copied().zip(cells).collect(), ..best.clone() };
                assert!(best.cost == 0 && own.faults(&board).is_empty(), "rule {}: {}", firing.rule, case.describe());
                firings += 1;
            }
            ROOM_OF_A_MOVE
        };
        case.debugger().replay(case.run(case.keys.len()), visit).unwrap();
    }
    assert!(firings > 300, "{firings}");
}

#[test]
fn a_rule_that_fires_wherever_it_matches_is_never_said_to_match_unless_it_fired() {
    let with_messages = |game: &mut Game, _: &mut Rng| {
        game.rules.retain(|rule| !rule.contains("rigid") && !rule.contains("loop"));
        game.rules.iter_mut().for_each(|rule| *rule = format!("{} message", rule.replace('\n', " message\n")));
    };
    let mut misses = 0;
    for case in cases(with_messages) {
        for (rule, length) in case.rules().zip([1, 3, 5, 8].into_iter().cycle()) {
            let Explanation { has_fired, clues, .. } = case.debugger().explain(case.run(length), rule).unwrap();
            assert!(!clues.is_empty(), "rule {rule}: {}", case.describe());
            let is_said_to_match = clues.iter().any(|clue| clue.text.starts_with("It matches at"));
            assert!(has_fired || !is_said_to_match, "rule {rule} after {length} keys: {}", case.describe());
            misses += usize::from(clues.iter().any(|clue| clue.culprit.is_some()));
        }
    }
    assert!(misses > 100, "{misses}");
}

#[test]
fn a_cell_that_differs_from_the_start_has_a_last_change() {
    let mut changes = 0;
    for case in cases(with_chance) {
        let run = case.run(case.keys.len());
        let end = last_board(&case.debugger().last_move(run).unwrap().traced.trace);
        for (pos, _) in end.iter().filter(|&(pos, objects)| objects != case.puzzle.board.at(pos)).take(3) {
            let LastChange { text, .. } = case.debugger().last_change(run, pos, None).unwrap();
            assert!(text.starts_with(&format!("At {pos} in ")), "{text}\n{}", case.describe());
            changes += 1;
        }
    }
    assert!(changes > 100, "{changes}");
}

#[test]
fn the_play_that_fires_a_rule_is_as_short_as_any_that_trying_all_finds() {
    const DEPTH: usize = 3;
    let (mut found, mut never) = (0, 0);
    for case in cases(|_, _| {}).step_by(3) {
        let letters = case.puzzle.move_letters();
        let mut plays = vec![String::new()];
        for index in 0..(0..DEPTH as u32).map(|depth| letters.len().pow(depth)).sum() {
            plays.extend(Vec::from_iter(letters.iter().map(|letter| format!("{}{letter}", plays[index]))));
        }
        let fired_by = |moves: &str| {
            let run = Run { keys: &Key::read_all(moves).unwrap(), ..case.run(0) };
            let trace = case.debugger().last_move(run).ok()?.traced.trace;
            (trace.ending != Ending::Runaway).then(|| fired(&trace))
        };
        let Some(tried) = plays.iter().map(|moves| Some((moves.len(), fired_by(moves)?))).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let levels = [Arc::new(ScriptPuzzle::new(case.puzzle.game.clone(), case.puzzle.board.clone())) as _];
        for rule in case.rules() {
            let fewest = tried.iter().find(|(_, rules)| rules.contains(&rule)).map(|&(length, _)| length);
            match shortest_firing(&levels, rule, &case.limits) {
                Firing::Found { solution, .. } => {
                    assert!(fired_by(&solution.moves).unwrap().contains(&rule), "rule {rule}: {}", case.describe());
                    let length = Some(solution.length()).filter(|&length| length <= DEPTH);
                    assert!(!solution.is_shortest || length == fewest, "rule {rule}: {}", case.describe());
                    found += 1;
                }
                Firing::Never => {
                    assert_eq!(fewest, None, "rule {rule}: {}", case.describe());
                    never += 1;
                }
                Firing::Unknown { .. } => {}
            }
        }
    }
    assert!(found > 30 && never > 30, "{found} and {never}");
}

#[test]
#[ignore = "takes a minute in an optimised build"]
fn the_same_holds_of_many_more_games() {
    a_traced_move_ends_on_the_same_board_as_an_untraced_one_however_it_is_cut();
    a_rule_as_it_is_written_matches_the_cells_of_each_firing();
    a_rule_that_fires_wherever_it_matches_is_never_said_to_match_unless_it_fired();
    a_cell_that_differs_from_the_start_has_a_last_change();
    the_play_that_fires_a_rule_is_as_short_as_any_that_trying_all_finds();
}
