//! The preset `mend`.

use super::{Level, lake};
use crate::support::levels::{BARRIER, ECHO};
use crate::support::{Folder, assert_mentions, items, strings};

/// The lake without the wall that makes its route long and winding.
fn dull_lake() -> Level {
    lake().with_cell((1, 5), " ")
}

#[test]
fn a_design_warning_is_cleared_and_no_other_comes() {
    let level = dull_lake().with_cell((3, 3), "P");
    let before = level.findings();
    assert!(before.len() > 1, "{before:?}");
    for rule in &before {
        for result in level.transform(&format!("--finding {rule} --candidates 3000")).some() {
            let after = result.findings();
            assert!(!after.contains(rule) && after.iter().all(|other| before.contains(other)), "{rule}: {result:?}");
        }
    }
}

#[test]
fn no_larger_change_is_listed_where_one_cell_is_enough() {
    let found = dull_lake().transform("--finding DIFFICULTY_MISMATCH");
    assert_eq!(found.report["exhausted"], true);
    assert!(found.some().iter().all(|result| result.changes.len() == 1));
}

#[test]
fn one_of_several_findings_is_picked_by_its_cell() {
    let level = lake().with_cell((8, 1), "P").with_cell((7, 6), "P");
    assert_eq!(level.findings(), ["MECHANIC_UNUSED"; 2]);
    for (x, y) in [(8, 1), (7, 6)] {
        let results = level.transform(&format!("--finding mechanic_unused --at {x},{y} --top 1")).some();
        assert_eq!(results[0].changes, [(x, y)]);
    }
}

#[test]
fn a_shortcut_is_closed_with_one_wall() {
    let folder = Folder::with(&[("echo.pz", ECHO)]);
    let command = ["transform", "echo.pz", "--level", "4", "--preset", "mend", "--needs", "Pit", "--write", "1"];
    assert_mentions(&folder.run(&command).exits(0).stdout, &["1. Add a wall at", "1 change", "INTENT_BROKEN"]);
    folder.write("echo.pz", folder.read("echo.pz").replace("(par: 7)", "(needs: Pit)\n(par: 7)"));
    folder.run(&["validate", "echo.pz"]).exits(0);
}

#[test]
fn a_thick_wall_is_opened_with_no_change_to_spare() {
    let level = Level::echo("########## #P.####.E# #..####..# ##########");
    for preset in ["mend", "repair"] {
        // With the player and the exit locked, four cells of the wall must go.
        let results = level
            .with_line("(levelsmith: lock 1,1-2,2 7,1-8,2)")
            .transform(&format!("--preset {preset} --candidates 2000"))
            .some();
        assert_eq!(results[0].changes.len(), 4, "{results:?}");
    }
}

#[test]
fn the_fixes_of_an_unsolvable_level_that_bring_no_warning_come_first() {
    let found = Level::ice(BARRIER).transform("--preset mend --candidates 8000");
    let warnings = |level: &Level| items(&level.run("validate --json").json()["warnings"]).len() - 1;
    assert_eq!(warnings(&found.results[0]), 0, "{}", found.report);
    let smallest = found.results.iter().position(|result| result.changes.len() == 1).expect("one tile is enough");
    assert!(strings(&found.report["results"][smallest]["brings"]).contains(&"MECHANIC_UNUSED"));
}
