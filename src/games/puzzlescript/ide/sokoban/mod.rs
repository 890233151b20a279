//! Sokoban levels on their way into a game and out of one.

mod export;
mod import;
mod paste;

pub use self::export::export;
pub use self::import::IMPORTER;
pub use self::paste::explain_pasted_boards;

/// The keys of the comments that keep a level's credit and its other text.
const AUTHOR: &str = "author";
const NOTES: &str = "notes";
