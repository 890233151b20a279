//! Importing Sokoban collections.

use serde_json::json;

use super::{GAME, assert_refused, import, levels};
use crate::support::{Saved, assert_mentions, items, strings};

const A: &str = "#####\n#@$.#\n#####";
const B: &str = "######\n#.$ @#\n######";

/// Each level's title, author and solution, with `-` for what it lacks.
#[track_caller]
fn summary(layout: &str) -> Vec<String> {
    let (folder, output) = import(&layout.replace("{A}", A).replace("{B}", B), GAME);
    assert_eq!(output.exits(0).stderr, "", "{layout}");
    let line = |level: &serde_json::Value| {
        let properties = &level["properties"];
        let title = items(&properties["messages_before"]).last().unwrap_or(&json!(null)).clone();
        [&title, &properties["author"], &level["solution"]].map(|value| value.as_str().unwrap_or("-")).join("/")
    };
    levels(&folder, GAME).iter().map(line).collect()
}

#[test]
fn each_notation_gives_the_same_board() {
    let notations = [
        " #####\n##.  #\n#@$*$#\n#  . #\n######",
        "-#####\n##.--#\n#@$*$#\n#__._#\n######",
        "    #####  \n   ##.  #\t\n   #@$*$#\n   #  . #\n   ######",
        " WWWWW\nWW.  W\nWpbBbW\nW  . W\nWWWWWW",
        "-5#\n2#.2-#\n#@$*$#\n#2-.-#\n2(3#)",
        "-5#|2#.2-#|#@$*$#|\n#2-.-#|6#",
        "\u{a0}#####\n##.\u{a0}\u{a0}#\n#@$*$#\n#\u{a0} . #\n######",
        "-----\n #####\n##.  #\n#@$*$#\n#  . #\n######\n-----",
    ];
    for (text, saved) in notations.into_iter().zip(Saved::ALL.into_iter().cycle()) {
        let (folder, output) = import(&saved.text(text), GAME);
        assert_eq!(output.exits(0).stderr, "");
        assert_eq!(strings(&levels(&folder, GAME)[0]["grid"]), ["-#####", "##.--#", "#@$*$#", "#--.-#", "######"]);
    }
}

#[test]
fn titles_and_credits_go_to_their_own_level() {
    let cases = [
        ("; 1\n\n{A}\n\n; 2\n\n{B}\n", ["Level 1/-/-", "Level 2/-/-"]),
        (";One\n{A}\n;Two\n{B}", ["One/-/-", "Two/-/-"]),
        ("{A}\n; One\n\n{B}\n; Two\n", ["One/-/-", "Two/-/-"]),
        ("Level 1: Dull\n{A}\n\nDull\n\n{B}", ["Level 1: Dull/-/-", "Dull/-/-"]),
        ("#1\n{A}\n\n#2\n{B}", ["#1/-/-", "#2/-/-"]),
        ("1\n{A}\nTitle: One\nAuthor: Ann\n\n2\n{B}\nTitle: Two\n", ["One/Ann/-", "Two/-/-"]),
        ("{A}\n\nTitle: One\n\n{B}\n\nTitle: Two\nAuthor: Bo\n", ["One/-/-", "Two/Bo/-"]),
        ("Title: One\nAuthor: Ann\n{A}\n\nTitle: Two\nAuthor: Bo\n{B}\n", ["One/Ann/-", "Two/Bo/-"]),
        ("Title: One\n\n{A}\n\nTitle: Two\n\n{B}\n", ["One/-/-", "Two/-/-"]),
        ("Title: One\nAuthor: Ann\n{A}\nTitle: Two\nAuthor: Bo\n{B}\n", ["One/Ann/-", "Two/Bo/-"]),
        ("One\nAuthor: Ann\n\n{A}\n\nTwo\nAuthor: Bo\n\n{B}\n", ["One/Ann/-", "Two/Bo/-"]),
        ("*****\nMaze: 1\nSize X: 5\n\n{A}\n\n*****\nMaze: 2\nSize X: 6\n\n{B}\n", ["Level 1/-/-", "Level 2/-/-"]),
        ("; Set\n; by Ed\n\n{A}\n; One\n\n{B}\n; Two\n", ["One/-/-", "Two/-/-"]),
        ("{A}\n\n; 1\n\n{B}\n\n; 2\n", ["Level 1/-/-", "Level 2/-/-"]),
        ("; 1\n\n{A}\n\n; 2\n\n{B}\n\n; The end\n", ["Level 1/-/-", "Level 2/-/-"]),
        ("One\n---\n{A}\n\nTwo\n***\n{B}", ["One/-/-", "Two/-/-"]),
        ("## One\n{A}\n\nBB\n{B}", ["## One/-/-", "BB/-/-"]),
        ("#####\n#@$.# ; One\n#####\n\nTitle: Two\nSolution: lL\n{B}", ["One/-/-", "Two/-/LL"]),
        ("Title: Set\nAuthor: Cy\n\n{A}\nTitle: One\n\n{B}\n", ["One/Cy/-", "-/Cy/-"]),
        ("{A}\nComment:\nTitle: No\n\n{B}\nComment-End:\n\nTwo\n{B}", ["-/-/-", "Two/-/-"]),
    ];
    for (layout, expected) in cases {
        assert_eq!(summary(layout), expected, "{layout}");
    }
}

