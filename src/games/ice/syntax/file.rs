//! An ice level's text, read as far as it can be.

use std::sync::Arc;

use super::OWN_EXTENSIONS;
use super::difficulty::{Difficulty, Requirements};
use super::level::IceLevel;
use super::moves::{self, WrittenMove};
use super::schema::{LARGEST_SIDE, SCHEMA};
use super::tile::{Legend, Tile};
use crate::base::words::quoted;
use crate::base::{
    Board, Completion, Finding, Fix, Grid, Markup, Pos, Reshape, Source, Spanned, TextEdit, TextRange, Token,
};
use crate::games::ice::engine::play::Session;
use crate::games::ice::engine::solver::IcePuzzle;
use crate::games::ice::ide::profile::profile;
use crate::games::ice::ide::{art, editing, format, hover, mutator, reshape, scene};
use crate::games::ice::lints;
use crate::model::{
    CampaignPosition, Context, Document, Input, Level, Outcome, OutlineItem, PathCell, Play, Profile, Puzzle, Scene,
    Solution, SolutionFields, Sprite, Vocabulary,
};
use crate::search::Limits;
use crate::transform::{Mutator, ParsedScript};
use crate::yaml::{self, Record, RowReader, Rows, Style, Tree, edit};

pub struct IceFile {
    pub source: Arc<Source>,
    pub tree: Arc<Tree>,
    pub legend: Legend,
    pub rows: Rows,
    pub difficulty: Option<Difficulty>,
    pub par: Option<usize>,
    pub health: u64,
    pub transform: Option<ParsedScript>,
    pub solution: Option<Vec<WrittenMove>>,
    /// Absent while errors keep the level from being played.
    pub puzzle: Option<Arc<IcePuzzle>>,
    pub load_errors: Vec<Finding>,
    place: CampaignPosition,
    entry: Level,
}

impl IceFile {
    pub fn load(input: &Input) -> Self {
        let (source, tree) = (input.source.clone(), input.tree().clone());
        let mut load_errors = Vec::new();
        let record = yaml::check(&SCHEMA, &source, &tree, &mut load_errors);
        let legend = legend(&record);
        let rows = rows(&source, &tree, &record, &legend, &mut load_errors);
        let health = record.integer("health").unwrap_or_default().unsigned_abs();
        let level =
            rows.grid().filter(|_| load_errors.is_empty()).and_then(|grid| IceLevel::new(&grid, &legend, health));
        let puzzle = level.map(|level| Arc::new(IcePuzzle::new(level)));
        // Moves that cannot be read leave the level playable, so that the solver can replace them.
        let solution = record.get("solution").map(|value| moves::read(&source, value.node));
        let solution = solution.and_then(|moves| moves.map_err(|error| load_errors.push(*error)).ok());
        let stem = input.stem(OWN_EXTENSIONS).or_else(|| source.path.file_stem()?.to_str()).unwrap_or_default();
        let place = CampaignPosition {
            id: record.text("id").unwrap_or(stem).to_owned(),
            id_range: record.get("id").map_or(source.line_range(0), |id| id.range()),
            order: record.integer("order"),
        };
        let entry = Level {
            id: place.id.clone(),
            anchor: record.entry("grid").map(|grid| grid.key.range),
            range: TextRange::sized(0, source.text().len()),
            puzzle: puzzle.clone().map(|puzzle| puzzle as Arc<dyn Puzzle>),
        };
        let difficulty = record.choice("difficulty", &Difficulty::ALL);
        let par = record.integer("par").and_then(|par| par.try_into().ok());
        let rules = record.get("transform").filter(|rules| rules.node.text().is_some());
        let transform =
            rules.map(|rules| ParsedScript::new(&rules.node.characters(&source), Some(mutator::vocabulary(&legend))));
        Self {
            source,
            tree,
            legend,
            rows,
            difficulty,
            par,
            health,
            transform,
            solution,
            puzzle,
            load_errors,
            place,
            entry,
        }
    }

    pub fn level(&self) -> Option<&IceLevel> {
        self.puzzle.as_ref().map(|puzzle| &puzzle.level)
    }

    pub fn requirements(&self) -> Requirements {
        Requirements::of(self.difficulty)
    }

