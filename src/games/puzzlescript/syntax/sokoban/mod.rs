//! The notation in which Sokoban levels are published (`.xsb`, `.sok`).

mod board;
mod collection;
mod notes;
mod run_length;

pub use self::board::{SokobanBoard, Square};
pub use self::collection::{Collection, Fault, SokobanEntry};
pub use self::notes::{COMMENT_END, Notes};
