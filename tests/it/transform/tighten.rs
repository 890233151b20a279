//! The preset `tighten`.

use super::Level;
use crate::support::levels::{ECHO, LAKE, shed_with_levels};
use crate::support::{Folder, assert_mentions, items, strings};

/// Writes the first result into a file, which must then be free of findings. Returns the report and the file's text.
fn tightened(file: &str, text: &str, level: &str) -> (serde_json::Value, String) {
    let folder = Folder::with(&[(file, text)]);
    let command = ["transform", file, "--level", level, "--preset", "tighten", "--json", "--write", "1"];
    let report = folder.run(&command).exits(0).json();
    folder.run(&["validate", "--deny-warnings", file]).exits(0);
    (report, folder.read(file))
}

#[test]
fn the_way_round_is_walled_off_and_cropped_and_the_pit_stays() {
    let (_, text) = tightened("echo.pz", ECHO, "4");
    assert!(text.ends_with("(solution: RRRRRRR)\n##########\n#P.*.~..E#\n##########\n"), "{text}");
}

#[test]
fn an_ice_level_keeps_its_length_and_gains_no_finding() {
    let (report, text) = tightened("lake.ice.yaml", LAKE, "1");
    assert!(items(&report["results"]).iter().all(|result| result["length"] == 11));
    assert!(text.matches('#').count() > LAKE.matches('#').count());
}

#[test]
fn an_idle_piece_goes_and_a_needed_one_stays_though_the_length_would_allow_it() {
    // Without the crate the walk is just as long, but every win pushes it now.
    let level = Level::echo("####### #P*E.B# #######");
    let report = level.run("transform --preset tighten --json").exits(0).json();
    assert_eq!(strings(&report["results"][0]["grid"]), ["######", "#P*E.#", "######"]);
}

#[test]
fn locks_are_not_cropped_away_and_follow_their_cells() {
    let level = "(levelsmith: lock 5,3)\n#######\n#.....#\n#.P*O.#\n#.....#\n#.....#\n#######";
    let (_, text) = tightened("a.pz", &shed_with_levels(level), "1");
    assert_mentions(&text, &["(levelsmith: lock 4,2)", "######\n#P*O##\n####.#\n######\n"]);
}
