//! Recognises a level that plays as plain Sokoban does, from its rules and never from their names.

use super::Ending;
use super::bitboard_engine::BitboardEngine;
use super::bits::Bits;
use super::plan::{Cell, Condition, Plan, Plane, Rule, Test};
use super::sokoban::Sokoban;
use crate::base::{Dir, Grid};
use crate::games::puzzlescript::syntax::Quantifier;
use crate::games::puzzlescript::syntax::pattern::{Commands, Motion};

/// How many random steps a game must play as Sokoban does, if its rules do not show that it always will.
const TRIAL_STEPS: usize = 1_000;

/// A thorough trial plays this many runs, each from the start, since crates soon get stuck in one.
const THOROUGH_RUNS: usize = 40;

/// How a game is tried if its rules do not show that it is Sokoban.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    /// Only moves that Sokoban allows are tried, which is enough for a route that is checked afterwards.
    Quick,
    /// The others are tried too, and must move nothing.
    Thorough,
}

pub struct SokobanLevel {
    pub sokoban: Sokoban,
    /// Whether the game is proven to be Sokoban. Otherwise it may allow more or less, and only a route is of use.
    pub is_exact: bool,
}

impl SokobanLevel {
    /// Whether every crate is on a target already. The solver takes no such level.
    pub fn is_solved(&self) -> bool {
        self.sokoban.crates == self.sokoban.targets
    }
}

impl<const N: usize> BitboardEngine<N> {
    /// The base board as a Sokoban level, if the game seems to be that. It must have one player, and as many crates as
    /// targets.
    pub fn recognise_sokoban(&mut self, trial: Trial) -> Option<SokobanLevel> {
        let plan = self.plan.clone();
        let boards = &self.boards;
        let (crate_test, target_test) = crates_and_targets(&plan, plan.conditions.first()?)?;
        let [players, crates, targets] =
            [&plan.player, crate_test, target_test].map(|test| boards.passing(test, boards.whole));
        let layer = plan.layer_of[*crate_test.alternatives()?.first()?];
        let filled = plan.layer_planes(layer).fold(Bits::EMPTY, |all, plane| all | boards.planes[plane]);
        if players.count() != 1 || crates.count() != targets.count() {
            return None;
        }
        let floor = (boards.whole & !filled) | players | crates;
        let player = players.cells().next()?;
        let places = |cells: Bits<N>| cells.cells().map(|cell| boards.pos(cell)).collect();
        let height = boards.height;
        let sokoban = Sokoban {
            floor: Grid::from_fn(boards.cells / height, height, |pos| floor.get(pos.x * height + pos.y)),
            crates: places(crates),
            targets: places(targets),
            player: boards.pos(player),
        };
        let asks_the_same = |condition| crates_and_targets(&plan, condition) == Some((crate_test, target_test));
        let is_exact = plan.conditions.iter().all(asks_the_same) && has_only_pushes(&plan, crate_test);
        let is_usable =
            (targets & !floor).is_empty() && (is_exact || self.plays_alike(crate_test, floor, player, trial));
        is_usable.then_some(SokobanLevel { sokoban, is_exact })
    }

    /// Whether some random steps and pushes have just the results that they have in Sokoban.
    fn plays_alike(&mut self, crate_test: &Test, floor: Bits<N>, start: usize, trial: Trial) -> bool {
        let (runs, steps) = if trial == Trial::Quick { (1, TRIAL_STEPS) } else { (THOROUGH_RUNS, TRIAL_STEPS / 4) };
        let mut rng = fastrand::Rng::with_seed(0);
        let mut has_pushed = false;
        let agrees = (0..runs).all(|_| {
            let mut player = Bits::of(start);
            let mut crates = self.boards.passing(crate_test, floor);
            let agrees = (0..steps).all(|_| {
                let dir = Dir::ALL[rng.usize(..4)];
                let ahead = self.boards.step(player, dir) & floor;
                let pushed_to = self.boards.step(ahead & crates, dir) & floor & !crates;
                let is_blocked = (ahead & !crates).is_empty() && pushed_to.is_empty();
                if is_blocked && trial == Trial::Quick {
                    return true;
                }
                if !is_blocked {
                    has_pushed |= !pushed_to.is_empty();
                    (player, crates) = (ahead, (crates & !ahead) | pushed_to);
                }
                let is_at =
                    |engine: &Self, test, cells| !engine.boards.passing(test, engine.boards.whole).differs(&cells);
                (matches!(self.press(Some(Motion::ALL[dir as usize])), Ending::Rests | Ending::Wins) || is_blocked)
                    && is_at(self, &self.plan.player, player)
                    && is_at(self, crate_test, crates)
            });
            self.return_to_base();
            agrees
        });
        agrees && has_pushed
    }
}

/// The two sides of a condition that wants things which move on things which do not, or the other way round.
fn crates_and_targets<'a>(plan: &Plan, condition: &'a Condition) -> Option<(&'a Test, &'a Test)> {
    let (Quantifier::All, subject, Some(on)) = (condition.quantifier, &condition.subject, &condition.on) else {
        return None;
    };
    let is_fixed = |test: &Test| test.planes().all(|plane| plane >= plan.changing);
    match (is_fixed(subject), is_fixed(on)) {
        (true, false) => Some((on, subject)),
        (false, true) => Some((subject, on)),
        _ => None,
    }
}

/// Whether nothing changes but a player and crates on one layer, and all that the rules do is push a crate ahead.
fn has_only_pushes(plan: &Plan, crate_test: &Test) -> bool {
    let (Some(player), Some(piece), [layer]) = (plan.player.only, crate_test.only, &*plan.moving_layers) else {
        return false;
    };
    let is_motion = |plane: &Plane| *plane >= layer.motions;
    let only_tests = |cell: &Cell| cell.test.any.is_empty() && cell.clear.is_empty() && cell.set.is_empty();
    let asks_for_room = |cell: &Cell| {
        let is_obstacle = |plane| layer.layer_objects.contains(plane);
        only_tests(cell) && cell.test.all.is_empty() && cell.test.none.iter().all(is_obstacle)
    };
    // A rule may be compiled to read against its direction, with its cells the other way round.
    let pushes = |rule: &Rule, dir: Dir| {
        let motion = layer.motions + dir as usize;
        let mut cells: Vec<_> = rule.cells().collect();
        if rule.forward != dir {
            cells.reverse();
        }
        let [pusher, pushed, ref beyond @ ..] = cells[..] else { return false };
        (rule.is_plain && rule.forward.is_vertical() == dir.is_vertical())
            && (only_tests(pusher) && pusher.test.all == [motion, player] && pusher.test.none.is_empty())
            && (pushed.test.all == [piece] && pushed.test.any.is_empty() && pushed.test.none.iter().all(is_motion))
            && (pushed.set == [motion] && pushed.clear.iter().all(is_motion))
            && (beyond.len() <= 1 && beyond.iter().copied().all(asks_for_room))
    };
    (plan.changing == 2 && player != piece && plan.layer_of[player] == plan.layer_of[piece])
        && (plan.commands == Commands::NONE && !plan.is_random() && plan.phases[1].is_empty())
        && plan.rules().all(|rule| Dir::ALL.iter().any(|&dir| pushes(rule, dir)))
        && Dir::ALL.iter().all(|&dir| plan.rules().any(|rule| pushes(rule, dir)))
}
