//! What editors and commands can do with a PuzzleScript game.

pub mod complete;
pub mod document;
pub mod hover;
mod level;
pub mod mutator;
pub mod navigation;
pub mod picture;
mod roles;
pub mod scene;
