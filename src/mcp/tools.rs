//! The tools. Each reads its arguments, asks `ide`, and shapes the answer.

use std::sync::Arc;
use std::time::Instant;

use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::{CallToolResult, ContentBlock};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::arguments::{
    GameArguments, GameName, LevelArguments, MOST_SUGGESTIONS, PlayArguments, RequirementArguments, ShowArguments,
    SolveArguments, SuggestArguments, TileArguments,
};
use super::bound::Bound;
use super::catalogue::Answer;
use crate::base::{Severity, apply_edits};
use crate::ide::{
    self, AnalyseRequest, DesignReport, Error, FindingQuery, FindingReport, LegendEntry, LevelRef, Outlook, RunReport,
    Submission, SuggestRequest, SuggestionFacts, VerdictReport, VerifiedSuggestion,
};
use crate::model::{Key, Outcome, Reason, Request, Status, Verdict};
use crate::search::{Limits, Monitor, Stop};
use crate::workspace::{Analysis, Tier};

/// A suggestion comes with the whole new file only up to this many bytes, since a caller has to read it all.
const LONGEST_SUGGESTED_TEXT: usize = 64 << 10;

/// One call about a level's text.
struct Call {
    submission: Submission,
    number: usize,
    bound: Bound,
}

/// A tool's answer, with the text that it is about if that had to be converted.
#[derive(Serialize)]
struct WithImport<'a, T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    imported: Option<ImportReport<'a>>,
}

#[derive(Serialize)]
struct ImportReport<'a> {
    from: &'static str,
    text: &'a str,
    warnings: &'a [String],
}

impl Call {
    fn start(arguments: &LevelArguments, monitor: &Arc<Monitor>) -> Result<Self, Error> {
        let LevelArguments { text, game, level, recipes, seconds } = arguments;
        let bound = Bound::start(*seconds, monitor)?;
        let submission = Submission::load(text, game.map(GameName::game), recipes.as_deref(), monitor)?;
        if monitor.is_cancelled() {
            return Err(Error::refused("the time ran out before the game was compiled; raise `seconds`"));
        }
        Ok(Self { submission, number: level.unwrap_or(1), bound })
    }

    /// The chosen level, which must have no errors that keep it from being shown or played.
    fn level(&mut self) -> Result<(Arc<Analysis>, usize), Error> {
        let (analysis, index) = self.submission.level(self.number)?;
        ide::require_sound(LevelRef { analysis: &analysis, index })?;
        Ok((analysis, index))
    }

    /// As [`Self::level`], after a search with the normal budget that may take half of the time.
    fn solved_level(&mut self) -> Result<(Arc<Analysis>, usize), Error> {
        let (_, index) = self.level()?;
        self.submission.file.solve(Some(index), &self.bound.on(Limits::states(0)).halved());
        self.level()
    }

    fn limits(&self, analysis: &Analysis, tier: Tier) -> Result<Limits, Error> {
        let limits = analysis.limits(tier).map(|limits| self.bound.on(limits));
        limits.ok_or_else(|| Error::refused("a kitchen is not played or solved; validate_level checks it"))
    }

    fn answer(&self, answer: impl Serialize) -> Answer {
        let imported = self.submission.imported.as_ref().map(|imported| ImportReport {
            from: imported.format,
            text: &imported.converted.text,
            warnings: &imported.converted.warnings,
        });
        structured(WithImport { answer, imported })
    }
}

fn structured(answer: impl Serialize) -> Answer {
    Ok(CallToolResult::structured(json!(answer)))
}

pub fn get_game_rules(arguments: GameArguments, _: &Arc<Monitor>) -> Answer {
    structured(ide::game_rules(arguments.game.game())?)
}

pub fn get_tile_types(TileArguments { game, text }: TileArguments, monitor: &Arc<Monitor>) -> Answer {
    let Some(text) = text else { return structured(ide::tile_types(game.unwrap_or_default().game(), None)?) };
    let mut call = Call::start(&LevelArguments { text, game, level: None, recipes: None, seconds: None }, monitor)?;
    // A level with an unknown tile has no legend to give, but another level of its file may.
    let analysis = call.submission.file.analysis();
    let level = LevelRef::all(&analysis).find(|level| level.grid().board().is_some());
    let game = analysis.game().unwrap_or(GameName::default().game());
    call.answer(ide::tile_types(game, level)?)
}

pub fn get_level_requirements(arguments: RequirementArguments, _: &Arc<Monitor>) -> Answer {
    structured(ide::level_requirements(arguments.game.game(), arguments.difficulty.as_deref())?)
}

