//! An ice level's text, read as far as it can be.

use std::sync::Arc;

use super::difficulty::{Difficulty, Requirements};
use super::level::IceLevel;
use super::moves::{self, WrittenMove};
use super::schema::{LARGEST_SIDE, SCHEMA};
use super::tile::{Legend, Tile};
use super::vocabulary::vocabulary;
use super::{OWN_EXTENSIONS, bare_map};
use crate::base::words::quoted;
use crate::base::{Finding, Fix, Object, Pos, Source, Spanned, TextEdit, TextRange};
use crate::model::{CampaignPosition, Claim, ClaimKind, Event, Input, Solution, SolutionFields};
use crate::transform::ParsedScript;
use crate::yaml::{self, Record, RowReader, Rows, Style, Tree, edit};

pub struct IceFile {
    pub source: Arc<Source>,
    pub tree: Arc<Tree>,
    pub legend: Legend,
    pub rows: Rows,
    /// Where the key `grid` is written.
    pub grid_key: Option<TextRange>,
    pub difficulty: Option<Difficulty>,
    pub par: Option<usize>,
    pub claims: Vec<Claim>,
    pub health: u64,
    pub transform: Option<ParsedScript>,
    pub solution: Option<Vec<WrittenMove>>,
    /// The playable level, or `None` while errors keep it from being played.
    pub level: Option<Arc<IceLevel>>,
    pub load_errors: Vec<Finding>,
    pub position: CampaignPosition,
}

impl IceFile {
    pub fn load(input: &Input) -> Self {
        let source = input.source.clone();
        let tree = input.tree().clone();
        let mut load_errors = Vec::new();
        let record = yaml::check(&SCHEMA, &source, &tree, &mut load_errors);
        let legend = legend(&record);
        let mut rows = rows(&source, &tree, &record, &legend, &mut load_errors);
        if bare_map::explain(&source, &tree, &legend, &mut load_errors) {
            rows = Rows::default();
        }
        let health = record.integer("health").unwrap_or_default().unsigned_abs();
        let level = if load_errors.is_empty() {
            rows.grid().and_then(|grid| IceLevel::new(&grid, &legend, health))
        } else {
            None
        };
        let level = level.map(Arc::new);
        // Moves that cannot be read leave the level playable, so that the solver can replace them.
        let solution = record.get("solution").map(|value| moves::read(&source, value.node));
        let solution = solution.and_then(|moves| moves.map_err(|error| load_errors.push(*error)).ok());
        let stem = input.stem(OWN_EXTENSIONS).or_else(|| source.path.file_stem()?.to_str()).unwrap_or_default();
        let position = CampaignPosition {
            id: record.text("id").unwrap_or(stem).to_owned(),
            id_range: record.get("id").map_or(source.line_range(0), |id| id.range()),
            order: record.integer("order"),
        };
        let grid_key = record.entry("grid").map(|grid| grid.key.range);
        let difficulty = record.choice("difficulty", &Difficulty::ALL);
        let par = record.integer("par").and_then(|par| par.try_into().ok());
        let claims = claims(&record);
        let rules = record.get("transform").filter(|rules| rules.node.text().is_some());
        let transform =
            rules.map(|rules| ParsedScript::new(&rules.node.characters(&source), Some(vocabulary(&legend))));
        Self {
            source,
            tree,
            legend,
            rows,
            grid_key,
            difficulty,
            par,
            claims,
            health,
            transform,
            solution,
            level,
            load_errors,
            position,
        }
    }

    pub fn level(&self) -> Option<&IceLevel> {
        self.level.as_deref()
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

    /// The range of a key's value, or of the key `grid` if the file lacks that key.
    pub fn range_of(&self, key: &str) -> TextRange {
        self.tree.range_of(key).unwrap_or(self.rows.key)
    }

    pub fn set(&self, key: &str, value: &str) -> Option<TextEdit> {
        edit::set_key(&self.source, &self.tree, SCHEMA.root, key, value)
    }

    /// The edits that write par, the moves or both.
    pub fn solution_edits(&self, fields: SolutionFields, solution: &Solution) -> Vec<TextEdit> {
        let par = (fields != SolutionFields::Solution).then(|| self.set("par", &solution.length().to_string()));
        let moves = (fields != SolutionFields::Par).then(|| self.set("solution", &solution.moves));
        par.into_iter().chain(moves).flatten().collect()
    }

    /// The edit that makes these tiles the level's only claims of one kind. Absent if they are already.
    pub fn claim_edit(&self, kind: ClaimKind, names: &[String]) -> Option<TextEdit> {
        let written = self.claims.iter().filter(|claim| claim.kind == kind).map(|claim| &claim.name.value);
        if written.eq(names) { None } else { self.set(kind.key(), &format!("[{}]", names.join(", "))) }
    }

    /// The character that an edit should write for a tile at `pos`. It prefers one that the grid already uses, but is
    /// never a space at a block's edge.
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

fn claims(record: &Record<'_>) -> Vec<Claim> {
    let claims_of = |kind: ClaimKind| {
        record.items(kind.key()).iter().filter_map(move |item| {
            let tile = item.choice(&Tile::ALL)?;
            let name = Spanned { value: tile.name().to_owned(), range: item.range() };
            Some(Claim { kind, name, events: vec![Event::Object(tile as Object)] })
        })
    };
    ClaimKind::ALL.into_iter().flat_map(claims_of).collect()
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
