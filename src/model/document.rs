//! One version of one file, as its game understands it.

use std::any::Any;
use std::sync::Arc;

use super::{Outcome, OutlineItem, Play, Profile, Puzzle, Reference, Scene, Solution, Sprite, Symbol, Vocabulary};
use crate::base::{
    Board, Colour, Completion, Dir, Finding, Fix, Grid, Markup, Pos, Reshape, Source, Spanned, TextEdit, TextRange,
    Token,
};
use crate::search::Limits;
use crate::transform::{Mutator, ParsedScript};

pub trait Document: Any + Send + Sync {
    fn source(&self) -> &Arc<Source>;

    fn levels(&self) -> &[Level];

    /// The file's place among its neighbours, in a game that has campaigns.
    fn place(&self) -> Option<&CampaignPosition> {
        None
    }

    fn comments(&self) -> &[TextRange] {
        &[]
    }

    /// The edit that adds a comment about whatever is at `offset`: its level, or else the whole file.
    fn add_comment(&self, _offset: usize, _text: &str) -> Option<TextEdit> {
        None
    }

    /// The findings that hold whatever the solver says.
    fn findings(&self, context: &Context) -> Vec<Finding>;

    /// The findings that follow from a level's outcome.
    fn solver_findings(&self, _level: usize, _outcome: &Outcome) -> Vec<Finding> {
        Vec::new()
    }

    /// What the file declares about a level, to be shown beside its verdict.
    fn label(&self, _level: usize) -> Option<&'static str> {
        None
    }

    /// The edits that write facts about a solution into the file. Empty if it already states them.
    fn solution_edits(&self, _level: usize, _stated: SolutionFields, _solution: &Solution) -> Vec<TextEdit> {
        Vec::new()
    }

    fn hover(&self, _offset: usize, _context: &Context) -> Option<(TextRange, Markup)> {
        None
    }

    fn complete(&self, _offset: usize, _context: &Context) -> Vec<Completion> {
        Vec::new()
    }

    fn tokens(&self) -> Vec<Spanned<Token>> {
        Vec::new()
    }

    /// The colours that the text names.
    fn colours(&self) -> Vec<Spanned<Colour>> {
        Vec::new()
    }

    /// How each object of a board is drawn.
    fn sprites(&self) -> Vec<Sprite> {
        Vec::new()
    }

    /// A board in characters.
    fn glyphs(&self, board: &Board) -> Grid<char> {
        board.map(|_| ' ')
    }

    /// What players see the level called.
    fn title(&self) -> Option<&str> {
        None
    }

    /// Absent unless the grid is a rectangle.
    fn scene(&self, _level: usize, _outcome: Option<&Outcome>) -> Option<Scene> {
        None
    }

    /// The cells lie inside the level's scene. Absent for a character that is not in its palette.
    fn paint(&self, _level: usize, _cells: &[Pos], _character: char) -> Option<Vec<TextEdit>> {
        None
    }

    /// The names that transform rules can use.
    fn vocabulary(&self) -> Option<Vocabulary> {
        None
    }

    /// The transform rules that the file itself holds.
    fn own_rules(&self) -> Option<&ParsedScript> {
        None
    }

    /// The error says why the transformer cannot work on the level.
    fn mutator(&self, _level: usize) -> Result<Box<dyn Mutator + '_>, String> {
        Err("only ice and PuzzleScript levels can be transformed".to_owned())
    }

    /// The fixes that take a search to find, each within the limits.
    fn search_for_fixes(&self, _finding: &Finding, _limits: &Limits) -> Vec<Fix> {
        Vec::new()
    }

    /// Absent for a level that cannot be played.
    fn play(&self, _level: usize, _seed: &str) -> Option<Box<dyn Play>> {
        None
    }

    fn par(&self, _level: usize) -> Option<usize> {
        None
    }

    /// Notes to show at offsets. They are all at the ends of lines, so that no column of a grid shifts.
    fn hints(&self, _context: &Context) -> Vec<(usize, String)> {
        Vec::new()
    }

    /// The text that belongs with what is at `offset`.
    fn highlights(&self, _offset: usize) -> Vec<TextRange> {
        Vec::new()
    }

    /// A solution drawn over the grid, a mark for each cell.
    fn path(&self, _level: usize, _solution: &Solution) -> Vec<PathCell> {
        Vec::new()
    }

    /// The file's tidy text, or the reason why it is left alone. Absent for a format that has no tidy form.
    fn format(&self) -> Option<Result<String, String>> {
        None
    }

    /// The level and the cell that are written at an offset.
    fn cell_at(&self, _offset: usize) -> Option<(usize, Pos)> {
        None
    }

    /// Absent unless the grid is a sound rectangle.
    fn grid_size(&self, _level: usize) -> Option<(usize, usize)> {
        None
    }

    /// Reshapes a grid, and mends whatever refers to it. The error says why that cannot be done.
    fn reshape(&self, _level: usize, _reshape: Reshape) -> Result<Vec<TextEdit>, String> {
        Err("this file has no grid".to_owned())
    }

    /// Figures to show above lines. One that errors hide keeps its place, so that the text does not jump.
    fn captions(&self, _context: &Context) -> Vec<Spanned<Option<String>>> {
        Vec::new()
    }

    fn profile(&self, _level: usize, _context: &Context) -> Option<Profile> {
        None
    }

    fn outline(&self) -> Vec<OutlineItem> {
        Vec::new()
    }

    /// Every place that names or defines something. Where two share a place, the first is what a rename there means.
    fn references(&self) -> Vec<Reference> {
        Vec::new()
    }

    /// This file's share of a rename. The error says why the name will not do.
    fn rename(&self, _symbol: &Symbol, _name: &str) -> Result<Vec<TextEdit>, String> {
        Ok(Vec::new())
    }
}

