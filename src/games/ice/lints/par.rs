//! Checks par against the length of the shortest solution.

use crate::base::words::{count, shortened};
use crate::base::{Finding, Fix, Severity, declare_lint};
use crate::games::ice::syntax::file::IceFile;
use crate::model::Verdict;

declare_lint! {
    /// `par` differs from the length of the shortest solution.
    ///
    /// If par is higher, there is a shortcut, and the message shows it. If par is lower, nobody can win. The quick fixes
    /// set par, or change a few tiles so that the shortest solution meets it. In a tutorial, a generous par is only a warning.
    PAR_MISMATCH: Error;

    /// The level has no `par`.
    ///
    /// The quick fix sets it to the length of the shortest solution.
    PAR_MISSING: Warning;
}

pub fn check_outcome(file: &IceFile, verdict: &Verdict) -> Option<Finding> {
    let range = file.range_of("par");
    let solution = match (verdict, file.par) {
        (Verdict::Solved(solution), _) => solution,
        (&Verdict::Unknown { lower_bound, .. }, Some(par)) if lower_bound > par => {
            let message = format!(
                "par is {par}, but any solution takes {} or more, so nobody can win",
                count(lower_bound, "move")
            );
            return Some(
                Finding::new(&PAR_MISMATCH, range, message).detail("par", par).detail("lower_bound", lower_bound),
            );
        }
        _ => return None,
    };
    let length = solution.length();
    let finding = match file.par {
        None => Finding::new(
            &PAR_MISSING,
            range,
            format!("there is no par; the shortest solution takes {}", count(length, "move")),
        ),
        Some(par) if par == length => return None,
        Some(par) if par < length => {
            let message = format!("par is {par}, but the shortest solution takes {length} moves, so nobody can win");
            Finding::new(&PAR_MISMATCH, range, message).detail("par", par)
        }
        Some(par) => {
            let message = format!("par is {par}, but this {length}-move route wins: {}", shortened(&solution.moves));
            let severity = if file.is_tutorial() { Severity::Warning } else { Severity::Error };
            Finding::new(&PAR_MISMATCH, range, message).severity(severity).detail("par", par)
        }
    };
    let fix = Fix::new(format!("Set par to {length}"), file.set("par", &length.to_string())).automatic();
    Some(finding.detail("length", length).detail("moves", solution.moves.as_str()).fixes([fix]))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::ice::fixture::{check, check_fix};

    #[test]
    fn a_shortcut_and_an_impossible_par() {
        check(
            "PAR_MISMATCH",
            "par: 3\ngrid: [S_._G]",
            expect![[r#"
            par: 3
                 ^ error: par is 3, but this 2-move route wins: RR
        "#]],
        );
        check(
            "PAR_MISMATCH",
            "par: 1\ngrid: [S_._G]",
            expect![[r#"
            par: 1
                 ^ error: par is 1, but the shortest solution takes 2 moves, so nobody can win
        "#]],
        );
        check("PAR_MISMATCH", "par: '2'\ngrid: [S_._G]", expect![""]);
    }

    #[test]
    fn par_is_added_in_its_place() {
        check_fix(
            "PAR_MISSING",
            "name: a\n# The map.\ngrid: [S_._G]",
            expect![[r#"
            name: a
            par: 2
            # The map.
            grid: [S_._G]"#]],
        );
    }
}
