//! One level of a document, which is the unit that is solved, drawn, played and varied.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{
    Claim, ClaimKind, Context, Debugger, GridEditor, Mutator, Outcome, Presentation, Profile, Puzzle, Replay, Solution,
    TileMap,
};
use crate::base::{Finding, Lint, Object, Refusal, TextEdit, TextRange};

/// A level as it is written. A game without a solver implements only the methods that have no default.
pub trait Level: Send + Sync {
    /// The level's id in JSON output.
    fn id(&self) -> &str;

    /// The title that players see.
    fn title(&self) -> Option<&str>;

    /// All the text that belongs to it.
    fn range(&self) -> TextRange;

    fn grid(&self) -> &dyn GridEditor;

    /// Its figures, for `list`, `show` and `axes`.
    fn profile(&self, context: &Context) -> Profile;

    /// What an engine needs to know of it besides its board, par and solution. `docs/formats.md` lists the keys.
    fn properties(&self, context: &Context) -> Map<String, Value>;

    /// The level as a Tiled map. Absent in a game whose files bring their own art, and while it has errors.
    fn tile_map(&self, _: &Context) -> Option<TileMap> {
        None
    }

    /// The puzzle to play and solve, or `None` while errors keep the level from being played.
    fn puzzle(&self) -> Option<Arc<dyn Puzzle>> {
        None
    }

    /// How the game shows it in play.
    fn presentation(&self) -> Presentation {
        Presentation::default()
    }

    /// The text of the message that a rule shows, given the rule's number.
    fn rule_message(&self, _rule: usize) -> Option<&str> {
        None
    }

    /// What traces and explains its rules. Absent in a game without rules, and while it cannot be played.
    fn debugger(&self) -> Option<Box<dyn Debugger + '_>> {
        None
    }

    /// What the transformer needs to make variants of it, or the reason why there can be none.
    fn mutator(&self) -> Result<Box<dyn Mutator + '_>, Refusal> {
        Err("only ice and PuzzleScript levels can be transformed".into())
    }

    /// Where the level's code lenses go, or `None` while too little has been typed to tell.
    fn lens_range(&self) -> Option<TextRange> {
        None
    }

    /// The difficulty that its author declared, which is shown beside its verdict.
    fn difficulty(&self) -> Option<&'static str> {
        None
    }

    fn par(&self) -> Option<usize> {
        None
    }

    /// Whether a solved level without par gets a finding for that.
    fn needs_par(&self) -> bool {
        false
    }

    /// The moves that its text gives as its solution, in the letters of its puzzle.
    fn written_solution(&self) -> Option<String> {
        None
    }

    /// Whether an outcome shows that the level's goal is met before the first move, so that par would mean nothing.
    fn is_won_at_start(&self, _: &Outcome) -> bool {
        false
    }

    /// The numbered moves of its written solution, in a game where replaying them can be slow. They are replayed in the
    /// background, and the result goes to [`Self::solver_findings`].
    fn moves_to_replay(&self) -> Option<Vec<u8>> {
        None
    }

    /// What its author says that it needs and avoids.
    fn claims(&self) -> &[Claim] {
        &[]
    }

    /// The edits that make these names the level's only claims of one kind. Empty if they are already.
    fn claim_edits(&self, _kind: ClaimKind, _names: &[String]) -> Vec<TextEdit> {
        Vec::new()
    }

    /// What the level's text calls an object.
    fn object_name(&self, object: Object) -> String {
        self.grid().sprites().swap_remove(object).name
    }

    /// What would help a level whose verdict is unknown, where the game can say more than the reason alone does.
    fn advice(&self, _: &Outcome) -> Option<String> {
        None
    }

    /// The findings that follow from solving it, and from replaying its written solution once that is done.
    ///
    /// They are kept until an edit touches the level or a place that they point to, or changes the puzzle's key.
    fn solver_findings(&self, _outcome: &Outcome, _replay: Option<Replay>) -> Vec<Finding> {
        Vec::new()
    }

    /// Whether changing some cells can clear findings of a lint, so that `mend` is offered for them.
    fn can_mend(&self, _: &Lint) -> bool {
        false
    }

    /// The edits that write par, the moves or both into the file. Empty if it already has them.
    fn solution_edits(&self, _fields: SolutionFields, _solution: &Solution) -> Vec<TextEdit> {
        Vec::new()
    }

    /// The key of its puzzle.
    fn key(&self) -> Option<u128> {
        self.puzzle().map(|puzzle| puzzle.key())
    }
}

/// What a file can state about a level's solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionFields {
    Par,
    Solution,
    ParAndSolution,
}
