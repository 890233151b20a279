//! The basic types that every other layer uses. Nothing here knows a game, a protocol or a terminal.

mod board;
mod choices;
mod colour;
mod completion;
mod encoding;
mod finding;
mod grid;
pub mod json;
mod markup;
mod refusal;
mod reshape;
mod source;
mod text;
mod token;
pub mod words;

pub use board::{Board, Object};
pub use choices::ChoiceEnumerator;
pub use colour::Colour;
pub use completion::{Completion, CompletionKind};
pub use encoding::Encoding;
pub(crate) use finding::declare_lint;
pub use finding::{Finding, Fix, Lint, LintKind, Severity};
pub use grid::{Dir, Grid, Pos};
pub use markup::Markup;
pub use refusal::Refusal;
pub use reshape::Reshape;
pub use source::Source;
pub use text::{Change, Spanned, TextEdit, TextRange, apply_edits};
pub use token::{TileStyle, Token};
