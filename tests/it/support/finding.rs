//! Published diagnostics, in a shape that is easy to assert on.

use std::fmt;

use serde_json::Value;

#[derive(Clone, PartialEq)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub message: String,
    pub range: Value,
    /// The diagnostic as it was sent.
    pub raw: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Finding {
    /// The findings in the parameters of a `publishDiagnostics`.
    pub fn list(params: &Value) -> Vec<Self> {
        params["diagnostics"].as_array().unwrap().iter().map(Self::new).collect()
    }

    fn new(diagnostic: &Value) -> Self {
        Self {
            rule: diagnostic["code"].as_str().expect("the code is a rule id").to_owned(),
            severity: match diagnostic["severity"].as_u64() {
                Some(1) => Severity::Error,
                Some(2) => Severity::Warning,
                Some(3 | 4) => Severity::Hint,
                _ => panic!("no severity in {diagnostic}"),
            },
            message: diagnostic["message"].as_str().unwrap().to_owned(),
            range: diagnostic["range"].clone(),
            raw: diagnostic.clone(),
        }
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({:?}) at {}: {}", self.rule, self.severity, self.range, self.message)
    }
}

/// The rule ids, sorted, with repeats.
pub fn rules(findings: &[Finding]) -> Vec<&str> {
    let mut rules: Vec<_> = findings.iter().map(|finding| finding.rule.as_str()).collect();
    rules.sort_unstable();
    rules
}

pub fn has(findings: &[Finding], rule: &str) -> bool {
    findings.iter().any(|finding| finding.rule == rule)
}

#[track_caller]
pub fn find<'a>(findings: &'a [Finding], rule: &str) -> &'a Finding {
    findings.iter().find(|finding| finding.rule == rule).unwrap_or_else(|| panic!("no {rule} in {findings:#?}"))
}