pub struct Level {
    /// As in JSON output.
    pub id: String,
    /// Where its lenses go. Absent while too little has been typed to tell.
    pub anchor: Option<TextRange>,
    /// All the text that belongs to it.
    pub range: TextRange,
    /// Absent while errors keep the level from being played.
    pub puzzle: Option<Arc<dyn Puzzle>>,
}

impl Level {
    pub fn key(&self) -> Option<u128> {
        self.puzzle.as_ref().map(|puzzle| puzzle.key())
    }
}

/// A cell on a solution's path.
pub struct PathCell {
    pub pos: Pos,
    pub range: TextRange,
    /// Of the move, from 1.
    pub number: usize,
    pub dir: Dir,
    /// The move starts here.
    pub is_turn: bool,
    /// An arrow here hides nothing.
    pub is_blank: bool,
}

/// What identifies and orders the levels of a campaign.
#[derive(Clone, Debug)]
pub struct CampaignPosition {
    pub id: String,
    pub id_range: TextRange,
    /// Absent for a level outside the campaign.
    pub order: Option<i64>,
}

/// What a document cannot know by itself.
#[derive(Clone, Default)]
pub struct Context {
    /// What the solver has found so far, for each level.
    pub outcomes: Vec<Option<Arc<Outcome>>>,
    pub book: Option<Arc<dyn Document>>,
    /// The last two levels before this one in its campaign, the nearer first. Absent outside a campaign.
    pub before: Option<Vec<Arc<dyn Document>>>,
    /// The campaign's last level, for a level that has no place in it yet.
    pub last: Option<Arc<dyn Document>>,
}

impl Context {
    /// As the game's own type.
    pub fn book<T: Document>(&self) -> Option<&T> {
        downcast(self.book.as_ref()?)
    }

    /// As the game's own type.
    pub fn before<T: Document>(&self) -> impl Iterator<Item = &T> {
        self.before.iter().flatten().map_while(downcast)
    }

    pub fn outcome(&self, level: usize) -> Option<&Outcome> {
        self.outcomes.get(level)?.as_deref()
    }
}

pub fn downcast<T: Document>(document: &Arc<dyn Document>) -> Option<&T> {
    (&**document as &dyn Any).downcast_ref()
}

/// The facts that a file can state about its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionFields {
    Par,
    Solution,
    ParAndSolution,
}
