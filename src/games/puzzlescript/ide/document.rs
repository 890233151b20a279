//! A game as the rest of the program sees it.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use super::level::ScriptLevel;
use super::{arrange, complete, hover, mutator, navigation, picture, roles, sokoban};
use crate::base::{Colour, Completion, Finding, Markup, Refusal, Source, Spanned, TextEdit, TextRange, Token};
use crate::games::puzzlescript::engine::CompiledGame;
use crate::games::puzzlescript::engine::compile::{CompileOptions, Program};
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::lints::{self, GameLints, GameSummary};
use crate::games::puzzlescript::syntax::errors::blocks_play;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::official::check_warning_count;
use crate::model::{
    Arrangement, Context, Document, InlayHint, Input, LanguageFeatures, Level, Mechanic, OutlineItem, Reference,
    Symbol, Vocabulary,
};
use crate::search::Monitor;

/// How many cells of rules a keystroke may compile. It comes to about two milliseconds.
const CELLS_A_KEYSTROKE: usize = 3_000;

pub struct ScriptDocument {
    pub file: Arc<ScriptFile>,
    /// The latest compilation, even if it cannot be played, since the next version reuses its rules.
    game: Option<Arc<CompiledGame>>,
    needs_compiling: bool,
    pub levels: Vec<ScriptLevel>,
    rule_ranges: Vec<TextRange>,
    findings: Vec<Finding>,
    /// `None` while errors hide a part of the game, since that part could refute them.
    game_lints: Option<GameLints>,
    /// The summary of the latest version that had one, which the next version reuses.
    summary: Option<Arc<GameSummary>>,
    /// While a comment that is being typed hides the rest of the file, the last version that had it all. Closing the
    /// comment then need not parse and compile every rule again.
    before_unclosed_comment: Option<Reusable>,
}

/// The slow work on one version of a game, which a later one can draw on.
#[derive(Clone)]
struct Reusable {
    file: Arc<ScriptFile>,
    game: Option<Arc<CompiledGame>>,
}

impl ScriptDocument {
    /// Reads a game, and compiles what is quick. What an earlier version read and compiled is kept where it still holds.
    pub fn load(input: &Input, earlier: Option<&Self>) -> Self {
        let reusable = earlier.map(Self::reusable);
        let (file, known) = match earlier {
            Some(earlier) if Arc::ptr_eq(&earlier.file.source, &input.source) => {
                (earlier.file.clone(), earlier.game.clone())
            }
            _ => {
                let file = ScriptFile::parse(input.source.clone(), reusable.as_ref().map(|reusable| &*reusable.file));
                (Arc::new(file), reusable.as_ref().and_then(|reusable| reusable.game.clone()))
            }
        };
        let before_unclosed_comment = if file.syntax.has_unclosed_comment { reusable } else { None };
        Self { before_unclosed_comment, ..Self::compile_quickly(file, known, earlier) }
    }

    fn reusable(&self) -> Reusable {
        let own = || Reusable { file: self.file.clone(), game: self.game.clone() };
        self.before_unclosed_comment.clone().unwrap_or_else(own)
    }

    fn compile_quickly(file: Arc<ScriptFile>, known: Option<Arc<CompiledGame>>, earlier: Option<&Self>) -> Self {
        // Without its layers, every rule would seem to put objects where they cannot be.
        let objects = &file.syntax.names.objects;
        if objects.is_empty() || objects.iter().any(|object| object.layer.is_none()) {
            return Self { game: known, ..Self::new(file, None, earlier) };
        }
        let game = match known {
            Some(known) if known.program.key == Program::key_of(&file.syntax) => known,
            _ => compile(
                &file,
                known.as_deref(),
                CompileOptions { most_new_cells: CELLS_A_KEYSTROKE, ..Default::default() },
            ),
        };
        Self::new(file, Some(game), earlier)
    }

    /// Reads a game and checks every rule. A large one is left in need of compiling, which would take much memory.
    pub fn load_for_findings(input: &Input) -> Self {
        let quick = Self::load(input, None);
        if !quick.needs_compiling {
            return quick;
        }
        let checked = compile(
            &quick.file,
            quick.game.as_deref(),
            CompileOptions { keeps_instructions: false, ..Default::default() },
        );
        Self::new(quick.file.clone(), Some(checked), Some(&quick))
    }

    fn new(file: Arc<ScriptFile>, game: Option<Arc<CompiledGame>>, earlier: Option<&Self>) -> Self {
        let mut findings = file.syntax.findings.clone();
        findings.extend(game.iter().flat_map(|game| game.program.findings(&file.syntax)));
        let needs_compiling = game.as_ref().is_some_and(|game| !game.program.is_complete);
        let is_blocked = findings.iter().any(|finding| finding.is_load_error() && blocks_play(finding.lint));
        let playable = if needs_compiling || is_blocked { None } else { game.as_ref() };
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
        findings.extend(lints::check_names(&file));
        findings.extend(check_warning_count(&file.source, &findings));
        sokoban::explain_pasted_boards(&file, &mut findings);
        let rule_ranges = file.syntax.rules.iter().map(|rule| rule.range).collect();
        let last_summary = earlier.and_then(|earlier| earlier.summary.clone());
        let is_whole = game.is_some() && !is_blocked && !file.syntax.has_unclosed_comment;
        let game_lints = is_whole.then(|| {
            let board = |index: usize| Some(&levels[index].puzzle.as_ref()?.board);
            GameLints::new(GameSummary::new(&file, board, last_summary.as_deref()))
        });
        let summary = game_lints.as_ref().map(|lints| lints.summary.clone()).or(last_summary);
        Self {
            file,
            game,
            needs_compiling,
            levels,
            rule_ranges,
            findings,
            game_lints,
            summary,
            before_unclosed_comment: None,
        }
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

fn compile(file: &ScriptFile, earlier: Option<&CompiledGame>, options: CompileOptions<'_>) -> Arc<CompiledGame> {
    CompiledGame::new(Program::compile(&file.syntax, earlier.map(|earlier| &earlier.program), &options))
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

    fn can_arrange(&self) -> bool {
        true
    }

    fn arrange(&self, level: usize, arrangement: Arrangement) -> Result<Vec<TextEdit>, Refusal> {
        arrange::arrange(&self.file, level, arrangement)
    }

    fn findings(&self, context: &Context) -> Vec<Finding> {
        self.findings.iter().cloned().chain(self.game_lints.iter().flat_map(|lints| lints.findings(context))).collect()
    }

    fn has_rules(&self) -> bool {
        true
    }

    fn rule_ranges(&self) -> &[TextRange] {
        &self.rule_ranges
    }

    fn unfired_findings(&self, rules: &[usize]) -> Vec<Finding> {
        lints::check_unfired(&self.file, rules, &self.findings)
    }

    fn mechanics(&self) -> &[Mechanic] {
        &self.file.intent.mechanics
    }

    fn needs_compiling(&self) -> bool {
        self.needs_compiling
    }

    fn compile(&self, monitor: &Monitor) -> Option<Arc<dyn Document>> {
        if !self.needs_compiling {
            return None;
        }
        let game =
            compile(&self.file, self.game.as_deref(), CompileOptions { monitor: Some(monitor), ..Default::default() });
        if !game.program.is_complete {
            return None;
        }
        let before_unclosed_comment = self.before_unclosed_comment.clone();
        Some(Arc::new(Self { before_unclosed_comment, ..Self::new(self.file.clone(), Some(game), Some(self)) }))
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

    fn hints(&self, context: &Context) -> Vec<InlayHint> {
        roles::marks(&self.file, context)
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
