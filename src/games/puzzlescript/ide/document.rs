//! A game's text, read as far as it can be.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;

use super::{complete, hover, mutator, navigation, picture, scene};
use crate::base::{
    Board, Colour, Completion, Finding, Grid, Markup, Pos, Reshape, Source, Spanned, TextEdit, TextRange, Token,
};
use crate::games::puzzlescript::engine::compile::Program;
use crate::games::puzzlescript::engine::play::Session;
use crate::games::puzzlescript::engine::solver::{ScriptPuzzle, effort_of};
use crate::games::puzzlescript::lints;
use crate::games::puzzlescript::syntax::Syntax;
use crate::games::puzzlescript::syntax::errors::blocks_play;
use crate::games::puzzlescript::syntax::level::LevelText;
use crate::model::{
    Context, Document, Input, Level, Outcome, OutlineItem, Play, Profile, Reference, Scene, Solution, SolutionFields,
    Sprite, Symbol, Vocabulary, entries,
};
use crate::transform::Mutator;

pub struct ScriptFile {
    pub source: Arc<Source>,
    pub syntax: Syntax,
    /// Absent while errors leave it unknown how the game plays.
    pub program: Option<Arc<Program>>,
    /// For each level.
    pub puzzles: Vec<Option<Arc<ScriptPuzzle>>>,
    levels: Vec<Level>,
    findings: Vec<Finding>,
}

impl ScriptFile {
    /// What an earlier version compiled and replayed is kept where it still holds.
    pub fn load(input: &Input, earlier: Option<&Self>) -> Self {
        let (source, mut syntax) = (input.source.clone(), Syntax::parse(&input.source));
        let mut findings = std::mem::take(&mut syntax.findings);
        let is_blocked =
            |findings: &[Finding]| findings.iter().any(|finding| finding.is_load_error() && blocks_play(finding.lint));
        // Without its layers, every rule would seem to put objects where they cannot be.
        let is_layered =
            !syntax.names.objects.is_empty() && syntax.names.objects.iter().all(|object| object.layer.is_some());
        let program = is_layered.then(|| {
            let known = earlier
                .and_then(|earlier| earlier.program.clone())
                .filter(|known| known.key == Program::key_of(&syntax));
            known.unwrap_or_else(|| Arc::new(Program::compile(&syntax)))
        });
        findings.extend(program.iter().flat_map(|program| program.findings(&syntax)));
        let program = program.filter(|_| !is_blocked(&findings));
        // A map that reads as it did, in a game whose names mean what they did, is the same puzzle.
        let is_same_game = |earlier: &&Self| {
            earlier.program.as_ref().zip(program.as_ref()).is_some_and(|(old, new)| Arc::ptr_eq(old, new))
                && earlier.syntax.names.agrees_with(&syntax.names)
        };
        let known = earlier
            .filter(is_same_game)
            .into_iter()
            .flat_map(|earlier| earlier.all_levels().map(LevelText::grid_text).zip(&earlier.puzzles));
        let known: HashMap<_, _> = known.collect();
        let (mut puzzles, mut levels) = (Vec::new(), Vec::new());
        for (index, map) in syntax.maps.iter().enumerate() {
            let text = LevelText { source: &source, syntax: &syntax, map };
            findings.extend(lints::check(text).chain(lints::check_notes(text)));
            let new = || program.clone().map(|program| Arc::new(ScriptPuzzle::new(program, text.board())));
            let puzzle = (!map.is_broken)
                .then(|| known.get(&text.grid_text()).and_then(|&known| known.clone()).or_else(new))
                .flatten();
            let id = (index + 1).to_string();
            levels.push(Level {
                id,
                anchor: Some(map.rows[0]),
                range: map.range,
                puzzle: puzzle.clone().map(|puzzle| puzzle as _),
            });
            puzzles.push(puzzle);
        }
        Self { source, syntax, program, puzzles, levels, findings }
    }

    pub fn level(&self, index: usize) -> LevelText<'_> {
        LevelText { source: &self.source, syntax: &self.syntax, map: &self.syntax.maps[index] }
    }

    pub fn all_levels(&self) -> impl Iterator<Item = LevelText<'_>> {
        (0..self.levels.len()).map(|index| self.level(index))
    }

    pub fn level_at(&self, offset: usize) -> Option<usize> {
        self.levels.iter().position(|level| level.range.touches(offset))
    }
}

impl Document for ScriptFile {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn levels(&self) -> &[Level] {
        &self.levels
    }

    fn comments(&self) -> &[TextRange] {
        &self.syntax.comments
    }

