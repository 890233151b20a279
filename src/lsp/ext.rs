//! The params and results of our own requests, which `docs/requests.md` describes.

use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::{Position, Range, Uri, WorkspaceEdit};

use crate::ide::{
    BoardView, ClueView, Edit, FireRequest, LevelSummary, LevelsView, Picture, PlayRequest, Point, RunRequest,
    SuggestionFacts, SuggestionsReport,
};

/// Which level a command or a request is about.
#[derive(Clone, Deserialize, Serialize)]
pub struct Target {
    pub uri: Uri,
    /// From 1. It wins over the other keys.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
    /// Whether the level in view is meant. It wins over `position`.
    #[serde(rename = "inView", skip_serializing_if = "Option::is_none")]
    pub in_view: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
}

impl Target {
    /// The level with an index.
    pub fn level(uri: Uri, index: usize) -> Self {
        Self { uri, level: Some(index + 1), in_view: None, position: None }
    }
}

/// The params of `levelsmith/board`.
#[derive(Deserialize)]
pub struct BoardParams {
    #[serde(flatten)]
    pub target: Target,
    /// The moves of a route to draw in place of the solution.
    pub route: Option<String>,
}

/// The `data` of a verdict's code lens.
#[derive(Serialize)]
pub struct LensData {
    /// Describes the level's challenge.
    pub tooltip: String,
}

/// The params of `levelsmith/changed`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangedParams<'a> {
    pub uri: &'a Uri,
    /// The number of the level in view.
    pub in_view: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardResult {
    pub version: i32,
    #[serde(flatten)]
    pub view: BoardView,
    pub row_ranges: Vec<Range>,
    pub findings: Vec<BoardFinding>,
    pub game_errors: Vec<BoardFinding>,
}

#[derive(Deserialize)]
pub struct LevelsParams {
    pub uri: Uri,
    /// The numbers of the levels to draw.
    #[serde(default)]
    pub pictures: Vec<usize>,
}

#[derive(Serialize)]
pub struct LevelsResult {
    pub version: i32,
    #[serde(flatten)]
    pub view: LevelsView,
    pub levels: Vec<ListedLevel>,
}

#[derive(Serialize)]
pub struct ListedLevel {
    #[serde(flatten)]
    pub summary: LevelSummary,
    pub range: Range,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardFinding {
    pub severity: &'static str,
    pub rule: &'static str,
    pub message: String,
    pub range: Range,
    pub cells: Vec<Point>,
    pub moves: Option<String>,
    pub can_mend: bool,
}

#[derive(Deserialize)]
pub struct PlayParams {
    #[serde(flatten)]
    pub target: Target,
    #[serde(flatten)]
    pub request: PlayRequest,
}

/// An answer, with the version of the text that it is about.
#[derive(Serialize)]
pub struct Versioned<T> {
    pub version: i32,
    #[serde(flatten)]
    pub answer: T,
}

#[derive(Deserialize)]
pub struct TraceParams {
    #[serde(flatten)]
    pub target: Target,
    #[serde(flatten)]
    pub run: RunRequest,
}

#[derive(Deserialize)]
pub struct WhyParams {
    #[serde(flatten)]
    pub target: Target,
    #[serde(flatten)]
    pub run: RunRequest,
    pub line: usize,
}

#[derive(Serialize)]
pub struct WhyResult {
    pub fired: bool,
    pub summary: String,
    pub reasons: Vec<ClueView>,
    pub fixes: Vec<RuleFix>,
}

#[derive(Serialize)]
pub struct RuleFix {
    pub title: String,
    pub edit: WorkspaceEdit,
}

#[derive(Deserialize)]
pub struct WhoParams {
    #[serde(flatten)]
    pub target: Target,
    #[serde(flatten)]
    pub run: RunRequest,
    pub cell: Point,
    pub step: Option<usize>,
}

#[derive(Deserialize)]
pub struct FireParams {
    #[serde(flatten)]
    pub target: Target,
    #[serde(flatten)]
    pub request: FireRequest,
}

#[derive(Deserialize)]
pub struct EditParams {
    #[serde(flatten)]
    pub target: Target,
    #[serde(flatten)]
    pub edit: Edit,
}

#[derive(Serialize)]
pub struct PathResult {
    pub version: i32,
    pub moves: String,
    pub marks: Vec<PathMark>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PathMark {
    pub range: Range,
    #[serde(flatten)]
    pub point: Point,
    #[serde(rename = "move")]
    pub number: usize,
    pub arrow: char,
    pub is_turn: bool,
    pub is_blank: bool,
}

#[derive(Clone, Deserialize)]
pub struct SuggestParams {
    #[serde(flatten)]
    pub target: Target,
    pub script: Option<String>,
    /// The selection.
    pub range: Option<Range>,
    /// More selections, such as the rows of a column selection.
    #[serde(default)]
    pub ranges: Vec<Range>,
    pub finding: Option<FindingRef>,
    /// Asks for the results as they are found.
    pub token: Option<String>,
    /// The other keys, among which are the [`SuggestOptions`](crate::ide::SuggestOptions).
    #[serde(flatten)]
    pub options: serde_json::Map<String, serde_json::Value>,
}

impl SuggestParams {
    /// The selections that hold some text.
    pub fn selections(&self) -> impl Iterator<Item = Range> {
        self.range.iter().chain(&self.ranges).copied().filter(|range| range.start != range.end)
    }
}

/// Which finding `mend` is to clear.
#[derive(Clone, Deserialize, Serialize)]
pub struct FindingRef {
    pub rule: String,
    pub range: Option<Range>,
}

/// The params of `levelsmith/suggested`.
#[derive(Serialize)]
pub struct SuggestedParams<'a> {
    pub token: Option<&'a str>,
    #[serde(flatten)]
    pub answer: SuggestResult,
}

#[derive(Serialize)]
pub struct SuggestResult {
    pub version: i32,
    pub summary: String,
    #[serde(flatten)]
    pub report: SuggestionsReport<SuggestedLevel>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SuggestedLevel {
    #[serde(flatten)]
    pub facts: SuggestionFacts,
    #[serde(flatten)]
    pub picture: Picture,
    pub title: String,
    pub changed: Vec<Point>,
    pub edit: WorkspaceEdit,
    pub add_edit: Option<WorkspaceEdit>,
    pub new_file: Option<NewFile>,
}

#[derive(Serialize)]
pub struct NewFile {
    pub uri: Uri,
    pub text: String,
}

/// The argument that a lens or a code action gives its command.
#[derive(Serialize)]
pub struct CommandArgument {
    #[serde(flatten)]
    pub target: Target,
    #[serde(flatten)]
    pub subject: Option<Subject>,
}

/// What the command for suggestions is to work on, within its level.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Subject {
    Selection { range: Range },
    Finding { script: &'static str, finding: FindingRef },
}
