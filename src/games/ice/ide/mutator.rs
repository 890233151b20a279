//! Ice levels for the transformer.

use std::ops::RangeInclusive;

use super::art;
use crate::base::{Board, Finding, Grid, Object, Pos, Refusal};
use crate::games::ice::engine::solver::IcePuzzle;
use crate::games::ice::lints;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::games::ice::syntax::vocabulary::{FIRST_WARP, vocabulary};
use crate::model::{
    Behaviour, Event, GridText, LevelGrid, Mechanic, Mutator, ObjectRole, ObjectRoles, Outcome, Puzzle, Request,
    Vocabulary,
};

pub struct IceMutator<'a> {
    file: &'a IceFile,
    characters: Grid<char>,
    /// For each object, the character that writes it.
    object_characters: Vec<Option<char>>,
    vocabulary: Vocabulary,
    original: LevelGrid,
}

impl<'a> IceMutator<'a> {
    pub fn new(file: &'a IceFile) -> Option<Self> {
        let legend = &file.legend;
        let vocabulary = vocabulary(&file.legend);
        let characters =
            file.rows.grid().filter(|grid| grid.cells().iter().all(|&character| legend.tile(character).is_some()))?;
        let tiles =
            Tile::ALL.map(|tile| if tile == Tile::Warp { None } else { file.character_for(tile, Pos::new(1, 1)) });
        let object_characters: Vec<_> = tiles.into_iter().chain(legend.characters(Tile::Warp).map(Some)).collect();
        let board = Board::from_fn(characters.width(), characters.height(), |pos, objects| {
            objects.extend(match legend.tile(characters[pos]) {
                Some(Tile::Ice) | None => None,
                Some(Tile::Warp) => object_characters.iter().position(|&known| known == Some(characters[pos])),
                Some(tile) => Some(tile as Object),
            });
        });
        Some(Self { file, original: LevelGrid::new(&board, &vocabulary), characters, object_characters, vocabulary })
    }

    /// Writes a variant as characters. Returns `None` if the legend has no character for one of its tiles.
    fn to_characters(&self, grid: &LevelGrid) -> Option<Grid<char>> {
        let (width, height) = grid.size();
        let mut characters = Grid::from_fn(width, height, |pos| self.characters[grid.uncropped(pos)]);
        for pos in grid.changes(&self.original) {
            characters[pos] = match grid.at(pos).next() {
                Some(object) => self.object_characters[object]?,
                None if pos.x == 0 || pos.x + 1 == characters.width() => self.file.character_for(Tile::Ice, pos)?,
                None => self.object_characters[Tile::Ice as Object]?,
            };
        }
        Some(characters)
    }

    fn to_puzzle(&self, grid: &LevelGrid) -> Option<IcePuzzle> {
        Some(IcePuzzle::new(IceLevel::new(&self.to_characters(grid)?, &self.file.legend, self.file.health)?))
    }
}

fn role(tile: Tile) -> ObjectRole {
    let behaviour = match tile {
        Tile::Ice => Behaviour::Decoration,
        Tile::Start => Behaviour::Player,
        Tile::Wall => Behaviour::Wall,
        Tile::Rock => Behaviour::Changing,
        _ => Behaviour::Fixed,
    };
    let exact_count = match tile {
        Tile::Start | Tile::Goal | Tile::Plate | Tile::Barrier => Some(1),
        Tile::Warp => Some(2),
        _ => None,
    };
    let is_mass_noun = Tile::HAZARDS.contains(&tile);
    ObjectRole { noun: tile.words(), is_mass_noun, behaviour, is_goal: tile == Tile::Goal, exact_count }
}

impl Mutator for IceMutator<'_> {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn original(&self) -> &LevelGrid {
        &self.original
    }

    fn puzzle(&self, grid: &LevelGrid) -> Option<Box<dyn Puzzle>> {
        Some(Box::new(self.to_puzzle(grid)?))
    }

    fn review(&self, grid: &LevelGrid, request: &Request<'_>) -> Option<(Outcome, Vec<Finding>)> {
        let puzzle = self.to_puzzle(grid)?;
        let outcome = puzzle.solve(&Request { review: true, ..request.clone() });
        let findings = lints::check_variant(self.file, &puzzle.level, &outcome);
        Some((outcome, findings))
    }

    fn object_roles(&self, wanted: &[Event]) -> ObjectRoles {
        let is_wanted = |tile: Tile| wanted.contains(&Event::Object(tile as Object));
        let is_supplied = |&tile: &Tile| match tile {
            Tile::Wall | Tile::Dirt | Tile::Start | Tile::Goal => true,
            Tile::Plate | Tile::Barrier => is_wanted(Tile::Plate) || is_wanted(Tile::Barrier),
            _ => is_wanted(tile),
        };
        let object = |tile| if tile == Tile::Warp { FIRST_WARP } else { tile as Object };
        let objects = 0..self.object_characters.len();
        let written = objects.clone().filter(|&object| self.object_characters[object].is_some());
        ObjectRoles {
            objects: objects.map(|object| role(*Tile::ALL.get(object).unwrap_or(&Tile::Warp))).collect(),
            pairs: Vec::new(),
            tiles: written.filter(|&object| object != Tile::Ice as Object).map(|object| vec![object]).collect(),
            supplies: Tile::ALL.into_iter().filter(is_supplied).map(object).collect(),
        }
    }

    fn claimable(&self) -> Vec<Mechanic> {
        Tile::ALL.map(Tile::mechanic).into()
    }

    fn declared_lengths(&self) -> Option<RangeInclusive<usize>> {
        self.file.difficulty.map(|_| self.file.requirements().moves)
    }

    fn embedded_rules(&self) -> Option<&str> {
        self.file.transform.as_ref().and(self.file.tree.entry("transform"))?.value.text()
    }

    fn write(&self, grid: &LevelGrid) -> Result<GridText, Refusal> {
        let characters = self.to_characters(grid).ok_or("the legend has no character for one of its tiles")?;
        let edits =
            self.file.rows.paint(&self.file.source, grid.changes(&self.original).map(|pos| (pos, characters[pos])));
        Ok(GridText {
            rows: characters.lines(),
            legend: Vec::new(),
            edits,
            board: art::board(&characters, &self.file.legend),
        })
    }
}
