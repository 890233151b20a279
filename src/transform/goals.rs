//! What a variant must do to be a result, and what makes it a better one. The user's options, the preset and the level
//! all have a say.

use std::ops::RangeInclusive;

use super::effort::Effort;
use super::failure::lacks_objects;
use super::original::Original;
use super::parts::Parts;
use super::ranking::Likeness;
use super::score::{Metrics, Order, Score};
use super::{GenerateOptions, Method, Preset, Rank};
use crate::analysis::{INTENT_BROKEN, challenge, needed_events};
use crate::base::{Finding, Refusal, Severity, Spanned, TextRange};
use crate::model::{Claim, ClaimKind, Mutator, Solution, Verdict};
use crate::search::Limits;

/// `harder` compares challenges on graphs that are cut off at these limits, since it measures so many.
const STATES_FOR_A_CHALLENGE: usize = 20_000;
const WORK_FOR_A_CHALLENGE: u64 = 100_000_000;

#[derive(Clone)]
pub struct Goals {
    pub order: Order,
    pub likeness: Likeness,
    /// The lengths that the shortest solution may have.
    pub lengths: RangeInclusive<usize>,
    /// Those of the level's declared difficulty, where the run keeps to that.
    pub declared_lengths: Option<RangeInclusive<usize>>,
    /// Whether a variant's length must be proven to be its shortest.
    pub needs_proof: bool,
    pub is_unique: bool,
    pub claims: Vec<Claim>,
    pub new_findings: NewFindings,
    /// The level's own findings.
    pub known_findings: Vec<Finding>,
    /// The one of those that must go.
    pub finding_to_clear: Option<Finding>,
    pub to_beat: Option<ToBeat>,
    /// Whether variants go to the game's solver first, and have their effort measured last.
    pub solves_first: bool,
    /// Whether the level is solved now, so that its pieces are worth keeping.
    pub is_solved: bool,
    /// The indices of the win conditions whose objects can be counted to explain an unsolvable variant.
    pub balanced_pairs: Vec<usize>,
}

/// What becomes of a variant that has a finding which the level does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewFindings {
    Ignored,
    /// They are counted, for an order that looks at them.
    Counted,
    RankedLast,
    /// Those that are at least this grave rule a variant out.
    Forbidden(Severity),
}

/// The level that a variant must be harder than.
#[derive(Clone)]
pub struct ToBeat {
    pub moves: Vec<u8>,
    /// Absent for a level that is too large to measure it. The length of a variant then stands in for its effort.
    pub effort: Option<Effort>,
    pub challenge: f64,
}

impl Goals {
    /// The error says why the preset does not suit the level, or why the options contradict each other.
    pub fn new(
        mutator: &dyn Mutator,
        options: &GenerateOptions<'_>,
        parts: &Parts,
        original: Option<&Original>,
    ) -> Result<Self, Refusal> {
        let is_solved = original.is_some_and(|original| original.outcome.solution().is_some());
        // A level that is solved with too few objects shows that its rules make more.
        let is_balanced = |&pair: &usize| !(is_solved && lacks_objects(mutator.original(), parts, pair));
        let mut goals = Self {
            order: Order::Asked(Rank::Effort),
            likeness: Likeness::Image,
            lengths: 0..=usize::MAX,
            declared_lengths: None,
            needs_proof: false,
            is_unique: options.is_unique,
            claims: options.claims.clone(),
            new_findings: NewFindings::Ignored,
            known_findings: original.map(|original| original.findings.clone()).unwrap_or_default(),
            finding_to_clear: None,
            to_beat: None,
            solves_first: false,
            is_solved,
            balanced_pairs: (0..parts.roles.pairs.len()).filter(is_balanced).collect(),
        };
        if let Method::Preset(preset) = options.method {
            goals.follow_preset(preset, mutator, options, original).map_err(|obstacle| preset.refusal(&obstacle))?;
        }
        goals.follow_options(options)?;
        Ok(goals)
    }

