//! The transformer's work on a level, and the edits that adopt a result. Each is replayed before it is offered.

use std::path::{Path, PathBuf};

use super::{Analysis, Tier, Workspace, disk};
use crate::base::words::count;
use crate::base::{Board, Pos, TextEdit};
use crate::games::{GAMES, TRANSFORM_EXTENSION};
use crate::model::{Document, Input, Key, Solution, SolutionFields, Status};
use crate::search::Limits;
use crate::transform::{GenerateOptions, Metrics, Mutator, ParsedScript, Preset, Suggestion};

/// What the designer's own rules are called beside the presets.
pub const OWN_RULES: &str = "own";

/// A suggestion in its level's own terms.
pub struct VerifiedSuggestion {
    pub rows: Vec<String>,
    pub legend: Vec<(char, String)>,
    pub board: Board,
    pub changed: Vec<Pos>,
    pub metrics: Metrics,
    pub solution: Solution,
    pub edits: Vec<TextEdit>,
}

impl VerifiedSuggestion {
    pub fn title(&self) -> String {
        let (moves, doubt) =
            (count(self.solution.length(), "move"), if self.solution.is_shortest { "" } else { " or fewer" });
        format!("{moves}{doubt} · effort {} · {}", self.metrics.effort, count(self.changed.len(), "change"))
    }

    /// The keys that the command line and the server both give.
    pub fn to_json(&self) -> serde_json::Value {
        let Self { rows, legend, metrics, solution, changed, .. } = self;
        let legend: std::collections::BTreeMap<_, _> = legend.iter().cloned().collect();
        serde_json::json!({
            "grid": rows, "effort": metrics.effort, "length": solution.length(), "moves": solution.moves,
            "optimal": solution.is_shortest, "changes": changed.len(), "legend": legend,
        })
    }
}

/// `lake.transform` for `lake.ice.yaml`.
pub fn rules_path(level: &Path) -> PathBuf {
    let name = level.file_name().unwrap_or_default().to_string_lossy();
    let stem = extensions().find_map(|extension| Input::stem_of(&name, &[extension]));
    level.with_file_name(format!("{}.{TRANSFORM_EXTENSION}", stem.unwrap_or(&name)))
}

fn extensions() -> impl Iterator<Item = &'static str> {
    GAMES.iter().flat_map(|game| game.extensions()).copied()
}

impl Workspace {
    /// The level file that a file of rules is checked against.
    pub(super) fn level_file_of(&mut self, rules: &Path) -> Option<PathBuf> {
        let mut siblings =
            extensions().map(|extension| rules.with_extension(extension)).filter(|_| rules_path(rules) == rules);
        siblings.find(|path| {
            if path != rules && path.is_file() {
                self.read_once(path);
            }
            self.document(path).is_some_and(|document| document.vocabulary().is_some())
        })
    }

    /// The text of the rules beside a level file, from their buffer or else from disk.
    pub fn rules_beside(&self, level: &Path) -> Option<String> {
        let path = rules_path(level);
        Some(self.buffers.get(&path).cloned().or_else(|| disk::read(&path).ok())?.source.text().to_owned())
    }
}

impl Analysis {
    /// Absent for a game that has no solver.
    pub fn limits(&self, tier: Tier) -> Option<Limits> {
        Some(self.inputs.budget?.limits(tier))
    }

    /// The names of what can be run on a level, with their purposes. `beside` is the text of its file of rules.
    pub fn scripts(&self, level: usize, beside: Option<&str>) -> Vec<(&'static str, &'static str)> {
        let Ok(mutator) = self.document.mutator(level) else { return Vec::new() };
        let own =
            (beside.is_some() || self.document.own_rules().is_some()).then_some((OWN_RULES, "run your own rules"));
        let presets = Preset::ALL.into_iter().filter(|preset| preset.scripts(&*mutator).is_ok());
        own.into_iter().chain(presets.map(|preset| (preset.name(), preset.purpose()))).collect()
    }

    /// For a preset's name, or for the designer's own rules: those in the level's file, or else those beside it.
    pub fn options(
        &self,
        mutator: &dyn Mutator,
        script: &str,
        beside: Option<&str>,
        limits: Limits,
    ) -> Result<GenerateOptions, String> {
        if script != OWN_RULES {
            return Preset::named(script)
                .ok_or_else(|| format!("there is no preset called {}", crate::base::words::quoted(script)))?
                .options(mutator, limits);
        }
        let beside = beside.map(|text| ParsedScript::of_text(text, Some(mutator.vocabulary().clone())));
        let parsed =
            self.document.own_rules().or(beside.as_ref()).ok_or("this level has no transform rules of its own")?;
        match parsed.error() {
            Some(error) => Err(format!("the transform rules have an error: {}", error.message)),
            None => Ok(GenerateOptions::new(vec![parsed.script.clone()], limits)),
        }
    }

    /// The error says why the level's file cannot take it.
    pub fn verify_suggestion(
        &self,
        level: usize,
        mutator: &dyn Mutator,
        suggestion: &Suggestion,
    ) -> Result<VerifiedSuggestion, String> {
        let &Suggestion { ref grid, metrics, ref moves, is_shortest } = suggestion;
        let (written, solution) = (mutator.write(grid)?, Solution { moves: moves.clone(), is_shortest, count: None });
        let mut edits = self.document.solution_edits(
            level,
            if is_shortest { SolutionFields::ParAndSolution } else { SolutionFields::Solution },
            &solution,
        );
        edits.extend(written.edits);
        edits.sort_by_key(|edit| edit.range);
        let after = self.document_after(&edits).filter(|after| after.levels().len() == self.document.levels().len());
        if !after.is_some_and(|after| wins(&*after, level, &solution.moves)) {
            return Err("a suggestion could not be written into this file without changing how it plays".to_owned());
        }
        let changed = grid.changes(mutator.original()).collect();
        Ok(VerifiedSuggestion {
            rows: written.rows,
            legend: written.legend,
            board: written.board,
            changed,
            metrics,
            solution,
            edits,
        })
    }

    /// The edits that make some moves the level's solution. The error says why they are none.
    pub fn save_solution(&self, level: usize, moves: &str) -> Result<Vec<TextEdit>, String> {
        let solution = Solution { moves: moves.to_ascii_uppercase(), is_shortest: false, count: None };
        let is_valid = solution.moves.chars().all(|letter| "UDLRX".contains(letter))
            && wins(&*self.document, level, &solution.moves);
        is_valid
            .then(|| self.document.solution_edits(level, SolutionFields::Solution, &solution))
            .ok_or_else(|| "these moves do not win the level".to_owned())
    }
}

/// Whether the last of the moves wins.
fn wins(document: &dyn Document, level: usize, moves: &str) -> bool {
    document.play(level, "").is_some_and(|mut play| {
        let mut press = |key| play.status() == Status::Playing && play.press(key).is_ok();
        moves.chars().all(|letter| Key::from_letter(letter).is_some_and(&mut press)) && play.status() == Status::Won
    })
}
