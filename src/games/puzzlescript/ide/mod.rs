//! What editors and commands can do with a PuzzleScript game.

mod arrange;
pub mod complete;
mod debugger;
pub mod document;
pub mod handbook;
pub mod hover;
mod level;
pub mod mutator;
pub mod navigation;
mod paint;
pub mod picture;
mod presentation;
mod roles;
pub mod scene;
pub mod sokoban;
mod spelling;
