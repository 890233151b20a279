//! What a game tells the rest of the program about its files.

use std::sync::Arc;

use super::{Context, Document, Exporter, GameFormat, Handbook, Importer, Input};
use crate::base::{Lint, Refusal};
use crate::yaml::schema::Schema;

crate::base::declare_lint! {
    /// Two levels of one campaign have the same id.
    ///
    /// Give one of them another `id`. An ice level without the key takes its id from its file's name.
    DUPLICATE_ID: LoadError;

    /// The file cannot be read at all: it is missing, not permitted, larger than 4 MiB, or not text.
    ///
    /// JSON output also reports under this id a path that holds no level.
    UNREADABLE_FILE: LoadError;
}

/// A file format with its rules of play. Each game has one value, which is listed in `games::GAMES`.
pub trait Game: Sync {
    /// What settings and the command line call it.
    fn name(&self) -> &'static str;

    /// Every lint that can fire in this game's files.
    fn lints(&self) -> &'static [&'static Lint];

    /// How far its searches go by default. Absent for a game that has no solver.
    fn budgets(&self) -> Option<Budgets>;

    /// The file extensions that are worth offering to [`Self::claims`], in lower case, the longest first.
    fn extensions(&self) -> &'static [&'static str];

    /// Whether a file is one of this game's, by its name or its text.
    fn claims(&self, input: &Input) -> bool;

    /// Reads a file quickly, which may leave it [in need of compiling](Document::needs_compiling). It never fails:
    /// whatever is wrong with the text becomes a finding.
    fn load(&self, input: &Input) -> Arc<dyn Document>;

    /// As [`Self::load`], with the file's last version at hand, so that slow work on it need not be done again.
    fn reload(&self, input: &Input, _earlier: &Arc<dyn Document>) -> Arc<dyn Document> {
        self.load(input)
    }

    /// As [`Self::load`], but with every finding however long that takes. It need not keep what it compiled.
    fn load_for_findings(&self, input: &Input) -> Arc<dyn Document> {
        self.load(input)
    }

    /// Whether its files share nothing with each other, so that one can be forgotten once it has been checked.
    fn stands_alone(&self) -> bool {
        false
    }

    /// The keys of its levels, if they are YAML.
    fn schema(&self) -> Option<&'static Schema> {
        None
    }

    /// The formats of other programs that can become its files.
    fn importers(&self) -> &'static [Importer] {
        &[]
    }

    /// How its levels are written in a format. Absent if they cannot be.
    fn exporter(&self, _: GameFormat) -> Option<Exporter> {
        None
    }

    /// Whether its levels have [Tiled maps](super::Level::tile_map).
    fn has_tileset(&self) -> bool {
        false
    }

    /// Its rules and words, for other programs. Absent for a format that holds no level.
    fn handbook(&self) -> Option<Handbook> {
        None
    }

    /// How to find and read its books, if its levels share one.
    fn books(&self) -> Option<&dyn Books> {
        None
    }

    /// Makes a level to follow `context.before`. The error says why there is none.
    fn new_level(&self, _wish: &NewLevelOptions, _context: &Context) -> Result<NewLevel, Refusal> {
        Err(format!("levelsmith does not make {} levels", self.name()).into())
    }
}

/// A book is a file that all the levels at or below its folder draw on. They form one campaign, except for the drafts
/// among them, whose own name or a folder's starts with `_`.
pub trait Books: Sync {
    /// The file names that a book can have.
    fn names(&self) -> &'static [&'static str];

    fn schema(&self) -> &'static Schema;

    /// Whether a file with such a name is a book by its text alone. It is also one if a level needs it.
    fn claims(&self, input: &Input) -> bool;

    /// How much a file below a book looks like a level. Absent if it cannot be one.
    fn resemblance(&self, input: &Input) -> Option<Resemblance>;

    fn load(&self, input: &Input) -> Arc<dyn Document>;
}

/// What is asked of a new level.
#[derive(Default)]
pub struct NewLevelOptions {
    pub id: String,
    pub order: i64,
    /// Every level of the campaign so far.
    pub campaign: Vec<Arc<dyn Document>>,
    pub difficulty: Option<String>,
    pub archetype: Option<String>,
    pub size: Option<(usize, usize)>,
    pub seed: u64,
}

impl NewLevelOptions {
    /// The id as a name for players: "Food Truck" for `food_truck`.
    pub fn title(&self) -> String {
        let capitalised =
            |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
        self.id.split(['_', '-']).map(capitalised).collect::<Vec<String>>().join(" ")
    }
}

pub struct NewLevel {
    pub file_name: String,
    pub text: String,
}

/// A game's default budgets: how many states a search of one level may store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budgets {
    /// Before a keystroke's first diagnostics.
    pub quick: usize,
    /// For the search that every level gets before any gets the normal one.
    pub short: usize,
    /// In the editor's background, and for `validate`.
    pub normal: usize,
    /// When the designer asks for a solution.
    pub deep: usize,
    /// How much [work](crate::search::Limits::work) a budget allows for each of its states. Absent in a game whose
    /// moves all cost about the same.
    pub work_per_state: Option<u64>,
}

/// How much a file that no game claims looks like a level, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resemblance {
    /// Only its extension fits.
    Extension,
    /// It could be a broken level: it has some of a level's keys, or is empty, or does not parse.
    Partial,
    /// It has a grid.
    Full,
}
