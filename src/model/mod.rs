//! The traits that a game implements, and the plain values that they return.
//!
//! Everything here takes byte offsets. It reads no file, and knows no protocol and no particular game.

mod debugger;
mod design;
mod document;
mod exchange;
mod features;
mod game;
mod grid_editor;
mod handbook;
mod input;
mod level;
mod level_grid;
mod mutator;
mod navigation;
mod object_roles;
mod play;
mod presentation;
mod probe;
mod profile;
mod puzzle;
mod scene;
mod sprite;
mod vocabulary;

pub use debugger::{
    AttemptedMove, ChangedCell, Clue, Debugger, Explanation, LastChange, MoveTrace, Run, TraceStep, TraceStepKind,
};
pub use design::{
    Challenge, Check, Claim, ClaimKind, DeadEnds, Design, Layout, Mechanic, PieceRole, Role, Roles, Structure, Use,
};
pub use document::{Arrangement, CampaignPosition, Context, Document};
pub use exchange::{
    Converted, EXPORT_MARK, ExportedLevel, Exporter, GameFormat, ImportRequest, Importer, Likeness, TileMap,
};
pub use features::{InlayHint, LanguageFeatures};
pub use game::{Books, Budgets, DUPLICATE_ID, Game, NewLevel, NewLevelOptions, Resemblance, UNREADABLE_FILE};
pub use grid_editor::{GridEditor, Paint, PathCell};
pub use handbook::{DifficultyGuide, Handbook, Term};
pub use input::Input;
pub use level::{Level, SolutionFields};
pub use level_grid::{LevelGrid, Symmetry};
pub use mutator::{GridText, Mutator};
pub use navigation::{OutlineItem, OutlineKind, Reference, Symbol, SymbolKind};
pub use object_roles::{Behaviour, ObjectRole, ObjectRoles, Pair};
pub use play::{Frame, Key, Play, PlayOptions, Status};
pub use presentation::{Camera, Controls, Presentation, Screen};
pub use probe::{Contents, Event, EventLog, Probe, WatchedSpace};
pub use profile::{Profile, TextMap, entries};
pub use puzzle::{Outcome, Puzzle, Reason, Replay, ReplayEnd, Request, Solution, Verdict};
pub use scene::{Arrow, Brush, LayerObject, Overlay, Scene};
pub use sprite::{Art, SQUARE, Shape, Sprite};
pub use vocabulary::{ObjectGroup, Quantifier, Vocabulary};
