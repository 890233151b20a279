//! Shows a finding in place of those that it is the cause of.

use std::collections::BTreeMap;

use crate::base::Finding;

/// Removes the findings that another explains, unless the settings make them more severe than it is.
///
/// `is_wanted` says whether settings and comments let a finding through. Somebody who has silenced all the effects of a
/// cause is not told of the cause either.
pub fn replace_effects(findings: &mut Vec<Finding>, is_wanted: impl Fn(Finding) -> bool) {
    findings.retain(|cause| {
        let mut effects = cause.effects.iter();
        cause.effects.is_empty() || effects.any(|&(lint, range)| is_wanted(Finding::new(lint, range, "")))
    });
    let explained: BTreeMap<_, _> = findings
        .iter()
        .flat_map(|cause| {
            cause.effects.iter().map(|(lint, range)| ((lint.id, range.start), (range.end, cause.severity)))
        })
        .collect();
    findings.retain(|finding| {
        let (id, start) = (finding.lint.id, finding.range.start);
        let nearest = explained.range((id, 0)..=(id, start)).next_back();
        nearest.is_none_or(|(_, &(end, severity))| start >= end || finding.severity < severity)
    });
}
