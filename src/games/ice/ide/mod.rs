//! What editors and commands can do with an ice level.

pub mod art;
pub mod document;
pub mod editing;
pub mod format;
pub mod formats;
pub mod handbook;
pub mod hover;
pub mod mutator;
pub mod new_level;
pub mod profile;
pub mod reshape;
pub mod scene;
