//! Importing a grid of characters.

use serde_json::json;

use super::{LEVEL, assert_refused, import, levels};
use crate::support::{Saved, assert_mentions};

#[test]
fn a_grid_in_our_own_characters_needs_no_guess() {
    for saved in Saved::ALL {
        let (folder, output) = import(&saved.text("```\n#####\n#S .#\n# XG#\n#####\n```\n"), LEVEL);
        assert_eq!(output.exits(0).stderr, "");
        assert_eq!(levels(&folder, LEVEL)[0]["grid"], json!(["#####", "#S .#", "# XG#", "#####"]));
    }
}

#[test]
fn guesses_and_the_text_around_a_grid_are_named() {
    let (folder, output) = import("Can anyone solve this?\n\nS..0\n....\n0.F.\n\nThanks: me\n", LEVEL);
    assert_mentions(&output.exits(0).stderr, &["`.` as ice", "`0` as wall", "`F` as goal", "2 lines, from line 1"]);
    assert_mentions(&folder.read(LEVEL), &["# Can anyone solve this?\n# Thanks: me\n"]);
    assert_eq!(folder.run(&["solve", "--json", LEVEL]).exits(0).json()["moves"], "RD");
}

#[test]
fn a_grid_with_sokobans_characters_is_ice_unless_it_is_a_sound_sokoban() {
    let (folder, _) = import("#####\n#@..#\n#..$#\n#####\n", LEVEL);
    assert_eq!(folder.run(&["solve", "--json", LEVEL]).exits(0).json()["moves"], "DR");
}

#[test]
fn a_damaged_grid_is_refused_by_place() {
    assert_refused("S...\n...\n...G\n", LEVEL, &["line 2", "4 cells"]);
    assert_refused("######\n#S  #\n#   G#\n######\n", LEVEL, &["line 2", "6 cells"]);
    assert_refused("S...\n.S..\n...G\n", LEVEL, &["start at line 1, cell 1", "line 2, cell 2"]);
    assert_refused("S...\n....\n", LEVEL, &["no goal"]);
    assert_refused("S\t..\n...G\n", LEVEL, &["line 1", "tab"]);
}

#[test]
fn what_touches_or_quotes_a_grid_is_no_part_of_it() {
    let texts = [
        "Try this one\nS..0\n....\n0.F.\nThanks!",
        "4 3\nS..0\n....\n0.F.\nS = start\nF = finish",
        "~~~\nS..0\n....\n0.F.\n~~~",
        "> S..0\n> ....\n> 0.F.",
        "\tS..0\n\t....\n\t0.F.\n    \n",
    ];
    for text in texts {
        assert_eq!(levels(&import(text, LEVEL).0, LEVEL)[0]["grid"], json!(["S..0", "....", "0.F."]), "{text}");
    }
}

#[test]
fn ice_at_the_edge_is_kept_or_named() {
    let rows = ["    ", "S # ", "    ", " G #"];
    assert_eq!(levels(&import(&rows.join("\n"), LEVEL).0, LEVEL)[0]["grid"], json!(rows));
    assert_mentions(&import(" S #\n   G\n", LEVEL).1.exits(0).stderr, &["1 column", "indent"]);
}

#[test]
fn ones_are_walls_and_zeros_ice() {
    let (folder, _) = import("11111\n1S001\n110G1\n11111\n", LEVEL);
    assert_eq!(folder.run(&["solve", "--json", LEVEL]).exits(0).json()["moves"], "RD");
}