    pub fn is_tutorial(&self) -> bool {
        self.difficulty == Some(Difficulty::Tutorial)
    }

    /// Where a tile is written, even in a grid that is not playable.
    pub fn cells_of(&self, tile: Tile) -> impl Iterator<Item = Pos> {
        let characters: Vec<_> = self.legend.characters(tile).collect();
        self.rows.cells().filter(move |(_, cell)| characters.contains(&cell.character)).map(|(pos, _)| pos)
    }

    /// The value of a key, or else the key `grid`.
    pub fn range_of(&self, key: &str) -> TextRange {
        self.tree.range_of(key).unwrap_or(self.rows.key)
    }

    pub fn set(&self, key: &str, value: &str) -> Option<TextEdit> {
        edit::set_key(&self.source, &self.tree, SCHEMA.root, key, value)
    }

    /// The character that an edit writes for a tile: the grid's own habit, but never a space at a block's edge.
    pub fn character_for(&self, tile: Tile, pos: Pos) -> Option<char> {
        let at_edge = self.rows.is_block && (pos.x == 0 || pos.x + 1 >= self.rows.width);
        let fitting: Vec<_> = self.legend.characters(tile).filter(|character| !at_edge || *character != ' ').collect();
        let used = self.rows.cells().map(|(_, cell)| cell.character).find(|character| fitting.contains(character));
        used.or(fitting.first().copied())
    }

    pub fn paint(&self, cells: impl IntoIterator<Item = Pos>, tile: Tile) -> Vec<TextEdit> {
        let [edge, inner] = [0, 1].map(|x| self.character_for(tile, Pos::new(x, 0)));
        let character = |pos: Pos| if pos.x == 0 || pos.x + 1 >= self.rows.width { edge } else { inner };
        self.rows.paint(&self.source, cells.into_iter().filter_map(|pos| Some((pos, character(pos)?))))
    }
}

impl Document for IceFile {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn levels(&self) -> &[Level] {
        std::slice::from_ref(&self.entry)
    }

    fn place(&self) -> Option<&CampaignPosition> {
        Some(&self.place)
    }

    fn comments(&self) -> &[TextRange] {
        &self.tree.comments
    }

    fn add_comment(&self, _: usize, text: &str) -> Option<TextEdit> {
        Some(edit::add_heading(&self.source, text))
    }

    fn findings(&self, context: &Context) -> Vec<Finding> {
        let transform = self.transform.iter().flat_map(|rules| &rules.findings);
        self.load_errors.iter().chain(transform).cloned().chain(lints::check(self, context)).collect()
    }

    fn solver_findings(&self, _: usize, outcome: &Outcome) -> Vec<Finding> {
        lints::check_outcome(self, outcome)
    }

