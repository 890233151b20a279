//! The rules whose firing stops a run.

use serde::Serialize;

use crate::model::{Document, Play};

pub struct Breakpoints {
    /// The number of each rule, with its line.
    rules: Vec<(usize, usize)>,
}

#[derive(Serialize)]
pub struct BreakpointHit {
    /// How many keys were played.
    keys: usize,
    line: usize,
}

impl Breakpoints {
    /// A line that has no rule is left out.
    pub fn on_lines(document: &dyn Document, lines: &[usize]) -> Self {
        Self { rules: document.rule_lines().enumerate().filter(|(_, line)| lines.contains(line)).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// The first breakpoint that the last move of a run has met, which is the last of so many keys.
    pub fn hit(&self, play: &dyn Play, keys: usize) -> Option<BreakpointHit> {
        let breakpoint = |fired| self.rules.iter().find(|&&(rule, _)| rule == fired);
        let &(_, line) = play.fired_rules().into_iter().find_map(breakpoint)?;
        Some(BreakpointHit { keys, line })
    }
}
