//! An ice file as the rest of the program sees it. It holds one level, so one value is the document, its level and
//! that level's grid.

use std::any::Any;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::mutator::IceMutator;
use super::{art, editing, format, formats, hover, profile, reshape, scene};
use crate::base::{
    Board, Completion, Finding, Grid, Lint, Markup, Object, Pos, Refusal, Reshape, Source, Spanned, TextEdit,
    TextRange, Token,
};
use crate::games::ice::engine::solver::IcePuzzle;
use crate::games::ice::lints;
use crate::games::ice::syntax::difficulty::Difficulty;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::moves::letters;
use crate::games::ice::syntax::tile::Tile;
use crate::games::ice::syntax::vocabulary::vocabulary;
use crate::model::{
    CampaignPosition, Claim, ClaimKind, Context, Document, GridEditor, InlayHint, Input, LanguageFeatures, Level,
    Mechanic, Mutator, Outcome, OutlineItem, Paint, PathCell, Profile, Puzzle, Replay, Scene, Solution, SolutionFields,
    Sprite, TileMap, Vocabulary,
};
use crate::transform::ParsedScript;
use crate::yaml::edit;

pub struct IceDocument {
    file: IceFile,
    puzzle: Option<Arc<IcePuzzle>>,
    /// The kinds of special tile that the level has.
    mechanics: Vec<Mechanic>,
}

impl IceDocument {
    pub fn load(input: &Input) -> Self {
        let file = IceFile::load(input);
        let tiles = Tile::MECHANICS.into_iter().filter(|&tile| file.level().is_some_and(|level| level.has(tile)));
        let mechanics = tiles.map(Tile::mechanic).collect();
        Self { puzzle: file.level.clone().map(|level| Arc::new(IcePuzzle::new(level))), mechanics, file }
    }
}

impl Document for IceDocument {
    fn source(&self) -> &Arc<Source> {
        &self.file.source
    }

    fn syntax(&self) -> &dyn Any {
        &self.file
    }

    fn level_count(&self) -> usize {
        1
    }

    fn level(&self, _: usize) -> &dyn Level {
        self
    }

    fn copy_edits(&self) -> Vec<TextEdit> {
        let IceFile { source, tree, .. } = &self.file;
        let remove = |key| edit::remove_entry(source, tree.root.as_ref()?, tree.entry(key)?);
        ["id", "order"].into_iter().filter_map(remove).collect()
    }

    fn findings(&self, context: &Context) -> Vec<Finding> {
        let transform = self.file.transform.iter().flat_map(|rules| &rules.findings);
        self.file.load_errors.iter().chain(transform).cloned().chain(lints::check(&self.file, context)).collect()
    }

    fn mechanics(&self) -> &[Mechanic] {
        &self.mechanics
    }

    fn campaign_position(&self) -> Option<&CampaignPosition> {
        Some(&self.file.position)
    }

    fn comments(&self) -> &[TextRange] {
        &self.file.tree.comments
    }

    fn add_comment(&self, _: usize, text: &str) -> Option<TextEdit> {
        Some(edit::add_heading(&self.file.source, text))
    }

    fn vocabulary(&self) -> Option<Vocabulary> {
        Some(vocabulary(&self.file.legend))
    }

    fn format(&self) -> Option<Result<String, Refusal>> {
        Some(format::format(&self.file))
    }
}

impl LanguageFeatures for IceDocument {
    fn hover(&self, offset: usize, context: &Context) -> Option<(TextRange, Markup)> {
        let in_rules = self.file.transform.as_ref().and_then(|rules| rules.hover(offset));
        in_rules.or_else(|| hover::hover(&self.file, self.puzzle.as_deref(), offset, context))
    }

    fn complete(&self, offset: usize, _: &Context) -> Vec<Completion> {
        match &self.file.transform {
            Some(rules) if self.file.range_of("transform").touches(offset) => rules.complete(&self.file.source, offset),
            _ => editing::complete(&self.file, offset),
        }
    }

    fn tokens(&self) -> Vec<Spanned<Token>> {
        let in_rules = self.file.transform.iter().flat_map(ParsedScript::tokens);
        editing::tokens(&self.file).into_iter().chain(in_rules).collect()
    }

