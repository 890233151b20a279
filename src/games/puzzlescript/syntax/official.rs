//! Warnings that say how the official compiler takes a game that loads here.

use std::collections::HashSet;
use std::fmt::Display;

use super::errors::OFFICIAL_FAILURE;
use crate::base::words::quoted;
use crate::base::{Finding, Lint, Source, Spanned, TextRange};

const ONLY_WARNS: &str = "(the official compiler only warns)";
pub const REFUSES: &str = "(the official compiler refuses the game)";

/// The official compiler stops at the next warning after this many.
const MOST_WARNINGS: usize = 100;

/// A finding for something that the official compiler warns of and then accepts.
pub fn warned(lint: &'static Lint, range: TextRange, problem: impl Display) -> Finding {
    Finding::new(lint, range, format!("{problem} {ONLY_WARNS}"))
}

/// A finding for something that plays here, but is an error for the official compiler.
pub fn refused(range: TextRange, problem: impl Display) -> Finding {
    Finding::new(&OFFICIAL_FAILURE, range, format!("{problem} {REFUSES}"))
}

/// Reports a name with a character that counts as a letter here, but not for the official compiler: a vowel sign or
/// another mark, or a letter in a circle or a square. Only a rule or a level can use such a name.
pub fn check_letters(name: Spanned<&str>) -> Option<Finding> {
    let is_no_letter = |&character: &char| match u32::from(character) {
        ..0x300 => false,
        0x24b6..=0x24e9 | 0x1f130..=0x1f189 => true,
        // The scripts of India all have their vowel signs at the same place in their blocks.
        code @ 0x900..0xd80 if (0x3e..=0x4c).contains(&(code % 0x80)) => true,
        _ => character.is_alphabetic() && textwrap::core::display_width(character.encode_utf8(&mut [0; 4])) == 0,
    };
    let character = name.value.chars().find(is_no_letter)?;
    Some(refused(name.range, format!("a name here needs plain letters or digits, and {} is none", quoted(character))))
}

/// Reports a game that has so many warnings that the official compiler stops. Equal warnings on one line count once.
pub fn check_warning_count(source: &Source, findings: &[Finding]) -> Option<Finding> {
    findings.get(MOST_WARNINGS)?;
    let mut seen = HashSet::new();
    let excess = findings
        .iter()
        .filter(|finding| finding.message.ends_with(ONLY_WARNS))
        .filter(|finding| seen.insert((source.line_of(finding.range.start), &finding.message)))
        .nth(MOST_WARNINGS)?;
    Some(refused(excess.range, format!("there are more than {MOST_WARNINGS} warnings")))
}
