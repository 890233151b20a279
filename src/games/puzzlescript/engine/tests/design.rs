//! Design analysis against a naive search of the whole graph, on generated games.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

use fastrand::Rng;

use super::games::{Game, pick, puzzle_of};
use super::wins;
use crate::analysis::{check_claims, layout, roles, structure, unfired_rules};
use crate::base::{Board, Pos, Source, Spanned, TextRange};
use crate::games::puzzlescript::engine::compile::Program;
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::engine::watch::{Response, Watch};
use crate::games::puzzlescript::engine::{CompiledGame, Ending, Engine};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::model::{Check, Claim, ClaimKind, Event, Outcome, Puzzle, Request, Use, Verdict};
use crate::search::Limits;

/// An optimised build, in which the ignored tests run, has time for many more games, and for larger ones.
const GAMES: u64 = if cfg!(debug_assertions) { 300 } else { 6_000 };
const MOST_STATES: usize = if cfg!(debug_assertions) { 120 } else { 600 };

/// Rules that a solver leaves out, and that fire all the same.
const EXTRAS: &[&str] = &[
    "[ > Player | Wall ] -> message Ouch",
    "late [ Player Target ] -> message Here",
    "[ > Player | Box ] -> [ > Player | Box Glow ]",
    "[ > Player | Plate ] -> cancel message No",
    "late [ Glow ] -> [ ]",
    "+ [ > Crate | Barrel ] -> [ > Crate | > Barrel ]",
];

fn limits() -> Limits {
    Limits::states(20_000)
}

struct Move {
    events: BTreeSet<Event>,
    /// Absent if the run is over.
    to: Option<usize>,
    wins: bool,
}

/// A level with every move from every state, as a person would play them. The opening turn is the one move of state 0.
struct Case {
    text: String,
    puzzle: ScriptPuzzle,
    outcome: Outcome,
    boards: Vec<Board>,
    moves: Vec<Vec<Move>>,
}

impl Case {
    fn new(text: String) -> Option<Self> {
        let puzzle = puzzle_of(&text)?;
        let program = &puzzle.game.program;
        let events =
            (0..program.rule_count()).map(Event::Rule).chain((0..program.setup.layers.len()).map(Event::Object));
        let game = CompiledGame::new(program.watching(Watch::new(events, Response::Record)));
        let mut engines: Vec<Box<dyn Engine>> = vec![game.engine(&puzzle.board, "")];
        let mut numbers = HashMap::new();
        let mut moves = Vec::new();
        while moves.len() < engines.len() {
            let from = moves.len();
            let mut found = Vec::new();
            for &input in program.setup.inputs.all.iter().take(if from == 0 { 1 } else { usize::MAX }) {
                let mut engine = engines[from].duplicate();
                engine.forget_history();
                engine.set_limits(&Limits { work: engine.work() + 200_000, ..limits() });
                let ending = if from == 0 { engine.begin() } else { engine.play(input) };
                if ending == Ending::Runaway || engines.len() > MOST_STATES {
                    return None;
                }
                let events = engine.events().into_iter().collect();
                let to = (ending == Ending::Rests).then(|| {
                    *numbers.entry((engine.current_board(), engine.restart_board())).or_insert_with(|| {
                        engines.push(engine);
                        engines.len() - 1
                    })
                });
                found.push(Move { events, to, wins: ending == Ending::Wins });
            }
            moves.push(found);
        }
        let boards = engines.iter().map(|engine| engine.current_board()).collect();
        Some(Self { outcome: puzzle.solve(&Request::verdict(limits())), text, puzzle, boards, moves })
    }

    fn happens(&self, event: Event) -> bool {
        self.moves.iter().flatten().any(|found| found.events.contains(&event))
    }

    /// The fewest moves that win from a state, the opening turn counted as one, by moves that are allowed. If there is a
    /// wanted event, the win must have it.
    fn shortest(&self, start: usize, is_allowed: impl Fn(&Move) -> bool, wanted: Option<Event>) -> Option<usize> {
        let mut layer = BTreeSet::from([(start, wanted.is_none())]);
        let mut seen = layer.clone();
        for length in 1.. {
            let mut next = BTreeSet::new();
            for (state, has_it) in layer {
                for found in self.moves[state].iter().filter(|found| is_allowed(found)) {
                    let has_it = has_it || wanted.is_some_and(|event| found.events.contains(&event));
                    if found.wins && has_it {
                        return Some(length);
                    }
                    next.extend(found.to.map(|to| (to, has_it)).filter(|&state| seen.insert(state)));
                }
            }
            layer = next;
            if layer.is_empty() {
                break;
            }
        }
        None
    }

    fn can_win_without(&self, event: Event) -> bool {
        self.shortest(0, |found| !found.events.contains(&event), None).is_some()
    }

    /// The moves of a route, the opening turn first.
    fn follow(&self, letters: &str) -> Vec<&Move> {
        let mut route = vec![&self.moves[0][0]];
        for input in self.puzzle.read_moves(letters).unwrap() {
            route.push(&self.moves[route.last().unwrap().to.expect("the run goes on")][usize::from(input)]);
        }
        route
    }

