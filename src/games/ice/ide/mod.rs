//! What editors and commands can do with an ice level.

pub mod art;
pub mod document;
pub mod editing;
pub mod format;
pub mod hover;
pub mod import;
pub mod mutator;
pub mod new_level;
pub mod profile;
pub mod reshape;
pub mod scene;
