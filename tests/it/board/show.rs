//! `show` draws the board, and writes it as SVG.

use super::{ICE, KITCHEN, RECIPES, SOKOBAN};
use crate::support::levels::LAKE;
use crate::support::{Folder, assert_mentions};

/// The name of each element with the text that follows its opening tag. It panics on XML that is not well formed.
fn elements(xml: &str) -> Vec<(&str, String)> {
    let (mut open, mut elements) = (Vec::new(), Vec::new());
    for piece in xml.strip_prefix('<').expect("it starts with a tag").split('<') {
        let (tag, text) = piece.split_once('>').expect("each tag ends");
        let text = unescaped(text);
        if let Some(name) = tag.strip_prefix('/') {
            assert_eq!(open.pop(), Some(name));
            continue;
        }
        assert_eq!(open.is_empty(), elements.is_empty(), "there is one root");
        let inner = tag.trim_end_matches('/');
        let (name, mut rest) = inner.split_once(' ').unwrap_or((inner, ""));
        let mut keys = std::collections::HashSet::new();
        while let Some((key, after)) = rest.trim_start().split_once("=\"") {
            assert!(
                key.chars().all(|letter| letter.is_alphanumeric() || letter == '-') && keys.insert(key),
                "in {tag}"
            );
            rest = after.split_once('"').expect("each value ends").1;
        }
        assert_eq!(rest.trim(), "", "in {tag}");
        open.extend((inner == tag).then_some(name));
        elements.push((name, text));
    }
    assert_eq!(open, [""; 0]);
    elements
}

fn unescaped(text: &str) -> String {
    const ENTITIES: [(&str, &str); 4] = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    let entities: usize = ENTITIES.iter().map(|(entity, _)| text.matches(entity).count()).sum();
    assert_eq!(text.matches('&').count(), entities, "in {text}");
    assert!(!text.contains(|character: char| character.is_control() && character != '\n'), "in {text:?}");
    ENTITIES.iter().fold(text.to_owned(), |text, (entity, character)| text.replace(entity, character))
}

fn svg(file: (&str, &str)) -> String {
    let folder = Folder::with(&[file, RECIPES]);
    folder.run(&["show", file.0, "--svg", "out.svg"]).exits(0);
    folder.read("out.svg")
}

#[test]
fn the_board_comes_before_the_figures() {
    let folder = Folder::with(&[ICE, KITCHEN, SOKOBAN, RECIPES]);
    let rows = |args: &[&str]| folder.run(&[&["show"], args].concat()).exits(0).rows();
    assert_eq!(rows(&[SOKOBAN.0, "--level", "2"])[2], "# . * . #");
    assert_eq!(rows(&[KITCHEN.0])[3], "# . . = = . . . V #");
    // The solution begins downward from (1, 1).
    let lake = rows(&[ICE.0]);
    assert!(lake[2].starts_with("# ↓") && lake[2].contains('G'), "{lake:#?}");
    assert!(lake.iter().any(|row| row.starts_with("effort ")), "{lake:#?}");
}

#[test]
fn the_picture_is_well_formed_and_a_name_in_it_stays_text() {
    let name = "<script>alert(1 && 2)</script>]]>&lt;";
    for (file, old, cells) in [(ICE, "Lake", 80), (KITCHEN, "Corner Cafe", 50), (SOKOBAN, "Shed", 18)] {
        // In PuzzleScript, round brackets would open a comment.
        let name = if file == SOKOBAN { name.replace(['(', ')'], " ") } else { name.to_owned() };
        let svg = svg((file.0, &file.1.replace(old, &name)));
        let elements = elements(&svg);
        assert_eq!((elements[0].0, &elements[1]), ("svg", &("title", name)));
        assert!(elements.iter().all(|&(name, _)| name != "script"));
        assert!(elements.iter().filter(|&&(name, _)| name == "use").count() >= cells);
    }
}

#[test]
fn a_control_character_in_a_name_reaches_neither_picture_nor_terminal() {
    let file = (ICE.0, &*LAKE.replace("Lake", "\"a\\e[2Jb\\0\""));
    assert!(elements(&svg(file))[1].1.starts_with('a'));
    assert!(!Folder::with(&[file]).run(&["show", file.0]).exits(0).stdout.contains(['\x1b', '\0']));
}

#[test]
fn the_picture_numbers_the_moves() {
    let svg = svg(ICE);
    let labels = elements(&svg).into_iter().filter(|&(name, _)| name == "text").map(|(_, text)| text);
    assert_eq!(labels.collect::<Vec<_>>(), (1..=11).map(|number| number.to_string()).collect::<Vec<_>>());
}

#[test]
fn a_picture_replaces_a_picture_but_never_a_level() {
    let folder = Folder::with(&[ICE, ("out.svg", "old")]);
    folder.run(&["show", ICE.0, "--svg", "out.svg"]).exits(0);
    assert!(folder.read("out.svg").starts_with("<svg"));
    assert_mentions(&folder.run(&["show", ICE.0, "--svg", ICE.0]).exits(2).stderr, &[ICE.0]);
    assert_eq!(folder.read(ICE.0), LAKE);
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_unless_it_says_no() {
    use crate::support::terminal::Terminal;

    let folder = Folder::with(&[ICE, KITCHEN, SOKOBAN, RECIPES]);
    for (name, _) in [ICE, KITCHEN, SOKOBAN] {
        let output = |variables| Terminal::run(&folder, &format!("show {name}"), variables).finish().output;
        assert!(output(&[]).contains("\x1b[38;"), "{name}");
        assert!(!output(&[("NO_COLOR", "1")]).contains("\x1b[38;"), "{name}");
    }
}
