//! Files of transform rules. They are no game, but are found, checked and edited like one.

use std::any::Any;
use std::sync::Arc;

use crate::base::words::quoted;
use crate::base::{
    Completion, Finding, Lint, Markup, Refusal, Source, Spanned, TextEdit, TextRange, Token, declare_lint,
};
use crate::model::{Budgets, Context, Document, Game, Input, LanguageFeatures, Symbol, SymbolKind};
use crate::transform::{PLAYER_OVERWRITTEN, ParsedScript, TRANSFORM_LIMIT, TRANSFORM_NAME, TRANSFORM_SYNTAX};

pub const EXTENSION: &str = "transform";

declare_lint! {
    /// No level file beside this one has the same name, so the rules' object names cannot be checked.
    ///
    /// `lake.transform` belongs to `lake.ice.yaml`, or to a PuzzleScript game such as `lake.txt`. Any rules can still
    /// be run on any level, with `--rules`.
    NO_LEVEL_FILE: Hint;
}

pub struct Transform;

impl Game for Transform {
    fn name(&self) -> &'static str {
        EXTENSION
    }

    fn lints(&self) -> &'static [&'static Lint] {
        static ALL: &[&Lint] =
            &[&TRANSFORM_SYNTAX, &TRANSFORM_NAME, &TRANSFORM_LIMIT, &PLAYER_OVERWRITTEN, &NO_LEVEL_FILE];
        ALL
    }

    fn budgets(&self) -> Option<Budgets> {
        None
    }

    fn extensions(&self) -> &'static [&'static str] {
        &[EXTENSION]
    }

    fn claims(&self, input: &Input) -> bool {
        input.has_extension(self.extensions())
    }

    fn load(&self, input: &Input) -> Arc<dyn Document> {
        Arc::new(RulesFile {
            source: input.source.clone(),
            unchecked: ParsedScript::of_text(input.source.text(), None),
        })
    }
}

struct RulesFile {
    source: Arc<Source>,
    /// Read without a level, which is enough for all but its names.
    unchecked: ParsedScript,
}

impl RulesFile {
    /// The file's "book" is its level file.
    fn read(&self, context: &Context) -> ParsedScript {
        ParsedScript::of_text(self.source.text(), context.book.as_ref().and_then(|level| level.vocabulary()))
    }
}

impl Document for RulesFile {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn syntax(&self) -> &dyn Any {
        self
    }

    fn comments(&self) -> &[TextRange] {
        &self.unchecked.comments
    }

    fn add_comment(&self, _: usize, text: &str) -> Option<TextEdit> {
        Some(TextEdit::insert(self.source.top(), format!("({text}){}", self.source.newline())))
    }

    fn findings(&self, context: &Context) -> Vec<Finding> {
        let mut findings = self.read(context).findings;
        let message = "no level file has the same name as this one, so its object names are not checked";
        findings
            .extend(context.book.is_none().then(|| Finding::new(&NO_LEVEL_FILE, self.source.line_range(0), message)));
        findings
    }
}

impl LanguageFeatures for RulesFile {
    fn hover(&self, offset: usize, context: &Context) -> Option<(TextRange, Markup)> {
        self.read(context).hover(offset)
    }

    fn complete(&self, offset: usize, context: &Context) -> Vec<Completion> {
        self.read(context).complete(&self.source, offset)
    }

    fn tokens(&self) -> Vec<Spanned<Token>> {
        self.unchecked.tokens().collect()
    }

    fn uses_of(&self, symbol: &Symbol) -> Vec<TextRange> {
        if symbol.kind == SymbolKind::Local { self.unchecked.uses_of(&symbol.name) } else { Vec::new() }
    }

    fn rename(&self, symbol: &Symbol, name: &str) -> Result<Vec<TextEdit>, Refusal> {
        if !self.unchecked.can_use_name(name) {
            return Err(format!("{} means something else in {}", quoted(name), quoted(self.source.file_name())).into());
        }
        Ok(self.uses_of(symbol).into_iter().map(|range| TextEdit::replace(range, name)).collect())
    }
}
