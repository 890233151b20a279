//! Lints for the shape of the shortest solutions.

use crate::base::words::{count, list, shortened};
use crate::base::{Finding, Lint, declare_lint};
use crate::games::ice::engine::solver::{Review, Witness};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::model::Solution;

declare_lint! {
    /// Some shortest solution touches too few of the grid's quadrants: hard and expert levels need all 4, tutorials
    /// none, and any other level 3.
    ///
    /// Every cell that is stood on or crossed counts, both ends of a warp too. The middle row or column of an odd side
    /// is in no quadrant.
    QUADRANT_COVERAGE: Warning;

    /// The level has too few deceptive paths: easy levels need 1, tutorials none, and any other level 2.
    ///
    /// A deceptive move starts on a shortest solution, ends nearer to the goal, and either kills or leaves every
    /// shortest solution. Moves that end on the same cell count once.
    DECEPTIVE_PATHS: Warning;

    /// In some shortest solution, over half of the moves go in one direction, or 80% or more go along one axis.
    ///
    /// Tutorials are exempt.
    DIRECTION_BALANCE: Warning;

    /// Some shortest solution uses only one or two directions.
    ///
    /// Tutorials are exempt.
    FEW_DIRECTIONS: Warning;

    /// In some shortest solution, under a quarter of the moves start at a fork, so the level plays itself.
    ///
    /// A fork offers two or more moves that kill, win, or lead somewhere that could not be reached sooner. Tutorials are
    /// exempt.
    NO_CHOICES: Warning;

    /// One move wins.
    ///
    /// Move the goal out of line with the start, or put something between them.
    GOAL_IN_LINE: Warning;

    /// Fewer than two of the goal's neighbours are open, so the last move is obvious.
    ///
    /// A neighbour is open unless it is a wall, lava or off the grid. Hover on the goal to see the directions from
    /// which it is really reached. Tutorials are exempt.
    GOAL_ONE_APPROACH: Hint;
}

pub fn check_outcome(file: &IceFile, level: &IceLevel, solution: &Solution, review: &Review) -> Vec<Finding> {
    let length = solution.length();
    let mut findings: Vec<_> = quadrants(file, review).into_iter().chain(deceptions(file, review)).collect();
    if length == 1 {
        findings.push(file.rows.finding_at(
            &GOAL_IN_LINE,
            level.goal,
            "one move wins; move the goal out of line with the start",
        ));
    }
    if file.is_tutorial() {
        return findings;
    }
    findings.extend(balance(file, length, review));
    if let Some(moves) = &review.in_two_directions {
        findings.push(about_route(
            file,
            &FEW_DIRECTIONS,
            moves,
            "uses at most two directions; make the route double back",
        ));
    }
    if let Some(Witness { value: forks, moves }) = &review.too_few_forks {
        let problem = format!("offers a real choice on {forks} of its {length} moves; add some wrong turns");
        findings.push(about_route(file, &NO_CHOICES, moves, &problem));
    }
    if level.grid.neighbours(level.goal).filter(|&pos| !matches!(level.grid[pos], Tile::Wall | Tile::Lava)).count() < 2
    {
        let message = "the goal is open on one side only, which gives the last move away";
        findings.push(file.rows.finding_at(&GOAL_ONE_APPROACH, level.goal, message));
    }
    findings
}

fn quadrants(file: &IceFile, review: &Review) -> Option<Finding> {
    let Witness { value: touched, moves } = &review.fewest_quadrants;
    let (found, wanted) = (touched.count_ones() as usize, file.requirements().quadrants);
    let names = ["top left", "top right", "bottom left", "bottom right"];
    let missed = list((0..4).filter(|quadrant| touched >> quadrant & 1 == 0).map(|quadrant| names[quadrant]), "or");
    let problem =
        format!("touches {} where {wanted} are wanted; lead it through the {missed}", count(found, "quadrant"));
    (found < wanted).then(|| {
        about_route(file, &QUADRANT_COVERAGE, moves, &problem).detail("quadrants", found).shortfall(wanted - found)
    })
}

