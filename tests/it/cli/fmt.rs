//! `levelsmith fmt`.

use super::folder_with;
use crate::support::levels::{BOOK, CAFE, LAKE, lake_with};
use crate::support::{Folder, Saved, assert_mentions, assert_none, repository};

#[test]
fn a_level_is_tidied_once_and_for_all() {
    let cases = [
        ("grid: [S G, '# #']\nName:   A", "name: A\ngrid:\n  - \"S G\"\n  - \"# #\"\n"),
        ("grid: | # map\n      S G\n      #_#\npar: 1", "par: 1\ngrid: | # map\n  S G\n  #_#\n"),
        (
            "# Won.\nsolution: [right, ↓] # two\ngrid:\n- SG # row",
            "grid:\n  - \"SG\" # row\n# Won.\nsolution: RD # two\n",
        ),
        ("# Title.\n\ntiles:\n     o: wall\ngrid: [SGo]", "# Title.\n\ngrid:\n  - \"SGo\"\ntiles:\n  o: wall\n"),
        ("grid: [SG]\nnotes: |\n     a\n\n      b\n", "notes: |\n  a\n\n   b\ngrid:\n  - \"SG\"\n"),
    ];
    let all =
        Saved::ALL.into_iter().flat_map(|saved| cases.map(|(before, after)| (saved.text(before), saved.text(after))));
    assert_none(all.filter_map(|(before, after)| {
        let folder = folder_with(&before);
        folder.run(&["fmt", "."]).exits(0);
        folder.run(&["fmt", "--check", "."]).exits(0);
        let found = folder.read("lake.ice.yaml");
        (found != after).then(|| format!("{before:?} became {found:?}"))
    }));
}

#[test]
fn check_names_the_untidy_files_and_changes_none() {
    let untidy = lake_with("par: ", "par:   ");
    let folder = Folder::with(&[("levels/neat.ice.yaml", LAKE), ("levels/messy.ice.yaml", &untidy)]);
    assert_eq!(folder.run(&["fmt", "--check"]).exits(1).stdout, "not tidy: levels/messy.ice.yaml\n");
    assert_eq!(folder.read("levels/messy.ice.yaml"), untidy);
}

#[test]
fn a_file_that_cannot_be_tidied_is_named_and_stops_no_other() {
    for (text, reason) in [("par:  many\ngrid: [SG]", "par"), ("grid:  [&row S_G, *row]", "aliases")] {
        let folder = Folder::with(&[("a.ice.yaml", text), ("b.ice.yaml", &lake_with("par: ", "par:   "))]);
        assert_mentions(&folder.run(&["fmt", "."]).exits(2).stderr, &["a.ice.yaml", reason]);
        assert_eq!([folder.read("a.ice.yaml"), folder.read("b.ice.yaml")], [text, LAKE]);
    }
}

#[test]
fn kitchens_are_left_alone() {
    let folder = Folder::with(&[("recipes.yaml", BOOK), ("cafe.yaml", CAFE)]);
    assert_mentions(&folder.run(&["fmt", "."]).exits(2).stderr, &["no ice level"]);
    assert_mentions(&folder.run(&["fmt", "--check", "."]).exits(0).stderr, &["no ice level"]);
    folder.write("lake.ice.yaml", LAKE);
    folder.run(&["fmt", "."]).exits(0);
    assert_eq!([folder.read("recipes.yaml"), folder.read("cafe.yaml")], [BOOK, CAFE]);
}

#[test]
fn the_examples_are_tidy() {
    Folder::with(&[]).run(&["fmt", "--check", repository("examples/ice").to_str().unwrap()]).exits(0);
}