    fn hints(&self, context: &Context) -> Vec<InlayHint> {
        let solution = context.outcome(0).and_then(Outcome::solution);
        solution.into_iter().flat_map(|solution| editing::hints(&self.file, solution)).map(InlayHint::from).collect()
    }

    fn highlights(&self, offset: usize) -> Vec<TextRange> {
        editing::highlights(&self.file, offset)
    }

    fn outline(&self) -> Vec<OutlineItem> {
        vec![OutlineItem::of_level(&self.file.tree, self, &self.file.position)]
    }
}

impl Level for IceDocument {
    fn id(&self) -> &str {
        &self.file.position.id
    }

    fn title(&self) -> Option<&str> {
        self.file.tree.text_of("name")
    }

    fn range(&self) -> TextRange {
        TextRange::sized(0, self.file.source.text().len())
    }

    fn grid(&self) -> &dyn GridEditor {
        self
    }

    fn profile(&self, context: &Context) -> Profile {
        profile::profile(&self.file, self.puzzle.as_deref(), context.outcome(0))
    }

    fn properties(&self, _: &Context) -> Map<String, Value> {
        formats::properties(&self.file)
    }

    fn tile_map(&self, _: &Context) -> Option<TileMap> {
        formats::tile_map(&self.file)
    }

    fn puzzle(&self) -> Option<Arc<dyn Puzzle>> {
        Some(self.puzzle.clone()?)
    }

    fn mutator(&self) -> Result<Box<dyn Mutator + '_>, Refusal> {
        Ok(Box::new(IceMutator::new(&self.file).ok_or("the grid has errors")?))
    }

    fn lens_range(&self) -> Option<TextRange> {
        self.file.grid_key
    }

    fn difficulty(&self) -> Option<&'static str> {
        self.file.difficulty.map(Difficulty::name)
    }

    fn par(&self) -> Option<usize> {
        self.file.par
    }

    fn needs_par(&self) -> bool {
        true
    }

    fn written_solution(&self) -> Option<String> {
        Some(letters(self.file.solution.as_ref()?.iter().map(|written| written.dir)))
    }

    fn claims(&self) -> &[Claim] {
        &self.file.claims
    }

    fn claim_edits(&self, kind: ClaimKind, names: &[String]) -> Vec<TextEdit> {
        Vec::from_iter(self.file.claim_edit(kind, names))
    }

    fn object_name(&self, object: Object) -> String {
        Tile::ALL[object].name().to_owned()
    }

    fn solver_findings(&self, outcome: &Outcome, _: Option<Replay>) -> Vec<Finding> {
        lints::check_outcome(&self.file, outcome)
    }

    fn can_mend(&self, lint: &Lint) -> bool {
        lints::MENDABLE.iter().any(|mendable| mendable.id == lint.id)
    }

    fn solution_edits(&self, fields: SolutionFields, solution: &Solution) -> Vec<TextEdit> {
        self.file.solution_edits(fields, solution)
    }
}

impl GridEditor for IceDocument {
    fn size(&self) -> Option<(usize, usize)> {
        self.file.rows.size()
    }

    fn cell_at(&self, offset: usize) -> Option<Pos> {
        self.file.rows.cell_near(offset)
    }

    fn scene(&self, outcome: Option<&Outcome>, route: Option<&Solution>) -> Option<Scene> {
        scene::scene(&self.file, self.puzzle.as_deref(), outcome, route)
    }

    fn characters(&self) -> Option<Grid<char>> {
        self.file.rows.grid()
    }

    fn sprites(&self) -> Vec<Sprite> {
        art::sprites()
    }

    fn glyphs(&self, board: &Board) -> Grid<char> {
        scene::glyphs(&self.file, board)
    }

    fn paint(&self, cells: &[Pos], paint: Paint) -> Result<Vec<TextEdit>, Refusal> {
        scene::paint(&self.file, cells, paint)
    }

    fn reshape(&self, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
        reshape::reshape(&self.file, reshape)
    }

    fn path(&self, solution: &Solution) -> Vec<PathCell> {
        editing::path(&self.file, solution)
    }
}
