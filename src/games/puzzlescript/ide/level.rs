//! One level of a game as the rest of the program sees it.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::debugger::ScriptDebugger;
use super::mutator::ScriptMutator;
use super::{paint, picture, presentation, scene};
use crate::base::{Board, Finding, Grid, Lint, Object, Pos, Refusal, Reshape, TextEdit, TextRange};
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::engine::solver::{Review, effort_of};
use crate::games::puzzlescript::lints;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::level::LevelText;
use crate::model::{
    Claim, ClaimKind, Context, Debugger, GridEditor, Level, Mutator, Outcome, Paint, Presentation, Profile, Puzzle,
    Reason, Replay, Scene, Solution, SolutionFields, Sprite, TextMap, Verdict, entries,
};
use crate::search::Stop;

pub struct ScriptLevel {
    file: Arc<ScriptFile>,
    index: usize,
    id: String,
    claims: Vec<Claim>,
    pub puzzle: Option<Arc<ScriptPuzzle>>,
}

impl ScriptLevel {
    pub fn new(file: Arc<ScriptFile>, index: usize, puzzle: Option<Arc<ScriptPuzzle>>) -> Self {
        let claims = file.intent.claims(&file.source, &file.syntax, index);
        Self { file, index, id: (index + 1).to_string(), claims, puzzle }
    }

    pub fn text(&self) -> LevelText<'_> {
        self.file.level(self.index)
    }

    /// The value of an option in the game's prelude.
    fn option(&self, name: &str) -> Option<&str> {
        Some(&self.file.syntax.prelude.get(name)?.value)
    }
}

impl Level for ScriptLevel {
    fn id(&self) -> &str {
        &self.id
    }

    /// A level has no title of its own, so it goes by the game's.
    fn title(&self) -> Option<&str> {
        self.option("title")
    }

    fn range(&self) -> TextRange {
        self.text().map.range
    }

    fn grid(&self) -> &dyn GridEditor {
        self
    }

    fn profile(&self, context: &Context) -> Profile {
        let outcome = context.outcome(self.index);
        let solution = outcome.and_then(Outcome::solution);
        let (width, height) = self.text().size();
        Profile {
            name: self.title().map(str::to_owned),
            axes: entries(json!({"length": solution.map(Solution::length), "effort": outcome.and_then(effort_of)})),
            facts: entries(json!({
                "author": self.option("author"),
                "width": width,
                "height": height,
                "par": self.par(),
                "moves": solution.map(|solution| &solution.moves),
            })),
            grids: vec![TextMap::as_written(self.text().rows().map(str::to_owned).collect())],
            ..Profile::default()
        }
    }

    fn properties(&self, _: &Context) -> Map<String, Value> {
        let Presentation { messages_before, messages_after, .. } = self.presentation();
        entries(json!({
            "author": self.text().note("author").map(|author| author.value).or(self.option("author")),
            "messages_before": messages_before,
            "messages_after": messages_after,
        }))
    }

    fn puzzle(&self) -> Option<Arc<dyn Puzzle>> {
        Some(self.puzzle.clone()?)
    }

    fn presentation(&self) -> Presentation {
        presentation::presentation(&self.file, self.index)
    }

    fn rule_message(&self, rule: usize) -> Option<&str> {
        presentation::rule_message(&self.file, rule)
    }

