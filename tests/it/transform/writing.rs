//! `transform --write`.

use serde_json::Value;

use super::{ONE_WALL, ONTO_TARGET};
use crate::support::levels::{LAKE, LAKE_MOVES, SHED, lake_with, replaced};
use crate::support::{Folder, Saved, assert_mentions, string, strings};

/// Writes the second result of some rules, and returns it with the file's new text, which must have no error.
#[track_caller]
fn write(file: &str, text: &str, rules: &str, level: &str) -> (Value, String) {
    let folder = Folder::with(&[(file, text), ("rules", rules)]);
    let command = ["transform", file, "--rules", "rules", "--level", level, "--json", "--write", "2"];
    let result = folder.run(&command).exits(0).json()["results"][1].take();
    folder.run(&["validate", file]).exits(0);
    (result, folder.read(file))
}

#[test]
fn an_ice_level_gets_its_cells_par_and_solution_and_keeps_the_rest() {
    let plain = lake_with("par: 11\n", "# Keep this.\npar: 11 # And this.\n");
    for saved in Saved::ALL {
        let (result, written) =
            write("a.ice.yaml", &saved.text(&plain), "choose 1 [Wall] -> [] choose 1 [Dirt] -> [Wall]", "1");
        assert_ne!(result["moves"], LAKE_MOVES);
        let head = plain.split_once("grid:").unwrap().0.replace("11", &result["length"].to_string());
        let rows: String = strings(&result["grid"]).iter().map(|row| format!("  - \"{row}\"\n")).collect();
        assert_eq!(written, saved.text(&format!("{head}grid:\n{rows}solution: {}\n", string(&result["moves"]))));
    }
}

#[test]
fn par_and_solution_are_added_where_they_are_missing() {
    let bare = replaced(&lake_with("par: 11\n", ""), &format!("solution: {LAKE_MOVES}\n"), "");
    let (result, written) = write("a.ice.yaml", &bare, ONE_WALL, "1");
    assert_mentions(
        &written,
        &[&format!("par: {}\n", result["length"]), &format!("solution: {}\n", string(&result["moves"]))],
    );
}

#[test]
fn ice_at_the_edge_of_a_block_is_written_so_that_it_cannot_be_trimmed() {
    let block = "grid: |\n  S___#\n  ____#\n  ____#\n  ____#\n  G___#\n";
    let (_, written) = write("a.ice.yaml", block, "choose 1 [Wall] -> []", "1");
    assert_eq!(written.matches('#').count(), 4);
    assert!(!written.contains(" \n"), "{written}");
}

#[test]
fn a_new_pair_of_objects_gets_a_legend_entry() {
    let plain = replaced(
        SHED,
        "(par: 5)\n(solution: RDLDR)\n#####\n#P.##\n#.*.#\n#..O#\n#####",
        "######\n#P*.O#\n#.*.O#\n#....#\n######",
    );
    for saved in Saved::ALL {
        let (result, written) = write("a.pz", &saved.text(&plain), ONTO_TARGET, "2");
        let rows = strings(&result["grid"]).join("\n");
        let new = rows.chars().find(|&character| !"#.*O\n".contains(character)).expect("the player is somewhere");
        let entry = written.lines().find(|line| line.starts_with(new)).expect("the character is defined");
        assert_mentions(entry, &["=", "Player", " and ", "Target"]);
        assert_eq!(format!("{new} = {}", string(&result["legend"][new.to_string()])), entry);
        let head =
            plain.split_once("######\n#P*.O#\n#.*").unwrap().0.replace("or Crate\n", &format!("or Crate\n{entry}\n"));
        let notes = format!("(par: {})\n(solution: {})", result["length"], string(&result["moves"]));
        assert_eq!(written, saved.text(&format!("{head}{notes}\n{rows}\n")));
    }
}

#[test]
fn a_result_that_does_not_exist_is_not_written() {
    let folder = Folder::with(&[("a.ice.yaml", LAKE)]);
    let refused = folder.run(&["transform", "a.ice.yaml", "--preset", "polish", "--write", "5"]).exits(2);
    assert_mentions(&refused.stderr, &["no result 5"]);
    assert_eq!(folder.read("a.ice.yaml"), LAKE);
}

#[test]
fn a_result_is_added_below_its_level() {
    let folder = Folder::with(&[("a.pz", SHED), ("a.transform", "choose 1 [Wall] -> []")]);
    let result = folder.run(&["transform", "a.pz", "--json", "--add", "1"]).exits(0).json()["results"][0].take();
    let added = format!("(par: 2)\n(solution: RR)\n{}\n\n(par: 5)", strings(&result["grid"]).join("\n"));
    assert_eq!(folder.read("a.pz"), replaced(SHED, "(par: 5)", &added));
}

#[test]
fn an_ice_result_is_added_as_a_file_with_no_id_or_order() {
    let lake = format!("id: lake\norder: 1\n{LAKE}");
    let folder = Folder::with(&[("a.ice.yaml", &lake), ("a-2.ice.yaml", LAKE)]);
    let command = ["transform", "a.ice.yaml", "--preset", "polish", "--json", "--add", "1"];
    let result = folder.run(&command).exits(0).json()["results"][0].take();
    assert_eq!([folder.read("a.ice.yaml"), folder.read("a-2.ice.yaml")], [lake, LAKE.to_owned()]);
    let added = folder.read("a-3.ice.yaml");
    assert!(
        added.starts_with("name: Lake") && strings(&result["grid"]).iter().all(|row| added.contains(row)),
        "{added}"
    );
    folder.run(&["validate", "."]).exits(0);
}
