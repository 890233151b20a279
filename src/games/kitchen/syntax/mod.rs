//! Reads a kitchen level and the recipe book into plain values.

pub mod book;
pub mod file;
pub mod floor;
pub mod hazard;
pub mod kinds;
pub mod legend;
pub mod schema;

use crate::base::{Encoding, Finding, Source};
use crate::model::UNREADABLE_FILE;

/// Reports a file that is not UTF-8. We could read it, but the game may not.
fn foreign_encoding(source: &Source) -> Option<Finding> {
    let (name, offset) = match source.encoding {
        Encoding::Utf8 | Encoding::Utf8WithBom => return None,
        Encoding::Utf16Le | Encoding::Utf16Be => ("UTF-16", 0),
        Encoding::Latin1 => ("Latin-1 or the like", source.text().find(|character: char| !character.is_ascii())?),
    };
    let message = format!("the file is stored as {name}; save it as UTF-8, which is what the game reads");
    Some(Finding::new(&UNREADABLE_FILE, source.rest_of_line(offset), message))
}
