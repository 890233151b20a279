//! Lints for mechanics that make no difference to a level, and for levels that have too few.

use crate::base::words::{count, shortened};
use crate::base::{Finding, Pos, declare_lint};
use crate::games::ice::engine::solver::{Review, Witness};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;

declare_lint! {
    /// Some shortest solution never takes this warp, never pushes this rock, or never passes this plate's barrier.
    ///
    /// Close the route that does without it, or remove it. If it is a deliberate decoy, say so with a comment such as
    /// `# levelsmith: allow MECHANIC_UNUSED at 4,2`.
    MECHANIC_UNUSED: Warning;

    /// The dirt, coals, lava or thin ice in this level is mere decoration.
    ///
    /// No move from a shortest solution, right or wrong, ends on it (or falls through it, for thin ice), and turning all
    /// of it to ice leaves the shortest length as it is.
    HAZARD_DECORATIVE: Warning;

    /// The level has fewer mechanics than its difficulty asks: easy 2, medium 3, hard and expert 4.
    ///
    /// Sliding counts as one. So does each of dirt, coals, lava, thin ice, warps, rocks, and the plate with its barrier.
    FEW_MECHANICS: Hint;
}

pub fn check_outcome(file: &IceFile, level: &IceLevel, review: &Review) -> Vec<Finding> {
    let mut findings: Vec<_> = review.unused.iter().map(|witness| unused(file, level, witness)).collect();
    findings.extend(review.decorative.iter().filter_map(|&hazard| decorative(file, level, hazard)));
    let (found, wanted) = (level.mechanics(), file.requirements().mechanics);
    if found < wanted {
        let message = format!(
            "the level has {}, sliding included, and this difficulty asks for {wanted}",
            count(found, "mechanic")
        );
        findings.push(Finding::new(&FEW_MECHANICS, file.range_of("difficulty"), message).detail("mechanics", found));
    }
    findings
}

fn unused(file: &IceFile, level: &IceLevel, &Witness { value: pos, ref moves }: &Witness<Pos>) -> Finding {
    let (omission, other) = match level.grid[pos] {
        Tile::Warp => ("taking this warp", level.partner(pos).map(|partner| (partner, "its partner"))),
        Tile::Rock => ("pushing this rock", None),
        _ => ("passing this plate's barrier", level.find(Tile::Barrier).map(|barrier| (barrier, "the barrier"))),
    };
    let message = match (level.grid[pos], other) {
        (Tile::Plate, None) => "this plate opens nothing; add a barrier (`B`), or remove it".to_owned(),
        _ => format!("{} wins without {omission}; close that route, or remove it", shortened(moves)),
    };
    let finding = file
        .rows
        .finding_at(&MECHANIC_UNUSED, pos, message)
        .also_about(other.map(|(other, _)| other))
        .detail("moves", moves.as_str());
    other.into_iter().fold(finding, |finding, (other, note)| finding.related([file.rows.range_of(other)], note))
}

fn decorative(file: &IceFile, level: &IceLevel, hazard: Tile) -> Option<Finding> {
    let mut cells = level.grid.find_all(hazard);
    let message =
        format!("the {} here changes nothing; put it where a tempting move ends, or remove it", hazard.words());
    let finding = file.rows.finding_at(&HAZARD_DECORATIVE, cells.next()?, message).detail("tile", hazard.name());
    Some(
        finding
            .also_about(level.grid.find_all(hazard).skip(1))
            .related(cells.map(|pos| file.rows.range_of(pos)), "also here"),
    )
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::check;

    #[test]
    fn one_solution_without_a_mechanic_is_enough() {
        check(
            "MECHANIC_UNUSED",
            "grid: [S____, _1#1_, ____G]",
            expect![[r#"
            grid: [S____, _1#1_, ____G]
                           ^ warning: DR wins without taking this warp; close that route, or remove it
        "#]],
        );
        check(
            "MECHANIC_UNUSED",
            "grid: [S_._G, __P_*]",
            expect![[r#"
            grid: [S_._G, __P_*]
                            ^ warning: RR wins without pushing this rock; close that route, or remove it
            grid: [S_._G, __P_*]
                              ^ warning: this plate opens nothing; add a barrier (`B`), or remove it
        "#]],
        );
        check("MECHANIC_UNUSED", "grid: [S*B_G]", expect![""]);
    }

    #[test]
    fn a_hazard_must_tempt_or_matter() {
        check(
            "HAZARD_DECORATIVE",
            "grid: [S_._G, _~X__]",
            expect![[r#"
            grid: [S_._G, _~X__]
                           ^ warning: the lava here changes nothing; put it where a tempting move ends, or remove it
        "#]],
        );
    }

    #[test]
    fn mechanics_are_counted() {
        check(
            "FEW_MECHANICS",
            "difficulty: medium\ngrid: [S_._G]",
            expect![[r#"
            difficulty: medium
                        ^^^^^^ hint: the level has 2 mechanics, sliding included, and this difficulty asks for 3
        "#]],
        );
    }
}
