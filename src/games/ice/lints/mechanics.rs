//! Lints for mechanics that make no difference to a level, and for levels that have too few.

use crate::base::words::{count, shortened};
use crate::base::{Finding, Pos, Severity, declare_lint};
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

    /// Some dirt, coals, lava or thin ice is mere decoration.
    ///
    /// No move from a shortest solution, right or wrong, ends on it (or falls through it, for thin ice), and turning all
    /// of it to ice leaves the shortest length as it is.
    ///
    /// That is a warning if it holds for a whole kind of tile. Otherwise each patch of cells that are joined side to side
    /// is judged with the others in place, and gets a hint. The searches for patches share a small budget, so in a large
    /// level some may go unreported.
    HAZARD_DECORATIVE: Warning;

    /// The level has fewer mechanics than its difficulty asks: easy 2, medium 3, hard and expert 4.
    ///
    /// Sliding counts as one. So does each of dirt, coals, lava, thin ice, warps, rocks, and the plate with its barrier.
    FEW_MECHANICS: Hint;
}

pub fn check_outcome(file: &IceFile, level: &IceLevel, review: &Review) -> Vec<Finding> {
    let mut findings: Vec<_> = review.unused.iter().map(|witness| unused(file, level, witness)).collect();
    findings.extend(review.decoration.kinds.iter().map(|&hazard| decorative_kind(file, level, hazard)));
    findings.extend(review.decoration.patches.iter().map(|patch| decorative_patch(file, level, patch)));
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

fn decorative_kind(file: &IceFile, level: &IceLevel, hazard: Tile) -> Finding {
    let (verb, pronoun) = if hazard == Tile::Coals { ("change", "them") } else { ("changes", "it") };
    let message = format!(
        "the {} here {verb} nothing; put {pronoun} where a tempting move ends, or remove {pronoun}",
        hazard.words()
    );
    decorative(file, hazard, &Vec::from_iter(level.grid.find_all(hazard)), message)
}

fn decorative_patch(file: &IceFile, level: &IceLevel, patch: &[Pos]) -> Finding {
    let hazard = level.grid[patch[0]];
    let message =
        format!("this patch of {} changes nothing; put it where a tempting move ends, or remove it", hazard.words());
    decorative(file, hazard, patch, message).severity(Severity::Hint)
}

fn decorative(file: &IceFile, hazard: Tile, cells: &[Pos], message: String) -> Finding {
    let others = cells[1..].iter().copied();
    file.rows
        .finding_at(&HAZARD_DECORATIVE, cells[0], message)
        .detail("tile", hazard.name())
        .also_about(others.clone())
        .shortfall(cells.len())
        .related(others.map(|pos| file.rows.range_of(pos)), "also here")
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
    fn each_patch_of_a_useful_kind_is_judged() {
        let level = "grid: |
  ###########
  #S  . #####
  #     #~~~#
  #   G #X.i#
  #~    #iiX#
  ###########
";
        check(
            "HAZARD_DECORATIVE",
            level,
            expect![[r#"
            #   G #X.i#
                   ^ warning: the coals here change nothing; put them where a tempting move ends, or remove them
            #   G #X.i#
                     ^ warning: the thin ice here changes nothing; put it where a tempting move ends, or remove it
            #   G #X.i#
                    ^ hint: this patch of dirt changes nothing; put it where a tempting move ends, or remove it
            #     #~~~#
                   ^ hint: this patch of lava changes nothing; put it where a tempting move ends, or remove it
        "#]],
        );
    }

    #[test]
    fn a_patch_that_bars_a_shortcut_matters() {
        // No move from the solution ends on the lava at (1,2), but without it DR wins sooner. The lava at (0,4) is sealed.
        check(
            "HAZARD_DECORATIVE",
            "grid: ['S....', '_###.', '_~__G', '#####', '~####']",
            expect![[r#"
            grid: ['S....', '_###.', '_~__G', '#####', '~####']
                                                        ^ hint: this patch of lava changes nothing; put it where a tempting move ends, or remove it
        "#]],
        );
    }

    #[test]
    fn a_patch_that_only_holds_a_rock_matters() {
        // The player never enters the lava at (3,0), but it holds the rock that stops them above the goal.
        check(
            "HAZARD_DECORATIVE",
            "grid: [S_P~#, '~G###', '####~']",
            expect![[r#"
            grid: [S_P~#, '~G###', '####~']
                                        ^ hint: this patch of lava changes nothing; put it where a tempting move ends, or remove it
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
