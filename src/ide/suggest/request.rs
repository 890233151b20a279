//! What a front end can ask of the transformer, and the checks on that.

use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::mend::{FindingQuery, aim};
use crate::base::words::{closest, list, quoted};
use crate::base::{Finding, Grid, Pos, Refusal, Spanned, TextRange};
use crate::ide::{Error, LevelRef};
use crate::model::{Claim, ClaimKind, Mechanic, Mutator, Scene, Symmetry};
use crate::search::Limits;
use crate::transform::{GenerateOptions, Method, ParsedScript, Preset, Rank};

/// What the designer's own rules are called beside the presets.
pub const OWN_RULES: &str = "own";

const USUAL_TOP: usize = 4;
const LONGEST_LIST: usize = 1_000;

pub struct SuggestRequest<'a> {
    pub method: Method,
    pub options: &'a SuggestOptions,
    /// The rectangles that may change, each by two corners. If there are none, any cell may.
    pub regions: Vec<[Pos; 2]>,
    /// Which finding `mend` is to clear.
    pub finding: FindingQuery<'a>,
}

/// The options that every front end has. `docs/transformer.md` describes them.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SuggestOptions {
    /// Without one, each request gets new results.
    pub seed: Option<u64>,
    pub candidates: Option<usize>,
    pub seconds: Option<f64>,
    pub top: Option<NonZeroU16>,
    pub rank: Option<Rank>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub unique: bool,
    pub symmetry: Option<Symmetry>,
    pub evolve: bool,
    pub needs: Vec<String>,
    pub avoids: Vec<String>,
}

impl SuggestOptions {
    /// Reads the options among the keys of a request. The error names the one that is wrong.
    pub fn read(keys: &Map<String, Value>) -> Result<Self, Error> {
        for (key, value) in keys {
            if Self::deserialize(json!({key: value})).is_err() {
                return Err(Error::BadInput(format!("{} cannot be {}", quoted(key), quoted(value))));
            }
        }
        Self::deserialize(keys).map_err(|error| Error::BadInput(error.to_string()))
    }

    /// Adds the bounds for a user who waits in an editor, unless there is one already.
    pub fn with_usual_bounds(self) -> Self {
        match (self.candidates, self.seconds) {
            (None, None) => Self { candidates: Some(GenerateOptions::CANDIDATES), seconds: Some(10.0), ..self },
            _ => self,
        }
    }
}

impl SuggestRequest<'_> {
    pub(super) fn into_options<'a>(
        self,
        level: LevelRef<'_>,
        mutator: &dyn Mutator,
        limits: Limits,
        report: &'a (dyn Fn(Finding) -> Option<Finding> + Sync),
    ) -> Result<GenerateOptions<'a>, Error> {
        let Self { method, options, regions, finding } = self;
        let top = options.top.map_or(USUAL_TOP, |top| top.get().into());
        if top > LONGEST_LIST {
            return Err(Error::BadInput(format!("`top` must be at most {LONGEST_LIST}, not {top}")));
        }
        if let Some((least, most)) = options.min_length.zip(options.max_length).filter(|(least, most)| least > most) {
            return Err(Error::BadInput(format!("no length is at least {least} and at most {most}")));
        }
        let limits = Limits { deadline: options.seconds.map(deadline).transpose()?, ..limits };
        let editable = editable(level, mutator, &regions)?;
        let asked = asked_claims(mutator, options)?;
        let (finding, claims) = match method {
            Method::Preset(Preset::Mend) => {
                let (finding, claims) = aim(level, asked, finding, &limits, report)?;
                (Some(finding), claims)
            }
            _ => (None, [level.claims(), &asked].concat()),
        };
        let contradicts =
            |claim: &&Claim| claims.iter().any(|other| other.kind != claim.kind && other.events == claim.events);
        if let Some(claim) = claims.iter().find(contradicts) {
            return Err(Error::refused(format!("no level both needs and avoids {}", quoted(&claim.name.value))));
        }
        let usual = if options.seconds.is_some() { usize::MAX } else { GenerateOptions::CANDIDATES };
        Ok(GenerateOptions {
            method,
            rank: options.rank,
            min_length: options.min_length,
            max_length: options.max_length,
            is_unique: options.unique,
            claims,
            finding,
            par: level.par(),
            report,
            editable,
            // Cropping would shift the screens of a game that shows one at a time.
            may_crop: level.presentation().camera.is_none(),
            symmetry: options.symmetry,
            evolves: options.evolve,
            seed: options.seed.unwrap_or_else(|| fastrand::u64(..)),
            candidates: options.candidates.unwrap_or(usual),
            top,
            limits,
        })
    }
}

