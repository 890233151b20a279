//! Columns and lines, in awkward text and from careless clients.

use serde_json::{Value, json};

use super::{URI, editing};
use crate::support::levels::{LAKE, lake_with};
use crate::support::{Client, Encoding, Setup, assert_mentions, find, position, range};

/// The largest number that LSP allows in a position.
const FAR: usize = i32::MAX as usize;

#[test]
fn columns_after_cjk_and_emoji_are_counted_in_the_agreed_encoding() {
    let text = lake_with("#S   ", "#S氷🧊?").replace("grid:", "tiles: {氷: ice, 🧊: ice}\ngrid:");
    for (encoding, column) in [(Encoding::Utf8, 14), (Encoding::Utf16, 10)] {
        let findings = Setup::default().encoding(encoding).start().check(URI, &text);
        assert_eq!(find(&findings, "UNKNOWN_TILE").range, range(6, column..column + 1), "{encoding:?}");
    }
}

#[test]
fn only_cr_and_lf_end_a_line() {
    for character in ['\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'] {
        let mut client = editing(&format!("# one{character}# line\n{LAKE}"));
        client.replace(URI, "par: 11", "par: -1");
        assert_eq!(find(&client.findings(URI), "SCHEMA").range, range(3, 5..7), "{character:?}");
    }
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let mut client = editing(&LAKE.replace('\n', "\r"));
    client.replace(URI, "par: 11", "par: 12");
    assert_eq!(find(&client.findings(URI), "PAR_MISMATCH").range, range(2, 5..7));
}

#[test]
fn requests_at_impossible_positions_are_answered() {
    for encoding in Encoding::ALL {
        let mut client = Setup::default().encoding(encoding).start();
        client.open(URI, &lake_with("Lake", "🧊"));
        for at in [position(0, 7), position(2, 500), position(500, 0), position(FAR, FAR)] {
            client.hover_at(URI, at.clone());
            client.actions(URI, &json!({"start": at, "end": at}), json!({"diagnostics": []}));
            client.actions(URI, &json!({"start": at, "end": position(0, 0)}), json!({"diagnostics": []}));
        }
        assert_mentions(&client.hover(URI, "$0~"), &["lava"]);
    }
}

#[test]
fn an_edit_past_the_end_of_a_line_lands_before_its_line_end() {
    for text in [LAKE.to_owned(), LAKE.replace('\n', "\r\n")] {
        let mut client = editing(&text);
        send_edit(&mut client, range(2, 500..FAR), "0");
        let findings = client.findings(URI);
        assert_mentions(&find(&findings, "PAR_MISMATCH").message, &["par is 110"]);
    }
}

#[test]
fn an_edit_past_the_end_of_the_file_is_appended() {
    let mut client = editing(LAKE);
    send_edit(&mut client, range(500, 3..9), "colour: blue\n");
    assert_eq!(find(&client.findings(URI), "SCHEMA").range, range(13, 0..6));
}

#[test]
fn an_edit_inside_a_character_does_not_split_it() {
    for encoding in Encoding::ALL {
        let mut client = Setup::default().encoding(encoding).start();
        client.open(URI, &lake_with("name", "🧊"));
        send_edit(&mut client, range(0, 1..1), "x");
        let findings = client.findings(URI);
        let message = &find(&findings, "SCHEMA").message;
        assert!(message.contains("x🧊") || message.contains("🧊x"), "{encoding:?}: {message}");
    }
}

#[test]
fn a_change_without_a_range_replaces_the_document() {
    let mut client = editing("grid: []\n");
    client.change(URI, |_| vec![json!({"text": LAKE})]);
    assert_eq!(client.findings(URI), []);
}

/// Sends an edit that no reference buffer would make.
fn send_edit(client: &mut Client, range: Value, text: &str) {
    client.change(URI, |_| vec![json!({"range": range, "text": text})]);
}
