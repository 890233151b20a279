//! Rankings, constraints, and the promises that the search makes about its list.

use std::cmp::Reverse;

use serde_json::json;

use super::{FOUR_WALLS, Level, ONE_WALL, lake};
use crate::support::levels::UNSOLVABLE;
use crate::support::{items, number};

/// What [`ONE_WALL`] can make of a level and still be won, each with the figure that `measure` gives it.
fn with_each_wall<T>(level: &Level, measure: impl Fn(&Level) -> T) -> Vec<T> {
    let variants = level.cells_of(' ').into_iter().map(|cell| level.with_cell(cell, "#"));
    variants.filter(|variant| variant.shortest().is_some()).map(|variant| measure(&variant)).collect()
}

#[test]
fn a_small_space_is_exhausted_and_its_true_best_are_listed() {
    let level = lake();
    let mut figures = with_each_wall(&level, |variant| variant.run("show --json").json());
    for rank in ["effort", "length"] {
        let found = level.transform_by(ONE_WALL, &format!("--rank {rank}"));
        assert_eq!(found.report["exhausted"], true);
        assert_eq!(found.report["distinct"], level.cells_of(' ').len());
        assert_eq!(found.report["solved"], figures.len());
        figures.sort_by_key(|figures| Reverse(number(&figures[rank])));
        let listed: Vec<_> = (0..4).map(|place| &found.report["results"][place][rank]).collect();
        assert_eq!(listed, figures[..4].iter().map(|figures| &figures[rank]).collect::<Vec<_>>(), "by {rank}");
    }
}

#[test]
fn a_large_space_ends_at_the_number_of_candidates() {
    let found = lake().transform_by(FOUR_WALLS, "--candidates 70 --top 2");
    assert_eq!([&found.report["generated"], &found.report["exhausted"]], [&json!(70), &json!(false)]);
    assert_eq!(found.results.len(), 2);
}

#[test]
fn time_ends_a_search_that_has_no_other_limit() {
    assert_eq!(lake().transform("--preset inspire --time 0.2").report["exhausted"], false);
}

#[test]
fn quality_ranks_by_the_fewest_warnings() {
    let warnings = |variant: &Level| {
        let report = variant.run("validate --json").json();
        // A suggestion brings its own par.
        report["warnings"].as_array().unwrap().iter().filter(|warning| warning["rule"] != "PAR_MISSING").count()
    };
    let mut all = with_each_wall(&lake(), warnings);
    all.sort_unstable();
    assert!(all[0] < all[all.len() - 1]);
    let results = lake().transform_by(ONE_WALL, "--rank quality --top 100").some();
    assert_eq!(results.iter().map(|result| warnings(result)).collect::<Vec<_>>(), all);
}

#[test]
fn changes_ranks_by_the_fewest_cells_and_then_by_effort() {
    let rules = "choose 3 option 0.5 [Ice] -> [Wall]";
    let results = lake().transform_by(rules, "--rank changes --candidates 30 --top 12").some();
    assert!(results.is_sorted_by_key(|result| (result.changes.len(), Reverse(result.effort))), "{results:?}");
    assert!(results[0].changes.len() < results[results.len() - 1].changes.len());
}

#[test]
fn lengths_are_kept_within_their_bounds() {
    let results = lake().transform_by(FOUR_WALLS, "--candidates 300 --min-length 5 --max-length 7").four();
    assert!(results.iter().all(|result| (5..=7).contains(&result.length)), "{results:?}");
    assert!(lake().transform_by(ONE_WALL, "--min-length 90").results.is_empty());
}

#[test]
fn unique_keeps_only_levels_with_one_shortest_solution() {
    let counts = |options| lake().transform_by(ONE_WALL, options).four().into_iter().map(|it| it.figure("solutions"));
    assert!(counts("").any(|count| count > 1));
    assert!(counts("--unique").all(|count| count == 1));
}

#[test]
fn unique_works_in_puzzlescript() {
    // From a corner of the room there are two ways to get behind the crate, and from anywhere else there is one.
    let level = Level::sokoban("###### #..### #.P*O# ######");
    let starts = |options| {
        let results = level.transform(&format!("--preset polish {options}")).some();
        results.iter().map(|result| result.cells_of('P')).collect::<Vec<_>>().concat()
    };
    assert!(starts("").contains(&(1, 1)));
    assert!(!starts("--unique").contains(&(1, 1)));
}

#[test]
fn nothing_changes_outside_the_region() {
    for result in lake().transform_by(FOUR_WALLS, "--candidates 200 --region 2,1,4,3").four() {
        assert!(result.changes.iter().all(|(x, y)| (2..=4).contains(x) && (1..=3).contains(y)), "{result:?}");
    }
}

#[test]
fn symmetry_mirrors_the_walls() {
    let kinds = [("", true, false), ("=top-bottom", false, true), ("=half-turn", true, true)];
    for (kind, flips_x, flips_y) in kinds {
        let image = |(x, y): (usize, usize)| (if flips_x { 9 - x } else { x }, if flips_y { 7 - y } else { y });
        for result in lake().transform(&format!("--preset inspire --candidates 60 --symmetry{kind}")).four() {
            let walls = result.cells_of('#');
            assert!(walls.iter().all(|&wall| walls.contains(&image(wall))), "{kind}: {:#?}", result.rows);
        }
    }
}

#[test]
fn no_two_results_are_mirror_images() {
    let level = Level::sokoban("####### #..O..# #..*..# #..P..# #######");
    let found = level.transform("--preset polish --top 20");
    // Besides the start, one free cell lies on the axis. The other twelve make six pairs.
    assert_eq!((number(&found.report["solved"]), found.results.len()), (13, 7));
}

#[test]
fn evolving_gets_further_than_one_run_of_the_rules() {
    let rules = "choose 1 [Ice] -> [Wall] or [Wall] -> []";
    let [once, evolved] =
        ["", "--evolve"].map(|flag| lake().transform_by(rules, &format!("--candidates 1100 {flag}")).four());
    assert!(once.iter().all(|result| result.changes.len() == 1));
    assert!(evolved[0].changes.len() > 1 && evolved[0].effort > once[0].effort, "{evolved:?}");
}

#[test]
fn the_seed_decides_the_list_and_threads_do_not() {
    let cases =
        [(lake(), "--preset harder --candidates 1100"), (Level::crates(1), "--preset shuffle --candidates 100")];
    for (level, options) in cases {
        let run = |more: &str| {
            let mut report = level.run(&format!("transform --json {options} {more}")).exits(0).json();
            report["millis"].take();
            report
        };
        let alone = run("--seed 7 --threads 1");
        assert_eq!(run("--seed 7 --threads 2"), alone);
        assert_ne!(run("--seed 8")["results"], alone["results"]);
    }
}

#[test]
fn a_longer_list_begins_with_the_shorter_one() {
    let cases = [
        (lake(), "--preset harder --candidates 1500"),
        (lake(), "--preset inspire --evolve --rank length --candidates 300"),
        (lake(), "--preset simplify --candidates 200"),
        (Level::ice(UNSOLVABLE), "--preset mend --candidates 600"),
        (Level::crates(1), "--preset harder --candidates 300"),
    ];
    for (level, options) in cases {
        let list = |top: usize| {
            let mut report =
                level.run(&format!("transform --json {options} --top {top} --threads {}", 1 + top % 2)).json();
            items(&report["results"].take()).to_vec()
        };
        let lists = [1, 4, 9, 30].map(list);
        assert!(!lists[0].is_empty() && lists.windows(2).all(|pair| pair[1].starts_with(&pair[0])), "{options}");
    }
}
