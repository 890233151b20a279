//! `levelsmith.toml`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::budget::{Budget, Overrides};
use super::disk;
use super::invalid_file::InvalidFile;
use crate::base::words::{closest, list, no_break_space_note, quoted};
use crate::base::{Finding, LintKind, Severity, TextRange};
use crate::games::GAMES;
use crate::model::{Document, Game};

pub const SETTINGS_FILE: &str = "levelsmith.toml";

crate::base::declare_lint! {
    /// `levelsmith.toml` is not valid TOML, or has a key or value that means nothing.
    ///
    /// Each game has a table `rules`, which sets a rule to `"off"`, `"hint"`, `"warning"` or `"error"`, and a table
    /// `budget`. The valid entries still apply.
    INVALID_SETTINGS: LoadError;
}

#[derive(Default)]
pub struct Settings {
    pub budgets: Overrides,
    /// By game and rule. `None` turns the rule off.
    severities: HashMap<(&'static str, &'static str), Option<Severity>>,
    /// The file that they were read from, with its text or the reason why it cannot be read.
    origin: Option<(PathBuf, String)>,
}

impl Settings {
    /// Returns what was valid, and a notice about the rest.
    pub fn read(path: &Path) -> (Self, Option<Arc<dyn Document>>) {
        let source = match disk::read(path) {
            Ok(input) => input.source,
            Err(unreadable) => {
                let settings = Self { origin: Some((path.to_owned(), unreadable.cause.clone())), ..Self::default() };
                return (settings, Some(InvalidFile::unreadable(path, &unreadable.cause)));
            }
        };
        let mut reader = Reader::default();
        match DeTable::parse(source.text()) {
            Ok(games) => reader.games(games.get_ref()),
            Err(error) => {
                let span = error.span().unwrap_or_default();
                reader.report(
                    source.text().floor_char_boundary(span.start)..source.text().ceil_char_boundary(span.end),
                    format!("{}{}", error.message(), no_break_space_note(source.line(source.line_of(span.start)))),
                );
            }
        }
        let Reader { mut settings, findings } = reader;
        settings.origin = Some((path.to_owned(), source.text().to_owned()));
        (settings, (!findings.is_empty()).then(|| Arc::new(InvalidFile { source, findings }) as _))
    }

    /// The text that these settings were read from, if they come from this file.
    pub fn text_of(&self, file: &Path) -> Option<&str> {
        self.origin.as_ref().filter(|(path, _)| path == file).map(|(_, text)| text.as_str())
    }

    /// A finding with its configured severity, unless its rule is off.
    pub fn adjust(&self, game: Option<&dyn Game>, finding: Finding) -> Option<Finding> {
        match game.and_then(|game| self.severities.get(&(game.name(), finding.lint.id))) {
            Some(&severity) => Some(finding.severity(severity?)),
            None => Some(finding),
        }
    }
}

#[derive(Default)]
struct Reader {
    settings: Settings,
    findings: Vec<Finding>,
}

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

impl Reader {
    fn games(&mut self, games: &DeTable<'_>) {
        for (name, tables) in games {
            let Some(game) = self.choose(name, "game", GAMES.iter().map(|&game| (game.name(), game))) else { continue };
            let kinds = [("rules", true), ("budget", false)];
            let kinds = kinds.into_iter().filter(|&(_, is_lints)| is_lints || game.budgets().is_some());
            for (kind, entries) in self.table(tables) {
                let Some(is_lints) = self.choose(kind, "table", kinds.clone()) else { continue };
                for (key, value) in self.table(entries) {
                    if is_lints { self.severity(game, key, value) } else { self.budget(game, key, value) }
                }
            }
        }
    }

    fn severity(&mut self, game: &dyn Game, key: &Key<'_>, value: &Value<'_>) {
        let Some(lint) = self.choose(key, "rule", game.lints().iter().map(|&lint| (lint.id, lint))) else { return };
        if lint.kind == LintKind::LoadError {
            return self.report(key.span(), format!("{} is a load error, which cannot be set", lint.id));
        }
        let severities =
            [Severity::Hint, Severity::Warning, Severity::Error].map(|severity| (severity.name(), Some(severity)));
        let word = Spanned::new(value.span(), value.get_ref().as_str().unwrap_or(value.get_ref().type_str()).into());
        if let Some(severity) = self.choose(&word, "severity", [("off", None)].into_iter().chain(severities)) {
            self.settings.severities.insert((game.name(), lint.id), severity);
        }
    }

    fn budget(&mut self, game: &dyn Game, key: &Key<'_>, value: &Value<'_>) {
        let Some(key) = self.choose(key, "budget", Budget::KEYS.into_iter().map(|key| (key, key))) else { return };
        let least = Budget::least(key);
        let number =
            value.get_ref().as_integer().and_then(|number| usize::from_str_radix(number.as_str(), number.radix()).ok());
        match number.filter(|&number| number >= least) {
            Some(number) => self.settings.budgets.set(game, key, number),
            None => self.report(value.span(), format!("`{key}` must be a whole number, {least} or more")),
        }
    }

    fn table<'a, 'i>(
        &mut self,
        value: &'a Value<'i>,
    ) -> impl Iterator<Item = (&'a Key<'i>, &'a Value<'i>)> + use<'a, 'i> {
        let table = value.get_ref().as_table();
        if table.is_none() {
            self.report(value.span(), "this must be a table, such as `[ice.rules]`");
        }
        table.into_iter().flatten()
    }

    fn choose<T>(
        &mut self,
        word: &Key<'_>,
        noun: &str,
        known: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Option<T> {
        // No report shows more, and each costs a search for what was meant.
        if self.findings.len() > Finding::MOST_OF_A_LINT {
            return None;
        }
        let chosen = known.clone().find(|(name, _)| name.eq_ignore_ascii_case(word.get_ref()));
        if chosen.is_none() {
            let names = known.map(|(name, _)| name);
            let advice = match closest(word.get_ref(), names.clone()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("write {}", list(names, "or")),
            };
            self.report(word.span(), format!("{} is no {noun}; {advice}", quoted(word.get_ref())));
        }
        chosen.map(|(_, value)| value)
    }

    fn report(&mut self, span: std::ops::Range<usize>, message: impl Into<String>) {
        self.findings.push(Finding::new(&INVALID_SETTINGS, TextRange::new(span.start, span.end), message));
    }
}