    #[track_caller]
    fn assert_wins(&self, letters: &str, event: Event, has_event: bool) {
        let route = self.follow(letters);
        assert!(route.last().unwrap().wins, "{letters} does not win\n{}", self.text);
        let has_it = route.iter().any(|found| found.events.contains(&event));
        assert_eq!(has_it, has_event, "{letters} and {event:?}\n{}", self.text);
    }
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let case = |mut rng| {
        let mut game = Game::generate(&mut rng);
        for _ in 0..rng.usize(..3) {
            game.rules.insert(rng.usize(..=game.rules.len()), pick(&mut rng, EXTRAS).to_owned());
        }
        Case::new(game.text())
    };
    (0..GAMES).map(Rng::with_seed).filter_map(case).collect()
});

fn solved_cases() -> impl Iterator<Item = &'static Case> {
    CASES.iter().filter(|case| case.outcome.solution().is_some_and(|solution| solution.length() > 0))
}

/// Asserts that each of some kinds of result came up often enough for the test to mean something.
#[track_caller]
fn assert_met(results: &[&str], kinds: &[&str], least: usize) {
    for kind in kinds {
        let count = results.iter().filter(|result| *result == kind).count();
        assert!(count >= least, "only {count} are {kind}");
    }
}

#[test]
fn each_use_is_what_the_whole_graph_shows_and_each_witness_skips_its_rule() {
    let mut uses = Vec::new();
    for case in &*CASES {
        let found = roles(&case.puzzle, &case.outcome, &[], &limits());
        let mut unfired = Vec::new();
        for (number, role) in found.rules.iter().enumerate() {
            let event = Event::Rule(number);
            let truth = match (case.happens(event), case.can_win_without(event)) {
                (false, _) => "never",
                (true, true) => "optional",
                (true, false) => "needed",
            };
            assert_eq!(role.usage.name(), truth, "rule {number}\n{}", case.text);
            role.usage.witness().inspect(|moves| case.assert_wins(moves, event, false));
            unfired.extend((role.usage == Use::Never).then_some(number));
            uses.push(truth);
        }
        let level = (Arc::new(puzzle_of(&case.text).unwrap()) as _, Arc::new(case.outcome.clone()));
        assert_eq!(unfired_rules(&[level], &limits()), unfired, "{}", case.text);
    }
    assert_met(&uses, &["never", "optional", "needed"], 15);
}

#[test]
fn each_without_is_the_verdict_on_the_text_with_that_rule_deleted() {
    let mut changes = Vec::new();
    for case in &*CASES {
        let file = ScriptFile::parse(Arc::new(Source::new("a.pz", case.text.clone())), None);
        for (rule, role) in file.syntax.rules.iter().zip(roles(&case.puzzle, &case.outcome, &[], &limits()).rules) {
            let text = [&case.text[..rule.range.start], &case.text[rule.range.end..]].concat();
            let Some(changed) = puzzle_of(&text) else { continue };
            let verdict = changed.solve(&Request::verdict(limits())).verdict;
            assert_eq!(role.without.in_brief(), verdict.in_brief(), "{text}\n{}", case.text);
            if let Verdict::Solved(solution) = &*role.without {
                assert!(wins(&changed, "", &changed.read_moves(&solution.moves).unwrap()), "{text}");
            }
            changes.push(if role.without.is_like(&case.outcome.verdict) { "the same" } else { "changed" });
        }
    }
    assert_met(&changes, &["the same", "changed"], 15);
}

#[test]
fn each_claim_is_checked_as_the_whole_graph_would() {
    let mut results = Vec::new();
    for case in solved_cases() {
        let rules = (0..case.puzzle.game.program.rule_count()).map(Event::Rule);
        let objects = BTreeSet::from_iter(case.puzzle.board.contents().iter().flatten().copied());
        for event in rules.chain(objects.into_iter().map(Event::Object)) {
            let name = Spanned { value: String::new(), range: TextRange::default() };
            let claims = ClaimKind::ALL.map(|kind| Claim { kind, name: name.clone(), events: vec![event] });
            let length = case.shortest(0, |_| true, None);
            let is_broken = [case.can_win_without(event), case.shortest(0, |_| true, Some(event)) == length];
            for ((claim, check), is_broken) in
                claims.iter().zip(check_claims(&case.puzzle, &claims, &limits())).zip(is_broken)
            {
                match &check {
                    Check::Broken(moves) => case.assert_wins(moves, event, claim.kind == ClaimKind::Avoids),
                    _ => assert_eq!(check, Check::Holds, "{event:?}\n{}", case.text),
                }
                assert_eq!(check != Check::Holds, is_broken, "{:?} {event:?}\n{}", claim.kind, case.text);
                results.push(
                    [["needed", "not needed"], ["avoided", "not avoided"]][claim.kind as usize][usize::from(is_broken)],
                );
            }
        }
    }
    assert_met(&results, &["needed", "not needed", "avoided", "not avoided"], 15);
}

