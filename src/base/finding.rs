//! Findings, which tell a designer about a problem in a file, with their lints and fixes.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Pos, Source, TextEdit, TextRange};

#[derive(Clone, Debug)]
pub struct Finding {
    pub lint: &'static Lint,
    pub severity: Severity,
    pub range: TextRange,
    pub message: String,
    /// The cells that the finding is about. It is reported at the first.
    pub cells: Vec<Pos>,
    /// The facts in the message, in a form that programs can read.
    pub detail: Map<String, Value>,
    pub related: Vec<Related>,
    /// The quick fixes, with the best one first.
    pub fixes: Vec<Fix>,
    /// Whether the finding is the same in many files, so that a report on all of them shows it once.
    pub is_general: bool,
    /// Whether the finding only dims its text in an editor, and is left out of reports.
    pub is_faded: bool,
    /// Whether it only says that some text is unused. A grid edit may cause it, and leaves that text to the user.
    pub is_about_unused_text: bool,
    /// How much is missing for it to clear, in a unit of its own such as moves. It guides the search for a fix.
    pub shortfall: usize,
    /// The findings whose cause this one is, as their lint and the text that they start in. It is shown in their place.
    pub effects: Vec<(&'static Lint, TextRange)>,
}

/// The most related places that one call of [`Finding::related`] adds. More would tell a reader nothing new.
const MOST_RELATED: usize = 32;

impl Finding {
    /// The most findings of one lint that are shown for one file. More would tell a reader nothing new.
    pub const MOST_OF_A_LINT: usize = 200;

    pub fn new(lint: &'static Lint, range: TextRange, message: impl Into<String>) -> Self {
        Self {
            lint,
            severity: lint.kind.severity(),
            range,
            message: message.into(),
            cells: Vec::new(),
            detail: Map::new(),
            related: Vec::new(),
            fixes: Vec::new(),
            is_general: false,
            is_faded: false,
            is_about_unused_text: false,
            shortfall: 1,
            effects: Vec::new(),
        }
    }

    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub fn shortfall(self, shortfall: usize) -> Self {
        Self { shortfall, ..self }
    }

    pub fn cell(self, cell: Pos) -> Self {
        Self { cells: vec![cell], ..self }.detail("x", cell.x).detail("y", cell.y)
    }

    /// Adds more cells that the finding is about.
    pub fn also_about(mut self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.cells.extend(cells);
        self
    }

    pub fn detail(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.detail.insert(key.to_owned(), value.into());
        self
    }

    /// Points to more places in the same file.
    pub fn related(mut self, ranges: impl IntoIterator<Item = TextRange>, message: &str) -> Self {
        let places = ranges.into_iter().take(MOST_RELATED);
        self.related.extend(places.map(|range| Related { source: None, range, message: message.to_owned() }));
        self
    }

    /// Points to a place in another file.
    pub fn related_in(mut self, source: &Arc<Source>, range: TextRange, message: impl Into<String>) -> Self {
        self.related.push(Related { source: Some(source.clone()), range, message: message.into() });
        self
    }

    pub fn fix(self, title: impl Into<String>, edits: impl IntoIterator<Item = TextEdit>) -> Self {
        self.fixes(Some(Fix::new(title, edits)))
    }

    pub fn fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes.into_iter().filter(|fix| !fix.edits.is_empty()));
        self
    }

    /// The first of its fixes that may be applied without being looked at.
    pub fn automatic_fix(&self) -> Option<&Fix> {
        self.fixes.iter().find(|fix| fix.automatic)
    }

    /// Whether a finding in another version of the level reports the same problem.
    pub fn is_like(&self, other: &Self) -> bool {
        let shares_a_cell = || self.cells.iter().any(|cell| other.cells.contains(cell));
        (self.lint.id, self.severity) == (other.lint.id, other.severity) && (self.cells.is_empty() || shares_a_cell())
    }

    pub fn is_load_error(&self) -> bool {
        self.lint.kind == LintKind::LoadError
    }
}

/// Another place that helps to explain a finding.
#[derive(Clone, Debug)]
pub struct Related {
    /// The file that the place is in, or `None` for the finding's own file.
    pub source: Option<Arc<Source>>,
    pub range: TextRange,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<TextEdit>,
    /// Whether the fix may be applied without being looked at, because it does not change how the level plays.
    pub automatic: bool,
}

impl Fix {
    pub fn new(title: impl Into<String>, edits: impl IntoIterator<Item = TextEdit>) -> Self {
        Self { title: title.into(), edits: edits.into_iter().collect(), automatic: false }
    }

    pub fn automatic(self) -> Self {
        Self { automatic: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

/// A kind of finding. Declare one with [`declare_lint`].
#[derive(Debug, PartialEq, Eq)]
pub struct Lint {
    pub id: &'static str,
    pub kind: LintKind,
    pub doc_lines: &'static [&'static str],
}

impl Lint {
    /// The lint's manual page, in Markdown.
    pub fn page(&self) -> String {
        let lines: Vec<_> = self.doc_lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
        lines.join("\n")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LintKind {
    /// The file cannot be read as a level, so no verdict is possible.
    LoadError,
    Error,
    Warning,
    Hint,
}

impl LintKind {
    pub fn severity(self) -> Severity {
        match self {
            Self::LoadError | Self::Error => Severity::Error,
            Self::Warning => Severity::Warning,
            Self::Hint => Severity::Hint,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::LoadError => "load error",
            _ => self.severity().name(),
        }
    }
}

/// Declares lints. Each doc comment is the page that users read, so a lint without one does not compile.
macro_rules! declare_lint {
    ($($(#[doc = $doc:literal])+ $id:ident: $kind:ident;)+) => {$(
        $(#[doc = $doc])+
        pub static $id: $crate::base::Lint =
            $crate::base::Lint { id: stringify!($id), kind: $crate::base::LintKind::$kind, doc_lines: &[$($doc),+] };
    )+};
}
pub(crate) use declare_lint;
