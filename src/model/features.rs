//! What an editor can ask about the text of a file.

use super::{Context, OutlineItem, Reference, Symbol};
use crate::base::{Colour, Completion, Markup, Refusal, Spanned, TextEdit, TextRange, Token};

/// A label that an editor shows in the text, though it is no part of it.
pub struct InlayHint {
    pub offset: usize,
    pub label: String,
    /// What to show when it is pointed at.
    pub tooltip: Option<Markup>,
}

impl From<(usize, String)> for InlayHint {
    fn from((offset, label): (usize, String)) -> Self {
        Self { offset, label, tooltip: None }
    }
}

/// A document's language features. Each is optional, and does nothing by default.
pub trait LanguageFeatures {
    /// Describes what is at an offset, and says how much text that covers.
    fn hover(&self, _offset: usize, _context: &Context) -> Option<(TextRange, Markup)> {
        None
    }

    /// What may be typed at an offset, the likeliest first.
    fn complete(&self, _offset: usize, _context: &Context) -> Vec<Completion> {
        Vec::new()
    }

    /// What each piece of text is, for colouring it.
    fn tokens(&self) -> Vec<Spanned<Token>> {
        Vec::new()
    }

    /// The colours that the text names, for showing swatches.
    fn colours(&self) -> Vec<Spanned<Colour>> {
        Vec::new()
    }

    /// Inlay hints. They are all at the ends of lines, so that no column of a grid shifts.
    fn hints(&self, _context: &Context) -> Vec<InlayHint> {
        Vec::new()
    }

    /// The text to highlight along with what is at an offset.
    fn highlights(&self, _offset: usize) -> Vec<TextRange> {
        Vec::new()
    }

    /// Figures to show above lines. A caption that errors keep from being worked out has no text, but is still returned
    /// so that the lines do not jump.
    fn captions(&self, _context: &Context) -> Vec<Spanned<Option<String>>> {
        Vec::new()
    }

    fn outline(&self) -> Vec<OutlineItem> {
        Vec::new()
    }

    /// Every place that uses or defines a name. If two references share a place, a rename there applies to the first.
    fn references(&self) -> Vec<Reference> {
        Vec::new()
    }

    /// The places where this file uses a name that only its level file can define.
    fn uses_of(&self, _symbol: &Symbol) -> Vec<TextRange> {
        Vec::new()
    }

    /// The edits that a rename makes in this file, or the reason why the new name will not do.
    fn rename(&self, _symbol: &Symbol, _name: &str) -> Result<Vec<TextEdit>, Refusal> {
        Ok(Vec::new())
    }
}