    fn label(&self, _: usize) -> Option<&'static str> {
        self.difficulty.map(Difficulty::name)
    }

    fn solution_edits(&self, _: usize, stated: SolutionFields, solution: &Solution) -> Vec<TextEdit> {
        let par = (stated != SolutionFields::Solution).then(|| self.set("par", &solution.length().to_string()));
        let moves = (stated != SolutionFields::Par).then(|| self.set("solution", &solution.moves));
        par.into_iter().chain(moves).flatten().collect()
    }

    fn cell_at(&self, offset: usize) -> Option<(usize, Pos)> {
        self.rows.cell_near(offset).map(|pos| (0, pos))
    }

    fn grid_size(&self, _: usize) -> Option<(usize, usize)> {
        self.rows.size()
    }

    fn reshape(&self, _: usize, reshape: Reshape) -> Result<Vec<TextEdit>, String> {
        reshape::reshape(self, reshape)
    }

    fn tokens(&self) -> Vec<Spanned<Token>> {
        editing::tokens(self).into_iter().chain(self.transform.iter().flat_map(ParsedScript::tokens)).collect()
    }

    fn sprites(&self) -> Vec<Sprite> {
        art::sprites()
    }

    fn play(&self, _: usize, _: &str) -> Option<Box<dyn Play>> {
        Some(Box::new(Session::new(self.puzzle.clone()?, self.par)))
    }

    fn par(&self, _: usize) -> Option<usize> {
        self.par
    }

    fn glyphs(&self, board: &Board) -> Grid<char> {
        scene::glyphs(self, board)
    }

    fn title(&self) -> Option<&str> {
        self.tree.entry("name")?.value.text()
    }

    fn scene(&self, _: usize, outcome: Option<&Outcome>) -> Option<Scene> {
        scene::scene(self, outcome)
    }

    fn paint(&self, _: usize, cells: &[Pos], character: char) -> Option<Vec<TextEdit>> {
        scene::paint(self, cells, character)
    }

    fn vocabulary(&self) -> Option<Vocabulary> {
        Some(mutator::vocabulary(&self.legend))
    }

    fn own_rules(&self) -> Option<&ParsedScript> {
        self.transform.as_ref()
    }

    fn mutator(&self, _: usize) -> Result<Box<dyn Mutator + '_>, String> {
        Ok(Box::new(mutator::IceMutator::new(self).ok_or("the grid has errors")?))
    }

    fn search_for_fixes(&self, finding: &Finding, limits: &Limits) -> Vec<Fix> {
        lints::one_tile_fixes(self, finding, limits)
    }

    fn highlights(&self, offset: usize) -> Vec<TextRange> {
        editing::highlights(self, offset)
    }

    fn complete(&self, offset: usize, _: &Context) -> Vec<Completion> {
        match self.transform.as_ref().filter(|_| self.range_of("transform").touches(offset)) {
            Some(rules) => rules.complete(&self.source, offset),
            None => editing::complete(self, offset),
        }
    }

    fn hints(&self, context: &Context) -> Vec<(usize, String)> {
        context
            .outcome(0)
            .and_then(Outcome::solution)
            .map(|solution| editing::hints(self, solution))
            .unwrap_or_default()
    }

    fn path(&self, _: usize, solution: &Solution) -> Vec<PathCell> {
        editing::path(self, solution)
    }

    fn format(&self) -> Option<Result<String, String>> {
        Some(format::format(self))
    }

    fn profile(&self, _: usize, context: &Context) -> Option<Profile> {
        Some(profile(self, context.outcome(0)))
    }

    fn outline(&self) -> Vec<OutlineItem> {
        vec![OutlineItem::of_level(&self.tree, &self.entry, &self.place)]
    }

    fn hover(&self, offset: usize, context: &Context) -> Option<(TextRange, Markup)> {
        self.transform.as_ref().and_then(|rules| rules.hover(offset)).or_else(|| hover::hover(self, offset, context))
    }
}

fn legend(record: &Record<'_>) -> Legend {
    let pairs = record.pairs("tiles");
    let own = pairs.iter().filter_map(|(key, value)| Some((key.text()?.chars().next()?, value.choice(&Tile::ALL)?)));
    Legend { own: own.collect() }
}

fn rows(source: &Source, tree: &Tree, record: &Record<'_>, legend: &Legend, errors: &mut Vec<Finding>) -> Rows {
    let Some(grid) = record.entry("grid") else { return Rows::default() };
    let is_tile = |character| legend.tile(character).is_some();
    let reader =
        RowReader { source, largest_side: LARGEST_SIDE, allows_block: true, is_tile: &is_tile, ground: &legend.ice() };
    let rows = reader.read(grid, errors);
    let declare = |character| [Tile::Ice, Tile::Wall].map(|tile| declare(source, tree, character, tile)).into();
    errors.extend(reader.unknown_tiles(&rows, declare));
    rows
}

/// The fix that gives a character a meaning under `tiles`.
pub fn declare(source: &Source, tree: &Tree, character: char, tile: Tile) -> Fix {
    let key = edit::scalar(&character.to_string(), Style::DoubleQuoted);
    let edit = match tree.entry("tiles").filter(|tiles| tiles.value.is_flow() || !tiles.value.entries().is_empty()) {
        Some(tiles) => edit::add_entry(source, &tiles.value, &key, tile.name()),
        None => edit::set_key(source, tree, SCHEMA.root, "tiles", &format!("{{{key}: {}}}", tile.name())),
    };
    Fix::new(format!("Declare {} to be {}", quoted(character), tile.words()), edit)
}