pub fn solve_level(arguments: SolveArguments, monitor: &Arc<Monitor>) -> Answer {
    let mut call = Call::start(&arguments.level, monitor)?;
    let (analysis, index) = call.level()?;
    let level = LevelRef { analysis: &analysis, index };
    let deep = call.limits(&analysis, Tier::Deep)?;
    let limits = Limits { states: arguments.max_states.unwrap_or(usize::MAX).min(deep.states), ..deep };
    let started = Instant::now();
    let outcome = level.playable()?.solve(&Request::verdict(limits));
    call.answer(VerdictReport::new(level.id(), &outcome, Some(started.elapsed())))
}

#[derive(Serialize)]
struct Difficulty<'a> {
    level: &'a str,
    /// The difficulty that the level declares.
    difficulty: Value,
    axes: Map<String, Value>,
    #[serde(flatten)]
    design: Option<DesignReport<'a>>,
}

pub fn analyze_difficulty(arguments: LevelArguments, monitor: &Arc<Monitor>) -> Answer {
    let mut call = Call::start(&arguments, monitor)?;
    let (analysis, index) = call.solved_level()?;
    let level = LevelRef { analysis: &analysis, index };
    let request = AnalyseRequest { time: Some(call.bound.left()), max_states: None, keeps_budget: true };
    let analysed = level.puzzle().map(|_| ide::analyse(level, request, monitor)).transpose()?;
    let profile = level.profile(&analysis.context);
    let design = analysed.as_ref().map(|analysed| DesignReport::new(level, analysed));
    call.answer(Difficulty { level: level.id(), difficulty: profile.difficulty, axes: profile.axes, design })
}

#[derive(Serialize)]
struct Validation<'a> {
    ok: bool,
    /// Whether every check ended before the time did.
    complete: bool,
    /// What the caller can pass to get a fuller answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<&'static str>,
    errors: Vec<FindingReport<'a>>,
    warnings: Vec<FindingReport<'a>>,
    hints: Vec<FindingReport<'a>>,
    levels: Vec<VerdictReport<'a>>,
}

pub fn validate_level(arguments: LevelArguments, monitor: &Arc<Monitor>) -> Answer {
    let mut call = Call::start(&arguments, monitor)?;
    let chosen = arguments.level.map(|number| call.submission.level(number)).transpose()?.map(|(_, index)| index);
    let file = &mut call.submission.file;
    file.solve(chosen, &call.bound.on(Limits::states(0)));
    let (analysis, book) = (file.analysis(), file.book_analysis());
    let is_chosen = |index: &usize| chosen.is_none_or(|chosen| chosen == *index);
    let findings = |severity: Severity| {
        let own =
            analysis.reported().filter(|finding| analysis.document.level_at(finding.range.start).iter().all(is_chosen));
        let own = own.map(|finding| (&analysis, finding, None));
        let of_book = book.iter().flat_map(|book| book.reported().map(move |finding| (book, finding, Some("recipes"))));
        let wanted = own.chain(of_book).filter(|(_, finding, _)| finding.severity == severity);
        Vec::from_iter(
            wanted.map(|(analysis, finding, file)| FindingReport::new(analysis, finding, file.map(str::to_owned))),
        )
    };
    let levels = LevelRef::all(&analysis).filter(|level| is_chosen(&level.index));
    let unsearched = Outcome::new(Verdict::Unknown { lower_bound: 0, reason: Reason::Stopped(Stop::Time) }, 0);
    let playable = levels.filter(|level| level.puzzle().is_some());
    let levels =
        playable.map(|level| VerdictReport::new(level.get().id(), level.outcome().unwrap_or(&unsearched), None));
    let [errors, warnings, hints] = [Severity::Error, Severity::Warning, Severity::Hint].map(findings);
    let complete = !call.bound.left().is_zero();
    let lacks_book = book.is_none() && analysis.game().is_some_and(|game| game.books().is_some());
    let advice = lacks_book.then_some("pass the text of the recipe book as `recipes`");
    let advice = advice.or((!complete).then_some("the time ran out, so raise `seconds`, or check one `level`"));
    call.answer(Validation {
        ok: errors.is_empty(),
        complete,
        advice,
        errors,
        warnings,
        hints,
        levels: levels.collect(),
    })
}

#[derive(Serialize)]
struct Run {
    #[serde(flatten)]
    report: RunReport,
    /// The moves that counted.
    moves: String,
    grid: Vec<String>,
    /// Why the run is lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outlook: Option<Outlook>,
}

