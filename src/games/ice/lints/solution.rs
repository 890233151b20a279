//! Lints that replay the written solution.

use crate::base::words::{count, shortened};
use crate::base::{Finding, Fix, TextRange, declare_lint};
use crate::games::ice::engine::{Ending, Run};
use crate::games::ice::syntax::file::IceFile;
use crate::model::Solution;

declare_lint! {
    /// `solution` does not end on the goal.
    ///
    /// The mark is on the first move that is blocked, fatal or after the win, or else on the last. Hover on a move to
    /// see the board at that moment. The quick fix writes the shortest solution.
    SOLUTION_INVALID: Error;

    /// `solution` wins, but a shorter one exists.
    ///
    /// The quick fix writes it.
    SOLUTION_NOT_SHORTEST: Warning;
}

pub fn check(file: &IceFile, shortest: Option<&Solution>) -> Option<Finding> {
    let (range, problem) = replay(file)?.err()?;
    Some(Finding::new(&SOLUTION_INVALID, range, problem).fixes(shortest.map(|shortest| replace(file, shortest))))
}

pub fn check_outcome(file: &IceFile, shortest: &Solution) -> Option<Finding> {
    let length = winning_length(file).filter(|&length| length > shortest.length())?;
    let message =
        format!("this wins in {length} moves, but {} wins in {}", shortened(&shortest.moves), shortest.length());
    Some(Finding::new(&SOLUTION_NOT_SHORTEST, file.range_of("solution"), message).fixes([replace(file, shortest)]))
}

/// The length of `solution`, if it wins.
pub fn winning_length(file: &IceFile) -> Option<usize> {
    replay(file)?.ok()
}

fn replay(file: &IceFile) -> Option<Result<usize, (TextRange, String)>> {
    let level = file.level()?;
    let moves = file.solution.as_ref()?;
    let mut run = Run::new(level);
    for (index, written) in moves.iter().enumerate() {
        let number = index + 1;
        let dir = written.dir.name();
        let from = run.player();
        let failure = match (run.play(written.dir), moves.get(number)) {
            (Ending::Stops, _) => continue,
            (Ending::Wins, None) => return Some(Ok(number)),
            (Ending::Wins, Some(next)) => (next.range, format!("move {number} has already won; remove the rest")),
            (Ending::Blocked, _) => {
                (written.range, format!("move {number} is blocked: the player cannot go {dir} from {from}"))
            }
            (Ending::Dies, _) => (
                written.range,
                format!("move {number} is fatal: {} at {}", level.grid[run.player()].death(), run.player()),
            ),
        };
        return Some(Err(failure));
    }
    let message = format!("after {} the player is at {}, not on the goal", count(moves.len(), "move"), run.player());
    Some(Err((moves.last().map_or(file.range_of("solution"), |last| last.range), message)))
}

fn replace(file: &IceFile, shortest: &Solution) -> Fix {
    Fix::new(format!("Replace it with {}", shortened(&shortest.moves)), file.set("solution", &shortest.moves))
        .automatic()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::{check, check_fix};

    #[test]
    fn the_first_bad_move_is_marked() {
        check(
            "SOLUTION_INVALID",
            "grid: [~S._G]\nsolution: RUR",
            expect![[r#"
            solution: RUR
                       ^ error: move 2 is blocked: the player cannot go up from (2,0)
        "#]],
        );
        check(
            "SOLUTION_INVALID",
            "grid: [~S._G]\nsolution: right, left",
            expect![[r#"
            solution: right, left
                             ^^^^ error: move 2 is fatal: the player slides into the lava at (0,0)
        "#]],
        );
        check(
            "SOLUTION_INVALID",
            "grid: [~S._G]\nsolution: [r, →, Right]",
            expect![[r#"
            solution: [r, →, Right]
                             ^^^^^ error: move 2 has already won; remove the rest
        "#]],
        );
        check(
            "SOLUTION_INVALID",
            "grid: [~S._G]\nsolution: R",
            expect![[r#"
            solution: R
                      ^ error: after 1 move the player is at (2,0), not on the goal
        "#]],
        );
    }

    #[test]
    fn what_is_no_move_does_not_load() {
        check(
            "SCHEMA",
            "grid: [S_._G]\nsolution: RXR",
            expect![[r#"
            solution: RXR
                       ^ error: `X` is not a move; write U, D, L and R, arrows, or up, down, left and right
        "#]],
        );
    }

    #[test]
    fn a_detour_is_replaced() {
        check_fix(
            "SOLUTION_NOT_SHORTEST",
            "grid: [S_._G]\nsolution: 'RLRR' # mine",
            expect![[r#"
            grid: [S_._G]
            solution: 'RR' # mine"#]],
        );
    }
}
