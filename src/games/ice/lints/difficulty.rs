//! Checks the declared difficulty against the length of the shortest solution.

use crate::base::words::count;
use crate::base::{Finding, Fix, declare_lint};
use crate::games::ice::syntax::difficulty::{Difficulty, Requirements};
use crate::games::ice::syntax::file::IceFile;

declare_lint! {
    /// The length of the shortest solution is outside the band of the declared difficulty.
    ///
    /// The bands overlap: tutorial 2 to 6, easy 6 to 12, medium 10 to 17, hard 14 to 24, expert 18 or more. The quick
    /// fix declares one that fits.
    DIFFICULTY_MISMATCH: Warning;
}

pub fn check_outcome(file: &IceFile, length: usize) -> Option<Finding> {
    let declared = file.difficulty?;
    let band = file.requirements().moves;
    if band.contains(&length) {
        return None;
    }
    let shortfall = length.abs_diff(length.clamp(*band.start(), *band.end()));
    let band = match band.into_inner() {
        (least, usize::MAX) => format!("{least} or more"),
        (least, most) => format!("{least} to {most}"),
    };
    let message =
        format!("the shortest solution takes {}, but {} means {band}", count(length, "move"), declared.name());
    let mut fitting: Vec<_> =
        Difficulty::ALL.into_iter().filter(|&other| Requirements::of(Some(other)).moves.contains(&length)).collect();
    fitting.sort_by_key(|&other| (other as usize).abs_diff(declared as usize));
    let declare =
        |other: Difficulty| Fix::new(format!("Declare it {}", other.name()), file.set("difficulty", other.name()));
    let finding = Finding::new(&DIFFICULTY_MISMATCH, file.range_of("difficulty"), message);
    Some(finding.detail("length", length).shortfall(shortfall).fixes(fitting.into_iter().map(declare)))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::{check, check_fix};

    #[test]
    fn the_nearest_band_is_offered_first() {
        check(
            "DIFFICULTY_MISMATCH",
            "Difficulty: Expert\ngrid: [S.....G]",
            expect![[r#"
            Difficulty: Expert
                        ^^^^^^ warning: the shortest solution takes 6 moves, but expert means 18 or more
        "#]],
        );
        check_fix(
            "DIFFICULTY_MISMATCH",
            "difficulty: expert\ngrid: [S.....G]",
            expect![[r#"
            difficulty: easy
            grid: [S.....G]"#]],
        );
    }
}
