//! How a Python game reads a file: with PyYAML's safe loader, into pydantic models.
//!
//! [`Python`] gives the value that such a game gets for a scalar. [`refused_syntax`] finds the YAML that our parser
//! reads and PyYAML does not.

mod syntax;
mod value;

pub use syntax::refused_syntax;
pub use value::{Python, ScalarTag};

crate::base::declare_lint! {
    /// levelsmith can read this YAML, but the game refuses it.
    ///
    /// Undercooked is a Python program, so files are held to what PyYAML and pydantic accept. They refuse a tab outside
    /// quotes and comments, a closing `---`, a date where text belongs, an unknown tag, a `?` inside
    /// brackets, and an anchor whose name is repeated or has more than letters, digits, `-` and `_`.
    ///
    /// The quick fix writes the same value in a way that the game reads.
    YAML_INCOMPATIBLE: Warning;

    /// A mapping has a key twice. The game uses the last value, and ignores the other.
    DUPLICATE_KEY: Warning;
}
