//! What editors and commands can do with a kitchen level and a recipe book.

mod book;
mod document;
pub mod editing;
mod export;
pub mod grid_edits;
pub mod handbook;
pub mod hover;
pub mod navigation;
pub mod new_level;
pub mod profile;
pub mod scene;
