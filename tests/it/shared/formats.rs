//! Import and export of other people's levels.

use super::ice::generated_cases;
use crate::formats::levels;
use crate::support::data::{read, read_table, shared};
use crate::support::{Folder, assert_none, ice_files, items, string};

#[test]
#[ignore = "needs the shared data"]
fn published_collections_import_with_their_plain_levels_and_solutions() {
    let collections = [
        ("microban.txt", 155, 0),
        ("sasquatch.txt", 50, 0),
        ("murase.xsb", 54, 0),
        ("mixed_collection.sok", 3, 1),
        ("small_collection.sok", 2, 1),
        ("parser_test_multiple_snapshots.sok", 1, 1),
    ];
    for (name, count, solved) in collections {
        let folder = Folder::with(&[(name, &read(&shared("sokoban").join(name)))]);
        folder.run(&["import", name, "a.pz"]).exits(0);
        // `export` states a solution only after it has won in the game.
        let imported = levels(&folder, "a.pz");
        assert_eq!(
            (imported.len(), imported.iter().filter(|level| level["solution"].is_string()).count()),
            (count, solved)
        );
        assert_eq!(
            folder.run(&["export", "a.pz", "--to", "xsb", "--no-solve", "--out", "a.xsb"]).exits(0).stderr,
            "wrote a.xsb\n"
        );
        folder.run(&["import", "a.xsb", "b.pz"]).exits(0);
        assert_eq!(folder.read("b.pz"), folder.read("a.pz"), "{name}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_levels_that_people_played_import_from_one_line_each() {
    let rows = read_table(&shared("sokoban/people.tsv"));
    let board =
        |row: &std::collections::HashMap<_, String>| row.values().find(|cell| cell.contains('|')).unwrap().clone();
    let folder = Folder::with(&[("in.txt", &Vec::from_iter(rows.iter().map(board)).join("\n\n"))]);
    // In some of them the first row has lost its indent.
    let warnings = folder.run(&["import", "in.txt", "a.pz"]).exits(0).stderr;
    assert_none(warnings.lines().filter(|line| !line.contains("its wall is open")).map(str::to_owned));
    assert_eq!(levels(&folder, "a.pz").len(), rows.len());
}

#[test]
#[ignore = "needs the shared data"]
fn generated_cases_are_as_short_in_puzzlescript() {
    let (mut cases, folder) = generated_cases();
    cases.retain(|case| case["status"] == "solved");
    let names = Vec::from_iter(cases.iter().map(|case| string(&case["name"])));
    folder.run(&[&["export", "--to", "puzzlescript", "--no-solve", "--out", "a.pz"], &names[..]].concat()).exits(0);
    let answers = folder.run(&["solve", "--json", "a.pz"]).exits(0).json_lines();
    assert_eq!(answers.len(), cases.len());
    let wrong = cases
        .iter()
        .zip(&answers)
        .filter(|(case, answer)| answer["length"] != case["length"] || answer["optimal"] != true);
    assert_none(wrong.map(|(case, answer)| format!("{}: {answer}", case["name"])));
}

#[test]
#[ignore = "needs the shared data"]
fn real_maps_import_from_their_bare_grids() {
    let folder = Folder::with(&[]);
    assert_none(ice_files(&shared("ice/real")).iter().enumerate().filter_map(|(number, file)| {
        let original = levels(&folder, file.to_str().unwrap()).remove(0);
        folder.write("in.txt", Vec::from_iter(items(&original["grid"]).iter().map(string)).join("\n"));
        let out = format!("{number}.ice.yaml");
        let output = folder.run(&["import", "in.txt", &out]);
        let is_same = output.code == Some(0) && levels(&folder, &out)[0]["board"] == original["board"];
        (!is_same).then(|| format!("{}: {}", file.display(), output.stderr))
    }));
}
