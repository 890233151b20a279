//! Ice levels for the transformer. Every tile but ice is an object, and all share one layer.

use super::art;
use crate::base::{Board, Grid, Object, Pos, Severity, Source, apply_edits};
use crate::games::ice::engine::Engine;
use crate::games::ice::engine::solver::{self, IcePuzzle};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::{Legend, Tile};
use crate::model::{Document, Input, LevelGrid, ObjectGroup, Outcome, Puzzle, Quantifier, Request, Vocabulary};
use crate::search::{Algorithm, Limits, Search};
use crate::transform::{Candidate, GridText, Mutator, Preset};

/// The objects after the tiles are the warps, one for each character.
const FIRST_WARP: Object = Tile::ALL.len();

pub struct IceMutator<'a> {
    file: &'a IceFile,
    characters: Grid<char>,
    /// For each object, the character that writes it.
    spelling: Vec<Option<char>>,
    vocabulary: Vocabulary,
    original: LevelGrid,
}

pub fn vocabulary(legend: &Legend) -> Vocabulary {
    let warps: Vec<_> = legend.characters(Tile::Warp).zip(FIRST_WARP..).collect();
    let (all_warps, count) = (|| warps.iter().map(|&(_, object)| object), FIRST_WARP + warps.len());
    let mut groups = Vec::new();
    for tile in Tile::ALL {
        let name: String =
            tile.name().split('_').flat_map(|word| [word[..1].to_uppercase(), word[1..].to_owned()]).collect();
        groups.push(match tile {
            Tile::Ice => ObjectGroup {
                quantifier: Quantifier::None,
                ..ObjectGroup::new(&name, 0..count, "A cell with no other tile.")
            },
            Tile::Warp => ObjectGroup::new(&name, all_warps(), tile.doc()),
            _ => ObjectGroup::new(&name, [tile as Object], tile.doc()),
        });
    }
    groups.extend(
        [("Player", Tile::Start), ("thin_ice", Tile::ThinIce)]
            .map(|(name, tile)| ObjectGroup::new(name, [tile as Object], tile.doc())),
    );
    groups.extend(
        warps
            .iter()
            .map(|&(character, object)| ObjectGroup::new(&format!("Warp{character}"), [object], Tile::Warp.doc())),
    );
    let singles =
        [Tile::Start, Tile::Goal, Tile::Plate, Tile::Barrier].map(|tile| tile as Object).into_iter().chain(all_warps());
    Vocabulary {
        layers: vec![0; count],
        groups,
        player: vec![Tile::Start as Object],
        singles: singles.collect(),
        ground: None,
    }
    .completed()
}

impl<'a> IceMutator<'a> {
    pub fn new(file: &'a IceFile) -> Option<Self> {
        let (legend, vocabulary) = (&file.legend, vocabulary(&file.legend));
        let characters =
            file.rows.grid().filter(|grid| grid.cells().iter().all(|&character| legend.tile(character).is_some()))?;
        let tiles = Tile::ALL.map(|tile| file.character_for(tile, Pos::new(1, 1)).filter(|_| tile != Tile::Warp));
        let spelling: Vec<_> = tiles.into_iter().chain(legend.characters(Tile::Warp).map(Some)).collect();
        let board = Board::from_fn(characters.width(), characters.height(), |pos, objects| {
            objects.extend(match legend.tile(characters[pos]) {
                Some(Tile::Ice) | None => None,
                Some(Tile::Warp) => spelling.iter().position(|&known| known == Some(characters[pos])),
                Some(tile) => Some(tile as Object),
            });
        });
        Some(Self { file, original: LevelGrid::new(&board, &vocabulary), characters, spelling, vocabulary })
    }

    /// Absent if the legend has no character for one of its tiles.
    fn spell(&self, grid: &LevelGrid) -> Option<Grid<char>> {
        let mut characters = self.characters.clone();
        for pos in grid.changes(&self.original) {
            characters[pos] = match grid.at(pos).next() {
                Some(object) => self.spelling[object]?,
                None if pos.x == 0 || pos.x + 1 == characters.width() => self.file.character_for(Tile::Ice, pos)?,
                None => self.spelling[Tile::Ice as Object]?,
            };
        }
        Some(characters)
    }
}