pub fn play_moves(arguments: PlayArguments, monitor: &Arc<Monitor>) -> Answer {
    let keys = Key::read_all(&arguments.moves).map_err(|problem| Error::BadInput(format!("in `moves`, {problem}")))?;
    let mut call = Call::start(&arguments.level, monitor)?;
    let (analysis, index) = call.level()?;
    let level = LevelRef { analysis: &analysis, index };
    let limits = call.limits(&analysis, Tier::Normal)?;
    let mut play = ide::start_play(level, &arguments.seed.to_string(), &limits)?;
    for (made, key) in keys.into_iter().enumerate() {
        if play.status() != Status::Playing {
            break;
        }
        limits.check_time().map_err(|_| Error::refused(format!("the time ran out after {made} of the moves")))?;
        play.press(key)?;
    }
    let mut report = RunReport::new(&*play, &level.grid().sprites());
    report.board.take_if(|_| !arguments.board);
    call.answer(Run {
        report,
        moves: play.moves(),
        grid: level.grid().glyphs(&play.board()).lines(),
        reason: if let Status::Lost(cause) = play.status() { Some(cause) } else { None },
        outlook: if arguments.solve { ide::outlook(level, play, &limits) } else { None },
    })
}

#[derive(Serialize)]
struct Variant {
    #[serde(flatten)]
    facts: SuggestionFacts,
    /// The whole new file.
    text: Option<String>,
}

#[derive(Serialize)]
struct Variants<R> {
    summary: String,
    #[serde(flatten)]
    report: R,
}

pub fn suggest_levels(arguments: SuggestArguments, monitor: &Arc<Monitor>) -> Answer {
    if let Some(top) = arguments.top.filter(|top| top.get() > MOST_SUGGESTIONS) {
        return Err(Error::BadInput(format!("`top` must be at most {MOST_SUGGESTIONS}, not {top}")));
    }
    let mut call = Call::start(&arguments.level, monitor)?;
    let (analysis, index) = call.level()?;
    let level = LevelRef { analysis: &analysis, index };
    let limits = call.limits(&analysis, Tier::Normal)?;
    let method = match (arguments.preset.as_deref(), &arguments.rules, &arguments.finding) {
        (None, Some(rules), None) => ide::method_of_rules(level, rules)?,
        (_, Some(_), _) => return Err(Error::BadInput("`rules` goes with neither `preset` nor `finding`".to_owned())),
        (None | Some("mend"), None, Some(_)) => ide::method_named(level, "mend", None)?,
        (Some(_), None, Some(_)) => return Err(Error::BadInput("`finding` is for the preset `mend` alone".to_owned())),
        (Some(preset), None, None) => ide::method_named(level, preset, None)?,
        (None, None, None) => {
            let (analysis, index) = call.solved_level()?;
            let listed = ide::scripts(LevelRef { analysis: &analysis, index }, None)?;
            return call.answer(json!({"presets": listed.scripts, "unavailable": listed.unavailable}));
        }
    };
    let options = &arguments.options(call.bound.left().as_secs_f64());
    let finding = FindingQuery { rule: arguments.finding.as_deref(), place: None };
    let found = ide::suggest(
        level,
        SuggestRequest { method, options, regions: Vec::new(), finding },
        limits,
        Default::default(),
    )?;
    let variant = |suggestion: &VerifiedSuggestion| {
        let text = Some(apply_edits(analysis.source().text(), &suggestion.edits));
        let text = text.filter(|text| text.len() <= LONGEST_SUGGESTED_TEXT);
        Variant { facts: suggestion.facts.clone(), text }
    };
    call.answer(Variants { summary: found.to_string(), report: found.report(variant) })
}

#[derive(Serialize)]
struct Shown<'a> {
    level: &'a str,
    level_count: usize,
    #[serde(flatten)]
    figures: Map<String, Value>,
    #[serde(flatten)]
    grids: Map<String, Value>,
    legend: Vec<LegendEntry>,
}

pub fn show_level(arguments: ShowArguments, monitor: &Arc<Monitor>) -> Answer {
    let mut call = Call::start(&arguments.level, monitor)?;
    let (analysis, index) = call.solved_level()?;
    let level = LevelRef { analysis: &analysis, index };
    let profile = level.profile(&analysis.context);
    let mut result = call.answer(Shown {
        level: level.id(),
        level_count: analysis.document.level_count(),
        figures: ide::figures(level, &profile),
        grids: profile.grids.iter().map(|map| (map.key.to_owned(), json!(map.rows))).collect(),
        legend: ide::legend(level),
    })?;
    if arguments.image {
        result.content.push(ContentBlock::image(BASE64_STANDARD.encode(ide::level_png(level)?), "image/png"));
    }
    Ok(result)
}
