//! What a front end can ask about a file, with typed requests, answers and errors.
//!
//! Every function reads one [`Analysis`](crate::workspace::Analysis) and changes nothing, so any thread may call it.
//! Offsets are bytes, and an answer that would change a file is a list of edits for the front end to apply.

mod actions;
mod analyse;
mod board;
mod breakpoints;
mod debugger;
mod design;
mod edit;
mod error;
mod export;
mod fixes;
mod handbook;
mod import;
mod lenses;
mod level;
mod levels;
mod navigation;
mod outlook;
mod picture;
mod pin_intent;
mod pin_par;
mod play;
mod raster;
mod reports;
mod solution;
mod submission;
mod suggest;
mod trace_view;

pub use actions::{CodeAction, CodeActionEffect, CodeActionKind, CodeActionRequest, code_actions};
pub use analyse::{AnalyseRequest, Analysed, DesignReport, analyse};
pub use board::{BoardRequest, BoardView, board};
pub use debugger::{FireAnswer, FireRequest, fire, trace, trace_all, who, why};
pub use design::{RouteKind, named_roles, notes as design_notes, profile, routes};
#[cfg(any(test, fuzzing))]
pub use edit::reshape;
pub use edit::{Edit, edit};
pub use error::Error;
pub use export::{Export, ExportFormat, ExportRequest, export, export_schema, is_unchanged_export};
pub use fixes::automatic_edits;
pub use handbook::{LegendEntry, game_rules, legend, level_requirements, tile_types};
pub use import::{Imported, game_of_text, import};
pub use lenses::{Action, Lens, lenses};
pub use level::{LevelRef, LevelSelector, level_after_edit};
pub use levels::{LevelSummary, LevelsRequest, LevelsView, levels};
pub use navigation::{NameQuery, matches_symbol_query, searchable_symbols};
pub use outlook::{Outlook, outlook};
pub use picture::{Opening, Picture, Point};
pub use pin_par::{PinnedPar, pin_par};
pub use play::{LastRun, PlayRequest, PlayState, RunRequest, play, start_play};
pub use raster::level_png;
pub use reports::{FindingReport, RunReport, VerdictReport, figures};
pub use solution::{describe_verdict, needs_search, solution_edits, solution_path};
pub use submission::{Submission, require_sound};
pub use suggest::{
    FindingQuery, NewLevel, OWN_RULES, Place, ScriptInfo, SuggestObserver, SuggestOptions, SuggestRequest,
    SuggestionFacts, Suggestions, SuggestionsReport, VerifiedSuggestion, method_named, method_of_rules, scripts,
    selected_cells, suggest,
};
pub use trace_view::{ClueView, TraceView};
