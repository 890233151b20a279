//! Reads a kitchen level and the recipe book into plain values.

pub mod book;
pub mod file;
pub mod floor;
pub mod hazard;
pub mod kinds;
pub mod legend;
pub mod schema;

use crate::base::{Finding, Source};
use crate::model::UNREADABLE_FILE;

/// Reports a file that is not UTF-8. We could read it, but the game may not.
fn foreign_encoding(source: &Source) -> Option<Finding> {
    if source.encoding.is_utf8() {
        return None;
    }
    let offset =
        if source.encoding.has_bom() { 0 } else { source.text().find(|character: char| !character.is_ascii())? };
    let message =
        format!("the file seems to be stored as {}; save it as UTF-8, which the game reads", source.encoding.name());
    Some(Finding::new(&UNREADABLE_FILE, source.rest_of_line(offset), message))
}
