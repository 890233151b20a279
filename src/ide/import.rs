//! Turns a file of another program into one of ours.

use std::cmp::Reverse;
use std::path::Path;

use crate::base::words::{count, list, quoted};
use crate::base::{Refusal, Source};
use crate::games::{GAMES, recognise};
use crate::model::{Converted, Game, ImportRequest, Importer, Input, Likeness};
use crate::workspace::disk::LARGEST_FILE;

pub struct Imported {
    pub game: &'static dyn Game,
    /// What a sentence calls the input.
    pub format: &'static str,
    pub converted: Converted,
    pub levels: usize,
}

fn importers() -> impl Iterator<Item = (&'static dyn Game, &'static Importer)> {
    GAMES.iter().flat_map(|&game| game.importers().iter().map(move |importer| (game, importer)))
}

/// The formats that are read, as a phrase.
pub fn import_formats() -> String {
    list(importers().map(|(_, importer)| importer.name), "or")
}

/// The format that a text is in. Of two that are as likely, it is the one that leads to the `wanted` game.
pub(super) fn format_of(input: &Input, wanted: Option<&dyn Game>) -> Option<(&'static dyn Game, &'static Importer)> {
    let rated = importers().map(|(game, importer)| ((importer.recognise)(input), game, importer));
    let is_wanted = |game: &dyn Game| wanted.is_some_and(|wanted| wanted.name() == game.name());
    let possible = rated.filter(|&(likeness, ..)| likeness > Likeness::Unlike);
    let (_, game, importer) = possible.min_by_key(|&(likeness, game, _)| Reverse((likeness, is_wanted(game))))?;
    Some((game, importer))
}

/// Makes the text of the file `output`, and checks that it loads there.
pub fn import(request: &ImportRequest<'_>, output: &Path) -> Result<Imported, Refusal> {
    let named = Input::new(Source::new(output, ""));
    let game_of_name = GAMES.iter().copied().find(|game| named.has_extension(game.extensions()));
    if request.input.source.text().trim_start_matches('\u{feff}').trim().is_empty() {
        return Err(format!("the file is empty; `import` takes {}", import_formats()).into());
    }
    if let Some(game) = game_of_text(request.input.source.text()) {
        return Err(format!("this is a file of the game {} already, and needs no import", game.name()).into());
    }
    let (game, importer) = format_of(request.input, game_of_name)
        .ok_or_else(|| format!("this is in no format that is read; `import` takes {}", import_formats()))?;
    convert(request, game, importer, output)
}

/// As [`import`], for a text whose format is known.
pub(super) fn convert(
    request: &ImportRequest<'_>,
    game: &'static dyn Game,
    importer: &Importer,
    output: &Path,
) -> Result<Imported, Refusal> {
    let named = |text: &str| Input::new(Source::new(output, text));
    let Converted { mut text, warnings } = (importer.read)(request)?;
    if game.schema().is_some() && recognise(&named(&text)).is_none() {
        text.insert_str(0, &format!("game: {}\n", game.name()));
    }
    let input = named(&text);
    if recognise(&input).is_none_or(|found| found.name() != game.name()) || !input.may_be(game.extensions()) {
        let (name, extension) = (quoted(input.source.file_name()), game.extensions()[0]);
        let advice = format!("so the output's name must end in .{extension}, which {name} does not");
        return Err(format!("this is {}, {advice}", importer.name).into());
    }
    if text.len() > LARGEST_FILE {
        return Err(
            format!("the result would be over the limit of {}; split the input", count(LARGEST_FILE, "byte")).into()
        );
    }
    let document = game.load_for_findings(&input);
    if let Some(error) = document.findings(&Default::default()).iter().find(|finding| finding.is_load_error()) {
        return Err(format!("the result would not load: {}", error.message).into());
    }
    Ok(Imported {
        game,
        format: importer.name,
        converted: Converted { text, warnings },
        levels: document.level_count(),
    })
}

/// The game that a text is a level of as it stands, whatever its file is called.
pub fn game_of_text(text: &str) -> Option<&'static dyn Game> {
    let input = Input::new(Source::new("level", text));
    let as_ice = || recognise(&Input::new(Source::new("level.ice.yaml", text)));
    let has_grid = || input.tree().entry("grid").is_some();
    recognise(&input).or_else(|| has_grid().then(as_ice).flatten())
}
