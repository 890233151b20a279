//! The findings about a whole game, which depend on all of its rules and levels at once.

use super::{FILE, PUSH, URI, editing, folder_with, game};
use crate::support::levels::replaced;
use crate::support::{Folder, find, has};

const LEVELS: &[&str] = &["P*O#", "P*.O#", "P#*O"];

/// A game whose condition asks for two objects of one layer in a cell.
fn unwinnable() -> String {
    replaced(&game(PUSH, LEVELS), "all Target on Crate", "all Player on Crate")
}

fn rules(folder: &Folder) -> Vec<String> {
    let findings = folder.run(&["validate", "--json", FILE]).findings();
    findings.iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn an_impossible_condition_stands_in_place_of_each_unsolvable_level() {
    let folder = folder_with(&unwinnable());
    assert_eq!(rules(&folder), ["IMPOSSIBLE_WIN"]);
    folder.run(&["validate", FILE]).exits(0);
    folder.run(&["validate", "--deny-warnings", FILE]).exits(1);
}

#[test]
fn a_level_that_it_does_not_explain_keeps_its_own_finding() {
    let text =
        replaced(&game(PUSH, &["P*O#", "P.O#"]), "all Target on Crate", "all Crate on Wall\nall Target on Crate");
    assert_eq!(rules(&folder_with(&text)), ["IMPOSSIBLE_WIN", "UNSOLVABLE"]);
}

#[test]
fn comments_and_settings_about_unsolvable_levels_still_count() {
    let allowing = |rule| folder_with(&format!("(levelsmith: allow {rule})\n{}", unwinnable()));
    assert_eq!(rules(&allowing("UNSOLVABLE")), [""; 0]);
    assert_eq!(rules(&allowing("IMPOSSIBLE_WIN")), ["UNSOLVABLE"; 3]);
    let folder = folder_with(&unwinnable());
    folder.write("levelsmith.toml", "[puzzlescript.rules]\nUNSOLVABLE = \"error\"\n");
    assert_eq!(rules(&folder), ["UNSOLVABLE", "UNSOLVABLE", "UNSOLVABLE", "IMPOSSIBLE_WIN"]);
}

#[test]
fn an_edit_to_one_level_brings_back_the_findings_of_the_others() {
    let mut client = editing(&replaced(&game(PUSH, &["P.O#", "P..O#"]), "all Target on Crate", "some Crate"));
    assert_eq!(super::final_verdicts(&mut client), ["✗ unsolvable"; 2]);
    let findings = client.findings(URI);
    assert_eq!(client.underlined(URI, find(&findings, "IMPOSSIBLE_WIN")), "some Crate");
    assert!(!has(&findings, "UNSOLVABLE"), "{findings:?}");
    client.replace(URI, "P..O#", "P.*O#");
    let findings =
        client.findings_when(URI, |findings| has(findings, "UNSOLVABLE") && !has(findings, "IMPOSSIBLE_WIN"));
    assert_eq!(client.underlined(URI, find(&findings, "UNSOLVABLE")), "P.O#");
}

#[test]
fn a_repeat_follows_edits_to_the_rules_and_the_legend() {
    let mut client = editing(&game(PUSH, &["P*O#", "#O*P"]));
    let findings = client.findings(URI);
    let related = &find(&findings, "REPEATED_LEVEL").raw["relatedInformation"][0]["location"]["range"];
    assert_eq!(related["start"]["line"], super::line_of(client.text(URI), "P*O#"));
    client.replace(URI, PUSH, &format!("{PUSH}\n[ left Wall ] -> cancel"));
    assert!(!has(&client.findings(URI), "REPEATED_LEVEL"));
    assert!(!has(&client.findings(URI), "UNUSED_OBJECT"));
    client.replace(URI, "[ left Wall ] -> cancel", "");
    assert!(has(&client.findings(URI), "REPEATED_LEVEL"));
    client.replace(URI, "# = Wall", "# = Background");
    assert!(has(&client.findings(URI), "UNUSED_OBJECT"));
}

#[test]
fn an_impossible_condition_follows_edits_to_the_rules() {
    let eat = "late [ Crate Target ] -> [ Target ]";
    let mut client = editing(&unwinnable().replace("all Player on Crate", "no Crate"));
    assert!(has(&client.findings(URI), "IMPOSSIBLE_WIN"));
    client.replace(URI, PUSH, &format!("{eat}\n{PUSH}"));
    assert!(!has(&client.findings(URI), "IMPOSSIBLE_WIN"));
    client.replace(URI, eat, "late [ Crate Target ] -> [ Crate ]");
    assert!(has(&client.findings(URI), "IMPOSSIBLE_WIN"));
    client.replace(URI, "no Crate", "no Target");
    assert!(!has(&client.findings(URI), "IMPOSSIBLE_WIN"));
}