    fn follow_preset(
        &mut self,
        preset: Preset,
        mutator: &dyn Mutator,
        options: &GenerateOptions<'_>,
        original: Option<&Original>,
    ) -> Result<(), String> {
        if preset == Preset::Repair {
            (self.order, self.likeness, self.solves_first) = (Order::Asked(Rank::Changes), Likeness::Changes, true);
        }
        let Some(original) = original else {
            let is_needed = preset.needs_solution() || preset == Preset::Mend;
            return if is_needed { Err("it cannot be played until its errors are mended".to_owned()) } else { Ok(()) };
        };
        if let Some(obstacle) = preset.verdict_obstacle(&original.outcome.verdict) {
            return Err(obstacle);
        }
        if preset.improves() && self.is_solved {
            self.new_findings = NewFindings::RankedLast;
            self.keep_difficulty(mutator, options, original);
        }
        match preset {
            Preset::Mend => self.mend(options, original),
            Preset::Harder => self.beat(original, &options.limits)?,
            Preset::Simplify | Preset::Tighten => {
                self.lengths = original.shortest().map_or(0..=usize::MAX, |length| length..=length);
                (self.order, self.declared_lengths, self.solves_first) = (Order::MostChanges, None, true);
            }
            _ => {}
        }
        if preset == Preset::Tighten {
            let needed = needed_events(&*original.puzzle, &original.outcome, &options.limits.halved());
            let name = Spanned { value: String::new(), range: TextRange::default() };
            let claim = |event| Claim { kind: ClaimKind::Needs, name: name.clone(), events: vec![event] };
            self.claims.extend(needed.into_iter().map(claim));
        }
        Ok(())
    }

    /// Keeps the length within the declared difficulty. A level that is too long for that may stay as long as it is.
    fn keep_difficulty(&mut self, mutator: &dyn Mutator, options: &GenerateOptions<'_>, original: &Original) {
        if let (Some(band), None, None) = (mutator.declared_lengths(), options.min_length, options.max_length) {
            self.lengths = *band.start()..=original.shortest().unwrap_or(0).max(*band.end());
            self.declared_lengths = Some(band);
        }
    }

    fn beat(&mut self, original: &Original, limits: &Limits) -> Result<(), String> {
        let measure = |solution: &Solution| {
            let moves = original.puzzle.read_moves(&solution.moves)?;
            let measured = challenge(&*original.puzzle, &moves, solution.is_shortest, &Self::challenge_limits(limits))?;
            Some(ToBeat { moves, effort: original.effort, challenge: measured.score })
        };
        let to_beat = original.outcome.solution().and_then(measure).filter(|_| limits.check_time().is_ok());
        let to_beat = to_beat.ok_or("it is solved, but the search ended before its challenge was measured")?;
        (self.order, self.likeness) = (Order::Gain { challenge: to_beat.challenge }, Likeness::Idea);
        (self.solves_first, self.needs_proof) = (true, original.shortest().is_some());
        self.to_beat = Some(to_beat);
        Ok(())
    }

    pub fn challenge_limits(limits: &Limits) -> Limits {
        Limits {
            states: limits.states.min(STATES_FOR_A_CHALLENGE),
            work: limits.work.min(WORK_FOR_A_CHALLENGE),
            ..limits.clone()
        }
    }

    fn mend(&mut self, options: &GenerateOptions<'_>, original: &Original) {
        (self.likeness, self.solves_first) = (Likeness::Changes, true);
        self.order = Order::Gentlest { length: options.par.or(original.shortest()) };
        // An unsolvable level has no design findings, so those of a variant were only hidden, and may be unavoidable.
        if original.outcome.verdict == Verdict::Unsolvable {
            self.new_findings = NewFindings::Counted;
            return;
        }
        self.new_findings = NewFindings::Forbidden(Severity::Hint);
        match (&options.finding, options.par) {
            (Some(finding), Some(par)) if finding.detail.contains_key("par") => {
                self.lengths = par..=par;
                // Another length brings findings of its own, which the designer chose along with par.
                self.new_findings = NewFindings::Counted;
            }
            (Some(finding), _) if finding.lint != &INTENT_BROKEN => self.finding_to_clear = Some(finding.clone()),
            _ => {}
        }
    }

    fn follow_options(&mut self, options: &GenerateOptions<'_>) -> Result<(), Refusal> {
        let least = options.min_length.unwrap_or(*self.lengths.start());
        let most = options.max_length.unwrap_or(*self.lengths.end());
        if least > most {
            return Err(format!("no length is at least {least} and at most {most}").into());
        }
        self.lengths = least..=most;
        if let Some(rank) = options.rank {
            self.order = Order::Asked(rank);
            self.new_findings = match (self.new_findings, rank) {
                (forbidden @ NewFindings::Forbidden(_), _) => forbidden,
                (NewFindings::Ignored, rank) if rank != Rank::Quality => NewFindings::Ignored,
                _ => NewFindings::Counted,
            };
        }
        self.needs_proof |= self.is_unique
            || matches!(options.rank, Some(Rank::Length | Rank::Challenge))
            || self.lengths != (0..=usize::MAX);
        Ok(())
    }

    /// Whether a variant's finding is one that the level does not have.
    pub fn is_new(&self, finding: &Finding) -> bool {
        !self.known_findings.iter().any(|known| finding.is_like(known))
    }

    pub fn score(&self, metrics: &Metrics) -> Score {
        self.order.score(metrics, self.new_findings == NewFindings::RankedLast)
    }
}