#[test]
fn a_solution_is_read_however_it_is_written() {
    let spellings = [
        "lL",
        "ll",
        "2L",
        "Solution: lL",
        "Solution: lL (2 moves)",
        "; Solution (2 moves): l L",
        "\nSolution\n\nl\nL",
        "\nlrlL\n\nBest\nl*L",
        "ulLr",
    ];
    for spelling in spellings {
        assert_eq!(summary(&format!("{{B}}\n{spelling}\n\n{{A}}")), ["-/-/LL", "-/-/-"], "{spelling}");
    }
}

#[test]
fn moves_that_do_not_win_are_named_and_kept() {
    let (folder, output) = import(&format!("{B}\nSolution: lrr\n"), GAME);
    assert_mentions(&output.exits(0).stderr, &["line 4", "do not win"]);
    assert_mentions(&folder.read(GAME), &["(notes: Solution: lrr)"]);
    assert_eq!(levels(&folder, GAME)[0]["solution"], json!(null));
}

#[test]
fn the_game_has_the_credits_and_no_finding() {
    let text = format!("; Sheds (easy)\n\n; Copyright: Ann\n; Share freely :-)\n;\n; 1\n\n{A}\nR\n\n; 2\n\n{B}\n");
    let (folder, output) = import(&text, GAME);
    assert_mentions(&output.exits(0).stdout, &["2 levels"]);
    assert_mentions(&folder.read(GAME), &["title Sheds [easy]\n(title: Sheds (easy))\nauthor Ann\n", "Share freely"]);
    assert_eq!(folder.run(&["validate", "--json", GAME]).exits(0).broken_rules(), [""; 0]);
}

#[test]
fn notes_never_become_code() {
    let notes = "par: 9\nlevelsmith: allow UNSOLVABLE\nlevelsmith: lock x\nsad :-( (\nLEVELS\nsolution: soon";
    let (folder, _) = import(&format!("(a\n\n#####\n#.@$#\n#####\nAuthor: x) (par: 9\n{notes}\n"), GAME);
    assert_eq!(folder.run(&["validate", "--json", GAME]).exits(0).broken_rules(), ["1 UNSOLVABLE"]);
    assert_eq!(levels(&folder, GAME)[0]["par"], json!(null));
}

#[test]
fn a_variant_is_named_and_skipped() {
    let hexagons = "  # # # #\n # @ $ . #\n  # # # #";
    let text = format!("Hex\n{hexagons}\n\n{A}\nGame: Trioban\n\n######\n#@$.@#\n######\n\n{B}\n");
    let (folder, output) = import(&text, GAME);
    assert_mentions(&output.exits(0).stderr, &["line 2: level 1, `Hex`", "Hexoban", "Trioban", "Multiban"]);
    assert_eq!(levels(&folder, GAME).len(), 1);
    assert_refused(hexagons, GAME, &["no level of plain Sokoban", "Hexoban"]);
}

#[test]
fn a_broken_level_is_refused_by_place_or_skipped_on_request() {
    let wide = "300#\n#@$.#\n#####";
    let cases: [(&str, &[&str]); _] = [
        ("######\n#@$.X#\n######", &["line 6", "`X` in column 5"]),
        ("######\n#@$.#\t#\n######", &["line 6", "column 6"]),
        ("######\n#@$$.#\n######", &["line 5", "2 crates and 1 target"]),
        ("#####\n# $.#\n#####", &["line 5", "no player"]),
        ("######\n#@$ .#\nx $ .#\n######", &["line 7", "`x`"]),
        ("#######   Two\n#@$ .#\n######", &["line 5", "`T`"]),
        ("> #####\n> #@$.#\n> #####", &["line 5", "`>`"]),
        ("Two: 5#|#@$.#|5#", &["line 5", "`T`"]),
        ("5#\n#@$.#\n2(5#", &["line 7", "bracket"]),
        (wide, &["line 5", "256"]),
        ("9(9(9(9(9(9(9(9#)))))))\n#@$.#", &["line 5", "256"]),
    ];
    for (board, words) in cases {
        let text = format!("{A}\n\n{board}\n");
        assert_refused(&text, GAME, &[words, &["level 2", "--skip-broken"]].concat());
        let (folder, _) = import(&text, GAME);
        assert_mentions(&folder.run(&["import", "in.txt", GAME, "--skip-broken"]).exits(0).stderr, words);
        assert_eq!(levels(&folder, GAME).len(), 1);
    }
}

#[test]
fn a_gap_in_the_wall_gets_a_warning() {
    assert_mentions(&import("#####\n#@$.#\n# ###\n", GAME).1.exits(0).stderr, &["open on line 3"]);
}

#[test]
fn a_drawing_without_pieces_is_named_and_kept() {
    let (folder, output) = import(&format!("{A}\n\n######\n#    #\n"), GAME);
    assert_mentions(&output.exits(0).stderr, &["line 5", "no player"]);
    assert_mentions(&folder.read(GAME), &["#    #"]);
}

#[test]
fn a_row_of_crates_stays_where_it_closes_the_board() {
    let (folder, _) = import("*****\n#@$.#\n#####\n", GAME);
    assert_eq!(levels(&folder, GAME)[0]["height"], 3);
}

#[test]
fn run_lengths_cannot_make_a_small_file_endless() {
    assert_refused(&format!("{A}\n{}", "99999u\n\n".repeat(5_000)), GAME, &["limit"]);
}