    fn debugger(&self) -> Option<Box<dyn Debugger + '_>> {
        Some(Box::new(ScriptDebugger { file: &self.file, puzzle: self.puzzle.as_ref()? }))
    }

    fn mutator(&self) -> Result<Box<dyn Mutator + '_>, Refusal> {
        let puzzle = self.puzzle.as_ref().ok_or("the level has errors")?;
        Ok(Box::new(ScriptMutator::new(self.text(), &self.file.intent, puzzle)?))
    }

    fn lens_range(&self) -> Option<TextRange> {
        Some(self.text().map.rows[0])
    }

    fn par(&self) -> Option<usize> {
        self.text().note("par")?.value.parse().ok()
    }

    fn written_solution(&self) -> Option<String> {
        Some(self.puzzle.as_ref()?.write_moves(&self.moves_to_replay()?))
    }

    fn is_won_at_start(&self, outcome: &Outcome) -> bool {
        outcome.solution().is_some_and(|solution| solution.length() == 0)
            || outcome.review::<Review>().is_some_and(|review| review.facts.meets_conditions)
    }

    fn moves_to_replay(&self) -> Option<Vec<u8>> {
        lints::written_moves(self.text(), self.puzzle.as_ref()?)
    }

    fn claims(&self) -> &[Claim] {
        &self.claims
    }

    fn claim_edits(&self, kind: ClaimKind, names: &[String]) -> Vec<TextEdit> {
        let text = (!names.is_empty()).then(|| format!("{}: {}", kind.key(), names.join(", ")));
        let replaced = self.file.intent.replace(&self.file.source, self.index, kind, text.as_deref());
        replaced.unwrap_or_else(|| text.iter().map(|text| self.text().add_comment(text)).collect())
    }

    fn object_name(&self, object: Object) -> String {
        self.file.syntax.names.objects[object].name.clone()
    }

    fn advice(&self, outcome: &Outcome) -> Option<String> {
        let facts = outcome.review::<Review>()?.facts;
        let line_of = |rule: usize| Some(self.file.source.line_of(self.file.syntax.rules.get(rule)?.range.start) + 1);
        match outcome.verdict {
            Verdict::Unknown { reason: Reason::Random, .. } => {
                Some(format!("see line {}", line_of(facts.random_rule?)?))
            }
            Verdict::Unknown { reason: Reason::Stopped(Stop::Runaway), .. } => {
                Some(format!("make the rule on line {} settle", line_of(facts.first_loop?.rule)?))
            }
            _ => None,
        }
    }

    fn solver_findings(&self, outcome: &Outcome, replay: Option<Replay>) -> Vec<Finding> {
        self.puzzle
            .as_ref()
            .map(|puzzle| lints::check_outcome(self.text(), puzzle, outcome, replay))
            .unwrap_or_default()
    }

    fn can_mend(&self, lint: &Lint) -> bool {
        lints::MENDABLE.iter().any(|mendable| mendable.id == lint.id)
    }

    fn solution_edits(&self, fields: SolutionFields, solution: &Solution) -> Vec<TextEdit> {
        let par =
            (fields != SolutionFields::Solution).then(|| self.text().set_note("par", &solution.length().to_string()));
        let moves = (fields != SolutionFields::Par).then(|| self.text().set_note("solution", &solution.moves));
        par.into_iter().chain(moves).flatten().collect()
    }
}

impl GridEditor for ScriptLevel {
    fn size(&self) -> Option<(usize, usize)> {
        self.text().is_sound().then(|| self.text().size())
    }

    fn cell_at(&self, offset: usize) -> Option<Pos> {
        self.text().cells().filter(|(_, cell)| cell.range.touches(offset)).last().map(|(pos, _)| pos)
    }

    fn scene(&self, _: Option<&Outcome>, route: Option<&Solution>) -> Option<Scene> {
        scene::scene(self.text(), self.puzzle.as_deref().zip(route))
    }

    fn board(&self) -> Option<Board> {
        (!self.text().map.is_broken).then(|| self.text().board())
    }

    fn characters(&self) -> Option<Grid<char>> {
        Some(self.text().characters())
    }

    fn sprites(&self) -> Vec<Sprite> {
        picture::sprites(&self.file.syntax)
    }

    fn glyphs(&self, board: &Board) -> Grid<char> {
        picture::glyphs(&self.file.syntax, board)
    }

    fn paint(&self, cells: &[Pos], paint: Paint) -> Result<Vec<TextEdit>, Refusal> {
        paint::paint(self.text(), cells, paint)
    }

    fn reshape(&self, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
        scene::reshape(self.text(), reshape)
    }
}