const LOOSE: &str = "Loose = Wall or Dirt or Coals or Lava or ThinIce or Rock\n";
const ONE_TILE: &str = "[Loose] -> [] or [Barrier] -> [] or [Ice] -> [Wall] or [Ice] -> [Dirt] \
                        or [Loose No Wall] -> [Wall] or [Loose No Dirt] -> [Dirt]";

impl Mutator for IceMutator<'_> {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn original(&self) -> &LevelGrid {
        &self.original
    }

    fn candidate(&self, grid: &LevelGrid) -> Option<Box<dyn Candidate + '_>> {
        let characters = self.spell(grid)?;
        let level = IceLevel::new(&characters, &self.file.legend, self.file.health)?;
        Some(Box::new(IceCandidate { mutator: self, engine: Engine::new(&level), level, characters }))
    }

    fn preset(&self, preset: Preset) -> Vec<String> {
        let script = match preset {
            Preset::Repair => return [1, 2, 4].map(|changes| format!("{LOOSE}choose {changes} {ONE_TILE}")).into(),
            Preset::Polish => "choose 1 [Ice][Player] -> [Player][]",
            Preset::Harder => {
                "choose 2 option 0.7 [Ice] -> [Wall] or [Wall] -> [] or [Loose | Ice] -> [ | Loose] or option 0.1 [Ice] -> [Dirt] \
                 option 0.003 [Ice][Player] -> [Player][]"
            }
            Preset::Simplify => "choose 2 option 0.7 [Loose] -> [] or [Plate][Barrier] -> [][]",
            Preset::Shuffle => "choose 5 [Obstacle][Ice] -> [][Obstacle]",
            Preset::Inspire => {
                "[Obstacle] -> [] option 0.14 [Ice] -> [Wall] choose 2 option 0.5 [Ice] -> [Dirt] choose 2 option 0.5 [Ice] -> [Lava] \
                 choose 1 option 0.5 [Ice] -> [Rock] choose 1 [Ice] -> [Player] choose 1 [Ice] -> [Goal]"
            }
            Preset::Backward => "[Crate] -> []",
        };
        vec![format!("{LOOSE}{script}")]
    }

    fn write(&self, grid: &LevelGrid) -> Result<GridText, String> {
        let characters = self.spell(grid).ok_or("the legend has no character for one of its tiles")?;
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

struct IceCandidate<'a> {
    mutator: &'a IceMutator<'a>,
    characters: Grid<char>,
    level: IceLevel,
    engine: Engine,
}

impl IceCandidate<'_> {
    fn solve(&self, limits: &Limits, review: bool) -> Outcome {
        IcePuzzle::new(self.level.clone()).solve(&Request {
            algorithm: Algorithm::Auto,
            limits: limits.clone(),
            review,
        })
    }
}

impl Candidate for IceCandidate<'_> {
    fn search(&mut self, algorithm: Algorithm, limits: &Limits) -> Search {
        solver::search(&self.level, &self.engine, algorithm, limits)
    }

    fn has_one_solution(&mut self, limits: &Limits) -> bool {
        self.solve(limits, false).solution().is_some_and(|solution| solution.count == Some(1))
    }

    /// Par and solution are written anew with a suggestion, so what is said of them does not count.
    fn warnings(&mut self, limits: &Limits) -> Option<usize> {
        let (file, outcome) = (self.mutator.file, self.solve(limits, true));
        let changes = self.characters.iter().filter(|&(pos, &character)| character != self.mutator.characters[pos]);
        let mut edits = file.rows.paint(&file.source, changes.map(|(pos, &character)| (pos, character)));
        edits.extend(file.solution_edits(0, crate::model::SolutionFields::ParAndSolution, outcome.solution()?));
        let after = IceFile::load(&Input::new(Source::new(&file.source.path, apply_edits(file.source.text(), &edits))));
        Some(after.solver_findings(0, &outcome).iter().filter(|finding| finding.severity == Severity::Warning).count())
    }
}
