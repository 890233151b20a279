//! Reads an ice level's text into plain values.

pub mod bare_map;
pub mod difficulty;
mod drawing;
pub mod file;
pub mod level;
pub mod moves;
pub mod schema;
pub mod spacing;
pub mod tile;
pub mod vocabulary;

/// A file with one of these is an ice level, whatever it holds.
pub const OWN_EXTENSIONS: &[&str] = &["ice.yaml", "ice.yml"];
