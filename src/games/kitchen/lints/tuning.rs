//! Lints for a level's numbers: its time limit, target score, station limits and travel.

use crate::base::words::decimal;
use crate::base::{Finding, Fix, Severity, TextEdit, declare_lint};
use crate::games::kitchen::engine::figures::{SHORTEST_ROUND, ScoreBound};
use crate::games::kitchen::syntax::book::Book;
use crate::games::kitchen::syntax::file::KitchenFile;

declare_lint! {
    /// `time_limit` is under 30 seconds.
    ///
    /// That is too short for a round. The quick fix sets it to 30.
    TIME_LIMIT_INVALID: Error;

    /// `target_score` is above 60% of what one cook who never pauses could score. Above 45%, this is a warning.
    ///
    /// Hover on `target_score` to see how the bound comes about. The quick fix writes the highest plausible target.
    TARGET_IMPLAUSIBLE: Error;

    /// The level has no plates, or no pots.
    ///
    /// Give it at least one of each, or leave the limit out.
    STATION_LIMIT_ZERO: Error;

    /// From difficulty 3 on, the cooks must start at least 3 steps from a window, on average.
    ///
    /// Move the spawns or the window.
    TRAVEL_TOO_SHORT: Error;
}

pub fn check(file: &KitchenFile, book: Option<&Book>) -> Vec<Finding> {
    let limits = file.limits.iter().filter(|(_, limit)| *limit == Some(0)).filter_map(|(key, _)| zero_limit(file, key));
    [short_round(file), book.and_then(|book| target(file, book)), travel(file)]
        .into_iter()
        .flatten()
        .chain(limits)
        .collect()
}

fn short_round(file: &KitchenFile) -> Option<Finding> {
    let limit = file.time_limit.filter(|&limit| limit < SHORTEST_ROUND)?;
    let message = format!("`time_limit` is {limit} s, but a round lasts at least {SHORTEST_ROUND}");
    let finding = Finding::new(&TIME_LIMIT_INVALID, file.range_of("time_limit"), message).detail("time_limit", limit);
    Some(finding.fix(format!("Set it to {SHORTEST_ROUND}"), file.set("time_limit", &SHORTEST_ROUND.to_string())))
}

fn target(file: &KitchenFile, book: &Book) -> Option<Finding> {
    let target = file.target_score?;
    let bound = ScoreBound::of(file, book)?;
    let shares = [(ScoreBound::IMPLAUSIBLE, Severity::Error), (ScoreBound::DEMANDING, Severity::Warning)];
    let (share, severity) = shares.into_iter().find(|&(share, _)| target > bound.highest(share))?;
    let message = format!(
        "a target of {target} is over {:.0}% of {}, the most that one cook could score; lower it, or allow more time",
        share * 100.0,
        decimal(bound.score())
    );
    let plausible = Some(bound.highest(ScoreBound::DEMANDING)).filter(|&plausible| plausible >= 1);
    let fix = plausible.map(|plausible| {
        Fix::new(format!("Set the target to {plausible}"), file.set("target_score", &plausible.to_string()))
    });
    let finding = Finding::new(&TARGET_IMPLAUSIBLE, file.range_of("target_score"), message).severity(severity);
    Some(finding.detail("target_score", target).detail("bound", bound.score()).fixes(fix))
}

fn zero_limit(file: &KitchenFile, key: &str) -> Option<Finding> {
    let range = file.tree.entry("station_limits")?.value.get(key)?.range;
    let finding = Finding::new(&STATION_LIMIT_ZERO, range, format!("with 0 {key}, nothing can be served"));
    Some(finding.detail("limit", key).fix("Set it to 1", [TextEdit::replace(range, "1")]))
}

fn travel(file: &KitchenFile) -> Option<Finding> {
    let difficulty = file.difficulty.filter(|&difficulty| difficulty >= 3)?;
    let travel = file.floor.as_ref()?.travel.filter(|&travel| travel < 3.0)?;
    let message = format!(
        "the cooks start a mean of {} steps from a window, but difficulty {difficulty} needs 3",
        decimal(travel)
    );
    let finding = Finding::new(&TRAVEL_TOO_SHORT, file.range_of("spawns"), message).detail("travel", travel);
    Some(finding.related([file.range_of("difficulty")], "the difficulty"))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::kitchen::fixture::check;

    #[test]
    fn the_target_against_the_bound() {
        check("target_score: 70", "target_score: 153", expect![""]);
        check(
            "target_score: 70",
            "target_score: 204",
            expect![[r#"
            target_score: 204
                          ^^^ warning: a target of 204 is over 45% of 340, the most that one cook could score; lower it, or allow more time
            fix: Set the target to 153
            target_score: 153
        "#]],
        );
        check(
            "target_score: 70",
            "target_score: 205",
            expect![[r#"
            target_score: 205
                          ^^^ error: a target of 205 is over 60% of 340, the most that one cook could score; lower it, or allow more time
            fix: Set the target to 153
            target_score: 153
        "#]],
        );
    }

    #[test]
    fn a_round_that_is_too_short_has_no_bound() {
        check(
            "time_limit: 120",
            "time_limit: 1.5",
            expect![[r#"
            time_limit: 1.5
                        ^^^ error: `time_limit` is 1.5 s, but a round lasts at least 30
            fix: Set it to 30
            time_limit: 30
        "#]],
        );
    }

    #[test]
    fn limits_and_travel() {
        check(
            "order: 1",
            "order: 1\nstation_limits: {pots: 0}",
            expect![[r#"
            station_limits: {pots: 0}
                                   ^ error: with 0 pots, nothing can be served
            fix: Set it to 1
            station_limits: {pots: 1}
        "#]],
        );
        check(
            "[[1, 0]]",
            "[[3, 0]]\ndifficulty: 3",
            expect![[r#"
            spawns: [[3, 0]]
                    ^^^^^^^^ error: the cooks start a mean of 2 steps from a window, but difficulty 3 needs 3
        "#]],
        );
    }
}
