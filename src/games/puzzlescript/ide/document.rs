//! A game as the rest of the program sees it.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use super::level::ScriptLevel;
use super::{complete, hover, mutator, navigation, picture};
use crate::base::{Colour, Completion, Finding, Markup, Refusal, Source, Spanned, TextEdit, TextRange, Token};
use crate::games::puzzlescript::engine::CompiledGame;
use crate::games::puzzlescript::engine::compile::{CompileOptions, Program};
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::lints;
use crate::games::puzzlescript::syntax::errors::blocks_play;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::model::{Context, Document, Input, LanguageFeatures, Level, OutlineItem, Reference, Symbol, Vocabulary};

pub struct ScriptDocument {
    pub file: Arc<ScriptFile>,
    /// The latest compilation, even if errors keep it from being played, since the next version reuses its rules.
    game: Option<Arc<CompiledGame>>,
    pub levels: Vec<ScriptLevel>,
    findings: Vec<Finding>,
}

impl ScriptDocument {
    /// Reads a game. What an earlier version of it read and compiled is kept where it still holds.
    pub fn load(input: &Input, earlier: Option<&Self>) -> Self {
        let file = Arc::new(ScriptFile::parse(input.source.clone(), earlier.map(|earlier| &*earlier.file)));
        let known = earlier.and_then(|earlier| earlier.game.clone());
        let mut findings = file.syntax.findings.clone();
        // Without its layers, every rule would seem to put objects where they cannot be.
        let objects = &file.syntax.names.objects;
        if objects.is_empty() || objects.iter().any(|object| object.layer.is_none()) {
            return Self::with_levels(file, known, false, findings, None);
        }
        let game = match known {
            Some(known) if known.program.key == Program::key_of(&file.syntax) => known,
            _ => CompiledGame::new(Program::compile(
                &file.syntax,
                known.as_ref().map(|known| &known.program),
                &CompileOptions::default(),
            )),
        };
        findings.extend(game.program.findings(&file.syntax));
        let is_playable = game.program.is_complete
            && !findings.iter().any(|finding| finding.is_load_error() && blocks_play(finding.lint));
        Self::with_levels(file, Some(game), is_playable, findings, earlier)
    }

    fn with_levels(
        file: Arc<ScriptFile>,
        game: Option<Arc<CompiledGame>>,
        is_playable: bool,
        mut findings: Vec<Finding>,
        earlier: Option<&Self>,
    ) -> Self {
        let playable = game.as_ref().filter(|_| is_playable);
        let known =
            earlier.zip(playable).map(|(earlier, game)| earlier.puzzles_by_rows(&file, game)).unwrap_or_default();
        let mut levels = Vec::with_capacity(file.syntax.maps.len());
        for (index, text) in file.all_levels().enumerate() {
            findings.extend(lints::check(text).chain(lints::check_notes(text)));
            let puzzle = playable.filter(|_| !text.map.is_broken).map(|game| match known.get(&text.grid_text()) {
                Some(&puzzle) => puzzle.clone(),
                None => Arc::new(ScriptPuzzle::new(game.clone(), text.board())),
            });
            levels.push(ScriptLevel::new(file.clone(), index, puzzle));
        }
        Self { file, game, levels, findings }
    }

    /// The puzzles that the next version can take over. Rows that read as they did are the same puzzle, as long as the
    /// game is the same and its names mean what they did.
    fn puzzles_by_rows(&self, next: &ScriptFile, game: &Arc<CompiledGame>) -> HashMap<Vec<&str>, &Arc<ScriptPuzzle>> {
        if !self.game.as_ref().is_some_and(|own| Arc::ptr_eq(own, game))
            || !self.file.syntax.names.agrees_with(&next.syntax.names)
        {
            return HashMap::new();
        }
        self.levels.iter().filter_map(|level| Some((level.text().grid_text(), level.puzzle.as_ref()?))).collect()
    }
}

impl Document for ScriptDocument {
    fn source(&self) -> &Arc<Source> {
        &self.file.source
    }

    fn syntax(&self) -> &dyn Any {
        &*self.file
    }

    fn level_count(&self) -> usize {
        self.levels.len()
    }

    fn level(&self, index: usize) -> &dyn Level {
        &self.levels[index]
    }

    fn findings(&self, _: &Context) -> Vec<Finding> {
        self.findings.clone()
    }

    fn comments(&self) -> &[TextRange] {
        &self.file.syntax.comments
    }

    fn add_comment(&self, offset: usize, text: &str) -> Option<TextEdit> {
        let source = &self.file.source;
        Some(match self.file.level_at(offset) {
            Some(level) => self.file.level(level).add_comment(text),
            None => TextEdit::insert(source.top(), format!("({text}){}", source.newline())),
        })
    }

    fn vocabulary(&self) -> Option<Vocabulary> {
        Some(mutator::vocabulary(&self.file.syntax.names))
    }
}

impl LanguageFeatures for ScriptDocument {
    fn hover(&self, offset: usize, context: &Context) -> Option<(TextRange, Markup)> {
        hover::hover(&self.file, offset, context)
    }

    fn complete(&self, offset: usize, _: &Context) -> Vec<Completion> {
        complete::complete(&self.file, offset)
    }

    fn tokens(&self) -> Vec<Spanned<Token>> {
        picture::tokens(&self.file)
    }

    fn colours(&self) -> Vec<Spanned<Colour>> {
        picture::colours(&self.file.syntax)
    }

    fn highlights(&self, offset: usize) -> Vec<TextRange> {
        Reference::highlights(self, offset, |_| true)
    }

    fn outline(&self) -> Vec<OutlineItem> {
        navigation::outline(&self.file)
    }

    fn references(&self) -> Vec<Reference> {
        navigation::references(&self.file)
    }

    fn rename(&self, symbol: &Symbol, name: &str) -> Result<Vec<TextEdit>, Refusal> {
        navigation::rename(&self.file, symbol, name)
    }
}