#[test]
fn pieces_and_cells_are_judged_as_solving_each_change_would() {
    let mut results = Vec::new();
    for case in solved_cases() {
        let found = layout(&case.puzzle, &case.outcome, &limits());
        let board = &case.puzzle.board;
        let keeps_length = |at: Pos, cell: Vec<_>| {
            let changed = Board::from_fn(board.size().0, board.size().1, |pos, objects| {
                objects.extend(if pos == at { &cell } else { board.at(pos) });
            });
            let outcome = ScriptPuzzle::new(case.puzzle.game.clone(), changed).solve(&Request::verdict(limits()));
            outcome.verdict.is_like(&case.outcome.verdict)
        };
        for piece in &found.pieces {
            let others = board.at(piece.pos).iter().copied().filter(|&object| object != piece.object).collect();
            assert_eq!(piece.is_idle, keeps_length(piece.pos, others), "{}\n{}", piece.pos, case.text);
            results.push(if piece.is_idle { "idle" } else { "busy" });
            let event = Event::Piece(piece.pos, piece.object);
            piece.untouched_by.as_ref().inspect(|moves| case.assert_wins(moves, event, false));
            if case.happens(event) {
                assert_eq!(piece.untouched_by.is_some(), case.can_win_without(event), "{event:?}\n{}", case.text);
                results.push(if piece.untouched_by.is_some() { "untouched" } else { "touched" });
            }
        }
        let player = case.puzzle.game.program.setup.player.members();
        for &pos in &found.unreachable {
            let is_entered = case.boards.iter().any(|board| board.at(pos).iter().any(|object| player.contains(object)));
            assert!(!is_entered, "{pos}\n{}", case.text);
        }
        results.extend(found.spare.iter().map(|_| "spare"));
    }
    assert_met(&results, &["idle", "busy", "untouched", "touched", "spare"], 3);
}

#[test]
fn dead_ends_are_dead_and_other_routes_win() {
    let mut results = Vec::new();
    for case in solved_cases() {
        let solution = case.outcome.solution().unwrap();
        let found = structure(&case.puzzle, &case.outcome, &limits()).unwrap();
        let is_dead = |state: usize| case.shortest(state, |_| true, None).is_none();
        if let Some(dead_ends) = &found.dead_ends {
            for moves in [&dead_ends.soonest, &dead_ends.deepest] {
                let last = *case.follow(moves).last().unwrap();
                assert!(!last.wins && last.to.is_none_or(is_dead), "{moves}\n{}", case.text);
            }
            results.push("dead end");
        } else if !found.challenge.is_estimate {
            assert!(!(0..case.moves.len()).any(is_dead), "{}", case.text);
            results.push("no dead end");
        }
        for moves in found.other_shortest.iter().chain(&found.different) {
            assert!(case.follow(moves).last().unwrap().wins && *moves != solution.moves, "{moves}\n{}", case.text);
            assert_eq!(moves.len() == solution.length(), found.other_shortest.contains(moves));
            results.push("other route");
        }
        assert!(found.shortest_count.is_none_or(|count| count > found.other_shortest.len() as u64));
        assert!((0.0..=10.0).contains(&found.challenge.score));
    }
    assert_met(&results, &["dead end", "no dead end", "other route"], 3);
}

#[test]
#[ignore = "takes a minute in an optimised build"]
fn the_same_holds_of_many_more_games() {
    each_use_is_what_the_whole_graph_shows_and_each_witness_skips_its_rule();
    each_without_is_the_verdict_on_the_text_with_that_rule_deleted();
    each_claim_is_checked_as_the_whole_graph_would();
    pieces_and_cells_are_judged_as_solving_each_change_would();
    dead_ends_are_dead_and_other_routes_win();
}

#[test]
#[ignore = "needs the shared data"]
fn the_rules_that_fire_on_each_move_are_those_of_the_official_engine() {
    let shared = std::env::var_os("LEVELSMITH_SHARED").unwrap_or_else(|| "../shared".into());
    let read =
        |name: &str| std::fs::read_to_string(std::path::Path::new(&shared).join("puzzlescript").join(name)).unwrap();
    let cases: Vec<serde_json::Value> = read("traces.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(cases.len(), 167);
    for case in cases {
        let file = ScriptFile::parse(Arc::new(Source::new("a.pz", read(case["game"].as_str().unwrap()))), None);
        let program = Program::compile(&file.syntax, None, &Default::default());
        let watch = Watch::new((0..program.rule_count()).map(Event::Rule), Response::Record);
        let board = file.level(case["level"].as_u64().unwrap() as usize - 1).board();
        let mut engine = CompiledGame::new(program.watching(watch)).engine(&board, "");
        engine.begin();
        let line = |event| match event {
            Event::Rule(number) => file.source.line_of(file.syntax.rules[number].range.start) + 1,
            other => panic!("{other:?} is not watched"),
        };
        let play = |letter| {
            engine.play(program.setup.inputs.all[usize::from(program.setup.inputs.number(letter).unwrap())]);
            BTreeSet::from_iter(engine.events().into_iter().map(line))
        };
        let fired: Vec<_> = case["moves"].as_str().unwrap().chars().map(play).collect();
        assert_eq!(serde_json::json!(fired), case["fired"], "{} level {}", case["game"], case["level"]);
    }
}