    fn add_comment(&self, offset: usize, text: &str) -> Option<TextEdit> {
        let for_file = || TextEdit::insert(self.source.top(), format!("({text}){}", self.source.newline()));
        Some(self.level_at(offset).map_or_else(for_file, |level| self.level(level).add_comment(text)))
    }

    fn findings(&self, _: &Context) -> Vec<Finding> {
        self.findings.clone()
    }

    fn solver_findings(&self, level: usize, outcome: &Outcome) -> Vec<Finding> {
        self.puzzles[level]
            .as_ref()
            .map(|puzzle| lints::check_outcome(self.level(level), puzzle, outcome))
            .unwrap_or_default()
    }

    fn solution_edits(&self, level: usize, stated: SolutionFields, solution: &Solution) -> Vec<TextEdit> {
        let par = (stated != SolutionFields::Solution)
            .then(|| self.level(level).set_note("par", &solution.length().to_string()));
        let moves = (stated != SolutionFields::Par).then(|| self.level(level).set_note("solution", &solution.moves));
        par.into_iter().chain(moves).flatten().collect()
    }

    fn hover(&self, offset: usize, context: &Context) -> Option<(TextRange, Markup)> {
        hover::hover(self, offset, context)
    }

    fn complete(&self, offset: usize, _: &Context) -> Vec<Completion> {
        complete::complete(self, offset)
    }

    fn tokens(&self) -> Vec<Spanned<Token>> {
        picture::tokens(self)
    }

    fn colours(&self) -> Vec<Spanned<Colour>> {
        picture::colours(&self.syntax)
    }

    fn sprites(&self) -> Vec<Sprite> {
        picture::sprites(&self.syntax)
    }

    fn glyphs(&self, board: &Board) -> Grid<char> {
        picture::glyphs(&self.syntax, board)
    }

    fn title(&self) -> Option<&str> {
        Some(&self.syntax.prelude.get("title")?.value)
    }

    fn scene(&self, level: usize, outcome: Option<&Outcome>) -> Option<Scene> {
        scene::scene(self, level, outcome.and_then(Outcome::solution))
    }

    fn paint(&self, level: usize, cells: &[Pos], character: char) -> Option<Vec<TextEdit>> {
        scene::paint(self.level(level), cells, character)
    }

    fn grid_size(&self, level: usize) -> Option<(usize, usize)> {
        Some(self.level(level)).filter(|level| level.is_sound()).map(LevelText::size)
    }

    fn reshape(&self, level: usize, reshape: Reshape) -> Result<Vec<TextEdit>, String> {
        scene::reshape(self.level(level), reshape)
    }

    fn vocabulary(&self) -> Option<Vocabulary> {
        Some(mutator::vocabulary(&self.syntax.names))
    }

    fn mutator(&self, level: usize) -> Result<Box<dyn Mutator + '_>, String> {
        Ok(Box::new(mutator::ScriptMutator::new(self, level)?))
    }

    fn highlights(&self, offset: usize) -> Vec<TextRange> {
        Reference::highlights(self, offset, |_| true)
    }

    fn cell_at(&self, offset: usize) -> Option<(usize, Pos)> {
        let level = self.level_at(offset)?;
        let near = self.level(level).cells().filter(|(_, cell)| cell.range.touches(offset));
        Some((level, near.last()?.0))
    }

    fn play(&self, level: usize, seed: &str) -> Option<Box<dyn Play>> {
        Some(Box::new(Session::new(self.puzzles[level].as_ref()?, seed)))
    }

    fn par(&self, level: usize) -> Option<usize> {
        self.level(level).note("par")?.value.parse().ok()
    }

    fn profile(&self, index: usize, context: &Context) -> Option<Profile> {
        let (level, solution) = (self.level(index), context.outcome(index).and_then(Outcome::solution));
        let (option, (width, height)) = (|name| Some(self.syntax.prelude.get(name)?.value.clone()), level.size());
        Some(Profile {
            name: option("title"),
            axes: entries(
                json!({"length": solution.map(Solution::length), "effort": context.outcome(index).and_then(effort_of)}),
            ),
            facts: entries(json!({
                "author": option("author"),
                "width": width,
                "height": height,
                "par": self.par(index),
                "moves": solution.map(|solution| &solution.moves),
            })),
            grids: vec![("grid", level.rows().map(str::to_owned).collect())],
            ..Profile::default()
        })
    }

    fn outline(&self) -> Vec<OutlineItem> {
        navigation::outline(self)
    }

    fn references(&self) -> Vec<Reference> {
        navigation::references(self)
    }

    fn rename(&self, symbol: &Symbol, name: &str) -> Result<Vec<TextEdit>, String> {
        navigation::rename(self, symbol, name)
    }
}
