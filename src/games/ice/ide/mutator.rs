//! Ice levels for the transformer.

use super::art;
use crate::base::{Board, Grid, Object, Pos, Refusal, Severity, Source, apply_edits};
use crate::games::ice::engine::solver::IcePuzzle;
use crate::games::ice::lints;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::games::ice::syntax::vocabulary::vocabulary;
use crate::model::{GridText, Input, LevelGrid, Mutator, Outcome, Preset, Puzzle, SolutionFields, Vocabulary};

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
        let mut characters = self.characters.clone();
        for pos in grid.changes(&self.original) {
            characters[pos] = match grid.at(pos).next() {
                Some(object) => self.object_characters[object]?,
                None if pos.x == 0 || pos.x + 1 == characters.width() => self.file.character_for(Tile::Ice, pos)?,
                None => self.object_characters[Tile::Ice as Object]?,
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

    fn puzzle(&self, grid: &LevelGrid) -> Option<Box<dyn Puzzle>> {
        Some(Box::new(IcePuzzle::new(IceLevel::new(&self.to_characters(grid)?, &self.file.legend, self.file.health)?)))
    }

    /// Par and solution are written anew with a suggestion, so warnings about the old ones do not count.
    fn count_warnings(&self, grid: &LevelGrid, outcome: &Outcome) -> Option<usize> {
        let source = &self.file.source;
        let mut edits = self.write(grid).ok()?.edits;
        edits.extend(self.file.solution_edits(SolutionFields::ParAndSolution, outcome.solution()?));
        let after = IceFile::load(&Input::new(Source::new(&source.path, apply_edits(source.text(), &edits))));
        Some(
            lints::check_outcome(&after, outcome)
                .iter()
                .filter(|finding| finding.severity == Severity::Warning)
                .count(),
        )
    }

    fn embedded_rules(&self) -> Option<&str> {
        self.file.transform.as_ref().and(self.file.tree.entry("transform"))?.value.text()
    }

    fn preset_scripts(&self, preset: Preset) -> Vec<String> {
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
