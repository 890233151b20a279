//! Lints for the size of the grid.

use crate::base::words::count;
use crate::base::{Finding, Lint, declare_lint};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::schema::GAME_SIDES;

declare_lint! {
    /// A side of the grid is under 5 cells or over 25, which the game does not load.
    ///
    /// The level is solved all the same.
    GRID_SIZE: Error;

    /// Both sides of the grid are under 8 cells, which leaves little room for a puzzle.
    ///
    /// Tutorials are exempt.
    GRID_TOO_SMALL: Warning;

    /// Both sides of the grid are over 20 cells, yet the shortest solution has fewer than 15 moves.
    ///
    /// Shrink the grid, or lengthen the route.
    GRID_TOO_LARGE: Warning;
}

pub fn check(file: &IceFile, size @ (width, height): (usize, usize)) -> Vec<Finding> {
    let (short, long) = (width.min(height), width.max(height));
    let mut findings = Vec::new();
    if file.rows.is_sound && (short < GAME_SIDES[0] || long > GAME_SIDES[1]) {
        findings.push(report(file, size, &GRID_SIZE, "but the game takes sides from 5 to 25"));
    }
    if file.rows.is_sound && long < 8 && !file.is_tutorial() {
        let advice = "which is cramped; give it a side of 8, or declare it a tutorial";
        findings.push(report(file, size, &GRID_TOO_SMALL, advice));
    }
    findings
}

pub fn check_outcome(file: &IceFile, size @ (width, height): (usize, usize), length: usize) -> Option<Finding> {
    (width.min(height) > 20 && length < 15).then(|| {
        let advice = format!("yet it is won in {}; shrink it, or lengthen the route", count(length, "move"));
        report(file, size, &GRID_TOO_LARGE, &advice).shortfall(15 - length)
    })
}

fn report(file: &IceFile, (width, height): (usize, usize), lint: &'static Lint, problem: &str) -> Finding {
    let message = format!("the grid is {width}×{height}, {problem}");
    Finding::new(lint, file.rows.key, message).detail("width", width).detail("height", height)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::check;

    #[test]
    fn small_grids() {
        check(
            "GRID_SIZE",
            "grid: [S___G]",
            expect![[r#"
            grid: [S___G]
            ^^^^ error: the grid is 5×1, but the game takes sides from 5 to 25
        "#]],
        );
        check(
            "GRID_TOO_SMALL",
            "grid: [S___G]",
            expect![[r#"
            grid: [S___G]
            ^^^^ warning: the grid is 5×1, which is cramped; give it a side of 8, or declare it a tutorial
        "#]],
        );
        check("GRID_TOO_SMALL", "difficulty: tutorial\ngrid: [S___G]", expect![""]);
    }

    #[test]
    fn a_large_grid_with_a_short_route() {
        let rows = format!("  - {}\n", "_".repeat(21)).repeat(20);
        check(
            "GRID_TOO_LARGE",
            &format!("grid:\n{rows}  - S{}G", "_".repeat(19)),
            expect![[r#"
            grid:
            ^^^^ warning: the grid is 21×21, yet it is won in 1 move; shrink it, or lengthen the route
        "#]],
        );
    }
}