fn deadline(seconds: f64) -> Result<Instant, Error> {
    let deadline = Duration::try_from_secs_f64(seconds).ok().and_then(|time| Instant::now().checked_add(time));
    deadline.ok_or_else(|| Error::BadInput(format!("`seconds` must be a time of 0 or more, not {seconds:?}")))
}

/// For each cell, whether it is in one of the regions and is not locked.
pub(super) fn editable(
    level: LevelRef<'_>,
    mutator: &dyn Mutator,
    regions: &[[Pos; 2]],
) -> Result<Grid<bool>, Refusal> {
    let locked = level.locked_cells()?;
    let (width, height) = mutator.original().size();
    let is_between = |at: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&at);
    let is_selected =
        |pos: Pos| regions.iter().any(|[a, b]| is_between(pos.x, a.x, b.x) && is_between(pos.y, a.y, b.y));
    Ok(Grid::from_fn(width, height, |pos| (regions.is_empty() || is_selected(pos)) && !locked.contains(&pos)))
}

/// The claims that the request adds to those of the level.
fn asked_claims(mutator: &dyn Mutator, options: &SuggestOptions) -> Result<Vec<Claim>, Error> {
    let known = mutator.claimable();
    let plain = |name: &str| name.trim().to_lowercase().replace(' ', "_");
    let claim = |(kind, name): (ClaimKind, &String)| {
        let Some(Mechanic { name, events }) = known.iter().find(|known| plain(&known.name) == plain(name)).cloned()
        else {
            let meant = closest(name, known.iter().map(|known| known.name.as_str()).filter(|name| name.len() > 1));
            let advice = meant.map(|meant| format!("; did you mean {}?", quoted(meant))).unwrap_or_default();
            return Err(Error::BadInput(format!("{} is no mechanic or object of this game{advice}", quoted(name))));
        };
        Ok(Claim { kind, name: Spanned { value: name, range: TextRange::default() }, events })
    };
    let needs = options.needs.iter().map(|name| (ClaimKind::Needs, name));
    needs.chain(options.avoids.iter().map(|name| (ClaimKind::Avoids, name))).map(claim).collect()
}

/// The corners of the box between a selection's two ends. An end that lies outside its row takes in the rest of the row.
pub fn selected_cells(level: LevelRef<'_>, selection: TextRange) -> Result<[Pos; 2], Refusal> {
    let Scene { board, rows, .. } = level.grid().scene(None, None).ok_or("the grid has errors")?;
    let (width, _) = board.size();
    let last = selection.end.saturating_sub(1).max(selection.start);
    let is_touched = |row: &TextRange| row.start <= last && selection.start < row.end;
    let (top, bottom) = rows
        .iter()
        .position(is_touched)
        .zip(rows.iter().rposition(is_touched))
        .ok_or("the selection holds no cell of the level")?;
    let column =
        |offset, y: usize| rows[y].contains(offset).then(|| level.grid().cell_at(offset)).flatten().map(|pos| pos.x);
    let left = column(selection.start, top).unwrap_or(0);
    let right = column(last, bottom).unwrap_or(width - 1);
    Ok([Pos::new(left, top), Pos::new(right, bottom)])
}

/// A preset, or the designer's own rules: the ones in the level's file, or else `rules_beside` it.
pub fn method_named(level: LevelRef<'_>, script: &str, rules_beside: Option<&str>) -> Result<Method, Error> {
    let mutator = level.mutator()?;
    if script != OWN_RULES {
        let known = list(Preset::ALL.map(Preset::name), "and");
        let unknown = || Error::BadInput(format!("there is no preset called {}; there are {known}", quoted(script)));
        return Preset::named(script).map(Method::Preset).ok_or_else(unknown);
    }
    let text = mutator.embedded_rules().or(rules_beside);
    method_of_rules(level, text.ok_or_else(|| Error::refused("this level has no transform rules of its own"))?)
}

/// Reads transform rules for a level.
pub fn method_of_rules(level: LevelRef<'_>, text: &str) -> Result<Method, Error> {
    let parsed = ParsedScript::of_text(text, Some(level.mutator()?.vocabulary().clone()));
    match parsed.error() {
        Some(error) => Err(Error::refused(format!("the transform rules have an error: {}", error.message))),
        None => Ok(Method::Rules(parsed.script)),
    }
}
