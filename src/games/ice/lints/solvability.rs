//! Lints for levels that the solver did not solve, which say why.

use super::solution::winning_length;
use crate::base::words::count;
use crate::base::{Dir, Finding, Pos, Severity, declare_lint};
use crate::games::ice::engine::solver::Reach;
use crate::games::ice::engine::{Ending, Run};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Outcome, Reason, Verdict};

declare_lint! {
    /// The player cannot make a first move in any direction.
    ///
    /// Open a cell next to the start.
    START_BLOCKED: Error;

    /// No sequence of moves wins. This is proven, never a guess.
    ///
    /// The message says what stands in the way: a plate that is out of reach, no place to stop in line with the goal,
    /// or how near the player gets. The quick fixes are the smallest changes found that make the level winnable.
    UNSOLVABLE: Error;

    /// The solver's budget ran out before it found a solution or proved that there is none.
    ///
    /// The message says what is proven so far. Run the **Solve** lens or `levelsmith solve`, which have a larger
    /// budget, or raise `normal` under `[ice.budget]` in `levelsmith.toml`. Each rock and each tile of thin ice
    /// multiplies the work. This is only a warning when `solution` wins in exactly `par` moves.
    SOLVER_LIMIT: Error;
}

pub fn check_outcome(file: &IceFile, level: &IceLevel, outcome: &Outcome) -> Option<Finding> {
    match outcome.verdict {
        Verdict::Solved(_) => None,
        Verdict::Unknown { lower_bound, reason } => Some(limit(file, lower_bound, reason)),
        Verdict::Unsolvable => {
            let mut run = Run::new(level);
            if Dir::ALL.into_iter().all(|dir| run.play(dir) == Ending::Blocked) {
                return Some(file.rows.finding_at(
                    &START_BLOCKED,
                    level.start,
                    "the player cannot move at all; open a cell next to the start",
                ));
            }
            let reach = outcome.review::<Reach>().filter(|reach| reach.horizon.is_none());
            Some(unsolvable(file, level, reach))
        }
    }
}

fn limit(file: &IceFile, lower_bound: usize, reason: Reason) -> Finding {
    let proven = count(lower_bound.saturating_sub(1), "move");
    let message = format!("no solution within {proven}, and then {reason}; run Solve, which has a larger budget");
    let solution_meets_par = file.par.is_some() && winning_length(file) == file.par;
    let severity = if solution_meets_par { Severity::Warning } else { Severity::Error };
    Finding::new(&SOLVER_LIMIT, file.rows.key, message).severity(severity).detail("lower_bound", lower_bound)
}

fn unsolvable(file: &IceFile, level: &IceLevel, reach: Option<&Reach>) -> Finding {
    let report =
        |cause: &str| file.rows.finding_at(&UNSOLVABLE, level.goal, format!("the goal cannot be reached: {cause}"));
    let Some(reach) = reach else {
        return report("wherever the rocks are pushed and whatever ice holds, no series of stops leads to it");
    };
    let mark = |finding: Finding, pos: Pos, note: &str| finding.related([file.rows.range_of(pos)], note);
    let in_line: Vec<_> = reach.stops().filter(|&stop| has_clear_line(level, stop)).collect();
    let plate = level.find(Tile::Plate).filter(|&plate| level.has(Tile::Barrier) && reach.first_entry[plate].is_none());
    let nearest = reach.stops().min_by_key(|stop| stop.manhattan(level.goal)).unwrap_or(level.start);
    let finding = match (plate, in_line.first()) {
        (Some(plate), _) => {
            let cause = format!(
                "the plate at {plate} is out of reach, so the barrier stays shut; the nearest stop is {nearest}"
            );
            mark(report(&cause), plate, "the plate")
        }
        (None, None) => report(&format!("the player never stops in line with it; the nearest stop is {nearest}")),
        (None, Some(stop)) => {
            report(&format!("from {stop}, something is always in the way; the nearest stop is {nearest}"))
        }
    };
    mark(finding, nearest, "the nearest stop")
}

/// Whether a cell is in line with the goal, with nothing between them that always stops or kills the player.
fn has_clear_line(level: &IceLevel, from: Pos) -> bool {
    let passes = |pos: &Pos| level.grid.get(*pos).is_some_and(|tile| tile.is_slippery());
    Dir::ALL.into_iter().any(|dir| {
        let mut line = std::iter::successors(Some(from.step(dir)), |pos| Some(pos.step(dir)));
        line.find(|pos| !passes(pos)) == Some(level.goal)
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::check;

    #[test]
    fn a_blocked_start_takes_the_place_of_unsolvable() {
        check(
            "START_BLOCKED",
            "grid: ['SP#G']",
            expect![[r#"
            grid: ['SP#G']
                    ^ error: the player cannot move at all; open a cell next to the start
        "#]],
        );
        check("UNSOLVABLE", "grid: ['SP#G']", expect![""]);
    }

    #[test]
    fn the_cause_is_named() {
        check(
            "UNSOLVABLE",
            "grid: [S____, __G__, _____]",
            expect![[r#"
            grid: [S____, __G__, _____]
                            ^ error: the goal cannot be reached: the player never stops in line with it; the nearest stop is (0,0)
        "#]],
        );
        check(
            "UNSOLVABLE",
            "grid: [S_B_G, '#####', __*__]",
            expect![[r#"
            grid: [S_B_G, '#####', __*__]
                       ^ error: the goal cannot be reached: the plate at (2,2) is out of reach, so the barrier stays shut; the nearest stop is (0,0)
        "#]],
        );
        check(
            "UNSOLVABLE",
            "grid: [S_P_G]",
            expect![[r#"
            grid: [S_P_G]
                       ^ error: the goal cannot be reached: from (0,0), something is always in the way; the nearest stop is (2,0)
        "#]],
        );
    }
}
