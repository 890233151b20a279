//! Sets up a run, and picks the search that suits it.

use super::goals::{Goals, NewFindings};
use super::original::Original;
use super::parts::Parts;
use super::run::{Observer, Run};
use super::{GenerateOptions, GenerateResult, Method, Preset, fewest, sample, tighten};
use crate::base::{Refusal, Severity};
use crate::model::{ClaimKind, Mutator};

/// If the smallest change that `mend` finds brings a warning, it looks for one that does not, with so many cells more.
const CHANGES_TO_AVOID_A_WARNING: usize = 2;

/// Makes variants of a level, and returns the best. The error says why the rules or the preset cannot be run.
pub fn generate(
    mutator: &dyn Mutator,
    options: &GenerateOptions<'_>,
    observer: Observer<'_>,
) -> Result<GenerateResult, Refusal> {
    let needed = options.claims.iter().filter(|claim| claim.kind == ClaimKind::Needs);
    let wanted = Vec::from_iter(needed.flat_map(|claim| claim.events.iter().copied()));
    let parts = Parts::new(mutator, &wanted, &options.editable);
    let preset = if let Method::Preset(preset) = options.method { Some(preset) } else { None };
    let original = Original::measure(mutator, options);
    let goals = Goals::new(mutator, options, &parts, original.as_ref())?;
    if let Some(preset) = preset
        && let Some(obstacle) = preset.obstacle(mutator, &parts)
    {
        return Err(preset.refusal(&obstacle));
    }
    let stricter = Goals { new_findings: NewFindings::Forbidden(Severity::Warning), ..goals.clone() };
    let mut run = Run::new(mutator, options, &parts, &goals, original.as_ref(), observer);
    let is_exhausted = match preset {
        Some(Preset::Repair) => fewest::search(&mut run, fewest::MOST_CHANGES),
        Some(Preset::Mend) => {
            let is_exhausted = fewest::search(&mut run, fewest::MOST_CHANGES);
            let best = run.ranking.leaders().next().map(|best| best.suggestion.metrics);
            match best.filter(|best| best.new_warnings > 0) {
                Some(best) => {
                    run = run.with_goals(&stricter);
                    fewest::search(&mut run, best.changes + CHANGES_TO_AVOID_A_WARNING)
                }
                None => is_exhausted,
            }
        }
        Some(Preset::Tighten) => {
            let solution = original.as_ref().and_then(|original| original.outcome.solution());
            tighten::search(&mut run, solution.map_or("", |solution| &solution.moves))
        }
        _ => sample::search(&mut run)?,
    };
    Ok(GenerateResult { is_exhausted: is_exhausted && options.limits.check_time().is_ok(), ..run.result() })
}
