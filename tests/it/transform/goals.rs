//! What every result keeps: intent, difficulty and locked cells.

use super::{FOUR_WALLS, Level, lake};
use crate::support::levels::LAKE;
use crate::support::{assert_mentions, strings};

const ROOM: &str = "####### #P....# #.*.~.# #....E# #######";

fn breaks_intent(level: &Level) -> bool {
    level.findings().iter().any(|rule| rule.starts_with("INTENT"))
}

#[test]
fn every_result_keeps_the_stated_intent() {
    let (free, bound) = (lake(), lake().with_line("needs: [dirt]"));
    let options = "--candidates 150 --top 8";
    let stated = |result: &Level| bound.with_rows(&result.rows);
    assert!(free.transform_by(FOUR_WALLS, options).some().iter().any(|result| breaks_intent(&stated(result))));
    assert!(!bound.transform_by(FOUR_WALLS, options).some().iter().any(|result| breaks_intent(result)));
}

#[test]
fn a_level_is_invented_that_needs_what_is_asked_even_if_the_room_lacks_it() {
    let room = Level::echo("###### #P...# #....# #...E# ######");
    for result in room.transform("--preset inspire --needs pit,Crate --candidates 1500 --top 2").some() {
        assert!(!breaks_intent(&result.with_line("(needs: Pit, Crate)")), "{result:?}");
    }
    for result in lake().transform("--preset inspire --needs warp --avoids dirt --candidates 300").some() {
        assert!(!breaks_intent(&result.with_line("needs: [warp]\navoids: [dirt]")), "{result:?}");
    }
}

#[test]
fn an_intent_that_no_variant_meets_is_named() {
    let output = Level::echo(ROOM).run("transform --preset polish --needs Pit").exits(1);
    assert_mentions(&output.stdout, &["every variant can be won without `Pit`"]);
}

#[test]
fn the_declared_difficulty_is_kept_unless_a_length_is_asked_for() {
    let lengths = |options| Vec::from_iter(lake().transform(options).some().iter().map(|result| result.length));
    assert!(lengths("--preset polish --top 99").iter().all(|length| (10..=17).contains(length)));
    assert!(lengths("--preset harder --candidates 1500").iter().all(|length| (11..=17).contains(length)));
    assert!(lengths("--preset polish --top 99 --min-length 0").iter().any(|&length| length < 10));
}

#[test]
fn results_that_bring_a_finding_come_last_and_say_so() {
    let found = lake().transform("--preset polish --min-length 0 --top 99");
    let findings = Vec::from_iter(found.results.iter().map(|result| result.findings()));
    assert!(findings[0].is_empty() && findings.is_sorted_by_key(|rules| !rules.is_empty()), "{findings:?}");
    assert!(findings.iter().any(|rules| !rules.is_empty()));
    for (place, mut rules) in findings.into_iter().enumerate() {
        rules.sort();
        rules.dedup();
        assert_eq!(strings(&found.report["results"][place]["brings"]), rules);
    }
}

#[test]
fn locked_cells_stay_under_presets_and_rules() {
    let level = lake().with_line("# levelsmith: lock 1,1 4,1-8,6");
    let shuffled = level.transform("--preset shuffle --candidates 80").some();
    for result in shuffled.iter().chain(&level.transform_by(FOUR_WALLS, "--candidates 80").some()) {
        assert!(
            result.changes.iter().all(|&(x, y)| (x, y) != (1, 1) && !((4..=8).contains(&x) && (1..=6).contains(&y)))
        );
    }
    assert_mentions(&level.run("transform --preset polish").exits(2).stderr, &["no player that may be moved"]);
}

#[test]
fn a_lock_that_cannot_be_read_is_reported_and_stops_suggestions() {
    for (cells, cause) in [("1;2", "`1;2` is no cell"), ("1,1-99999999999,3", "10×8"), ("-1,2", "no cell")] {
        let level = Level::ice(&format!("# levelsmith: lock {cells}\n{LAKE}"));
        assert_mentions(&level.run("validate").exits(0).stdout, &["LOCK_INVALID", cause]);
        assert_mentions(&level.run("transform --preset polish").exits(2).stderr, &[cause]);
    }
}
