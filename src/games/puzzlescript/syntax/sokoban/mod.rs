//! The notation in which Sokoban levels are published (`.xsb`, `.sok`).

mod board;
mod collection;
mod layout;
mod notes;
mod run_length;
mod sections;

pub use self::board::{SokobanBoard, Square};
pub use self::collection::{Collection, Fault, SokobanEntry};
pub use self::notes::{COMMENT_END, Notes};
