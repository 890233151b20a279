//! A level that another program hands over as text.

use std::path::Path;
use std::sync::Arc;

use super::import::{Imported, convert, format_of, game_of_text, import_formats};
use super::{Error, LevelRef};
use crate::base::words::count;
use crate::base::{Finding, Severity, Source};
use crate::model::{Game, ImportRequest, Input};
use crate::search::Monitor;
use crate::workspace::{Analysis, Standalone, disk};

pub struct Submission {
    pub file: Standalone,
    /// Present if the text was in another program's format.
    pub imported: Option<Imported>,
}

impl Submission {
    /// Reads a file of ours, or anything that `import` reads. Without `game`, the text has to tell what it is.
    pub fn load(
        text: &str,
        game: Option<&'static dyn Game>,
        book: Option<&str>,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let input = disk::within_limit(Input::new(Source::new("level", text)))
            .map_err(|unreadable| Error::BadInput(unreadable.cause))?;
        let own = game_of_text(text);
        let foreign = if own.is_none() { format_of(&input, game) } else { None };
        let foreign = foreign.filter(|(found, _)| game.is_none_or(|game| game.name() == found.name()));
        let read_beside = |_: &str| Err("no file is read here, so embed it in the map".into());
        let request = ImportRequest { input: &input, skips_broken: true, read_beside: &read_beside };
        let output = |game: &dyn Game| format!("level.{}", game.extensions()[0]);
        let imported =
            foreign.map(|(game, importer)| convert(&request, game, importer, Path::new(&output(game)))).transpose()?;
        let game = game.or(own).or(imported.as_ref().map(|imported| imported.game)).ok_or_else(|| {
            let formats = import_formats();
            Error::BadInput(format!("the text is no level of ours, nor {formats}; pass a file's content and not its path, or name its `game` to see its errors"))
        })?;
        let text = imported.as_ref().map_or(text, |imported| &imported.converted.text);
        Ok(Self { file: Standalone::load(game, text, book, monitor)?, imported })
    }

    /// The analysis, and the index in it of the level with some number.
    pub fn level(&mut self, number: usize) -> Result<(Arc<Analysis>, usize), Error> {
        let analysis = self.file.analysis();
        let levels = analysis.document.level_count();
        match number.checked_sub(1).filter(|&index| index < levels) {
            Some(index) => Ok((analysis, index)),
            None if levels == 0 => Err(first_errors(&analysis, |_| true, "the text holds no level")),
            None => {
                Err(Error::refused(format!("the text has {}, so there is no level {number}", count(levels, "level"))))
            }
        }
    }
}

/// Refuses a level that has no board, or none to play in a game that is played, with the errors that cause that.
pub fn require_sound(level: LevelRef<'_>) -> Result<(), Error> {
    if level.grid().board().is_some() && (!level.analysis.has_solver() || level.puzzle().is_some()) {
        return Ok(());
    }
    let is_about_it = |finding: &Finding| finding.is_load_error() || level.range().meets(finding.range);
    Err(first_errors(level.analysis, is_about_it, "the level has errors"))
}

fn first_errors(analysis: &Analysis, is_wanted: impl Fn(&Finding) -> bool, opening: &str) -> Error {
    const MOST: usize = 5;
    let errors = analysis.reported().filter(|finding| finding.severity == Severity::Error && is_wanted(finding));
    let line = |finding: &Finding| {
        let (line, column) = analysis.source().line_and_column(finding.range.start);
        format!("\nline {line}, column {column}: {} ({})", finding.message, finding.lint.id)
    };
    Error::refused(opening.to_owned() + &String::from_iter(errors.take(MOST).map(line)))
}