fn deceptions(file: &IceFile, review: &Review) -> Option<Finding> {
    let (found, wanted) = (review.deceptive_ends.len(), file.requirements().deceptive_paths);
    let message = format!(
        "the level has {} and should have {wanted}; add a move that heads for the goal but leads astray",
        count(found, "deceptive path")
    );
    let ends = review.deceptive_ends.iter().map(|&pos| file.rows.range_of(pos));
    let finding = Finding::new(&DECEPTIVE_PATHS, file.rows.key, message).detail("deceptive_paths", found);
    (found < wanted).then(|| finding.related(ends, "a deceptive move ends here").shortfall(wanted - found))
}

fn balance(file: &IceFile, length: usize, review: &Review) -> Option<Finding> {
    let Witness { value: (dir, in_direction), .. } = &review.most_in_a_direction;
    let Witness { value: (is_vertical, on_axis), .. } = &review.most_on_an_axis;
    let (way, tally, moves) = if in_direction * 2 > length {
        (dir.name(), in_direction, &review.most_in_a_direction.moves)
    } else if on_axis * 5 >= length * 4 {
        (if *is_vertical { "up or down" } else { "left or right" }, on_axis, &review.most_on_an_axis.moves)
    } else {
        return None;
    };
    let problem = format!("goes {way} on {tally} of its {}; vary the route", count(length, "move"));
    Some(about_route(file, &DIRECTION_BALANCE, moves, &problem))
}

fn about_route(file: &IceFile, lint: &'static Lint, moves: &str, problem: &str) -> Finding {
    Finding::new(lint, file.rows.key, format!("the solution {} {problem}", shortened(moves))).detail("moves", moves)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::check;

    const CORRIDOR: &str = "grid: ['S....G', '######']";

    #[test]
    fn a_corridor_is_dull_in_every_way() {
        check(
            "QUADRANT_COVERAGE",
            CORRIDOR,
            expect![[r#"
            grid: ['S....G', '######']
            ^^^^ warning: the solution RRRRR touches 2 quadrants where 3 are wanted; lead it through the bottom left or bottom right
        "#]],
        );
        check(
            "DECEPTIVE_PATHS",
            CORRIDOR,
            expect![[r#"
            grid: ['S....G', '######']
            ^^^^ warning: the level has 0 deceptive paths and should have 2; add a move that heads for the goal but leads astray
        "#]],
        );
        check(
            "DIRECTION_BALANCE",
            CORRIDOR,
            expect![[r#"
            grid: ['S....G', '######']
            ^^^^ warning: the solution RRRRR goes right on 5 of its 5 moves; vary the route
        "#]],
        );
        check(
            "FEW_DIRECTIONS",
            CORRIDOR,
            expect![[r#"
            grid: ['S....G', '######']
            ^^^^ warning: the solution RRRRR uses at most two directions; make the route double back
        "#]],
        );
        check(
            "NO_CHOICES",
            CORRIDOR,
            expect![[r#"
            grid: ['S....G', '######']
            ^^^^ warning: the solution RRRRR offers a real choice on 0 of its 5 moves; add some wrong turns
        "#]],
        );
        check(
            "GOAL_ONE_APPROACH",
            CORRIDOR,
            expect![[r#"
            grid: ['S....G', '######']
                         ^ hint: the goal is open on one side only, which gives the last move away
        "#]],
        );
    }

    #[test]
    fn a_tutorial_may_be_dull_but_not_trivial() {
        check("NO_CHOICES", &format!("difficulty: tutorial\n{CORRIDOR}"), expect![""]);
        check(
            "GOAL_IN_LINE",
            "difficulty: tutorial\ngrid: [S___G]",
            expect![[r#"
            grid: [S___G]
                       ^ warning: one move wins; move the goal out of line with the start
        "#]],
        );
    }
}
