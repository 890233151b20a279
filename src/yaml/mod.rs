//! A YAML tree that keeps the range of every node and tolerates bad lines, and schemas to check it against.
//!
//! This is the only code that knows the parser library. It knows no game.

mod build;
mod check;
mod complete;
pub mod edit;
mod events;
pub mod format;
mod json_schema;
mod pyyaml;
mod recover;
mod reparse;
mod reshape;
mod rows;
mod scalar;
pub mod schema;
#[cfg(test)]
mod tests;
mod traps;
mod tree;
mod value;

pub use check::check;
pub use complete::Slot;
pub use pyyaml::{DUPLICATE_KEY, YAML_INCOMPATIBLE};
pub use rows::{RowReader, Rows};
pub use scalar::Meaning;
pub use tree::{Entry, Kind, Node, Style, Tree};
pub use value::{Record, Value};

crate::base::declare_lint! {
    /// The file is not valid YAML, or is past a limit: 64 levels of nesting, or 100,000 values once aliases are
    /// expanded.
    ///
    /// The usual causes are a quote or bracket that is never closed, a key without its colon, a tab in the
    /// indentation, and in an ice level a key that appears twice. The rest of the file is still checked.
    YAML_SYNTAX: LoadError;

    /// A key is unknown or missing, or its value is of the wrong type or out of range.
    ///
    /// Hover on a key to see what it takes. For a misspelt key or word, the quick fix writes the nearest one.
    SCHEMA: LoadError;

    /// The grid is empty, too large, or its rows differ in length.
    ///
    /// This rule also reports valid YAML that would silently damage a grid, each with a quick fix:
    ///
    /// - `- ####` is an empty item and a comment, and `- .S #G` is cut at the `#`. Quote the row.
    /// - `- 1001` is a number. Quote the row.
    /// - In a block, a row that starts with `#` and is indented less than the first row is a comment.
    /// - Rows under `grid:` without a `|`, or under `grid: >`, are joined into one line.
    /// - A block's rows come out short when an editor trims their trailing spaces.
    GRID_SHAPE: LoadError;

    /// The grid has a character that is not in the legend.
    ///
    /// Replace it, or give it a meaning under `tiles`. Tabs and no-break spaces, which come along when a map is pasted,
    /// are named as such.
    UNKNOWN_TILE: LoadError;
}
