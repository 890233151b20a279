//! `levelsmith new`.

use std::path::Path;

use super::paths::shown;
use super::selection::{Location, Selection};
use super::terminal::{GOOD, remark, say, with_progress};
use super::{Status, report, validate};
use crate::base::words::{printable, quoted};
use crate::base::{Refusal, Severity};
use crate::games::GAMES;
use crate::model::{Context, Game, NewLevel, NewLevelOptions};
use crate::workspace::write;

#[derive(clap::Args)]
pub struct Arguments {
    /// The level's id, which also names its file
    id: String,
    /// ice or kitchen; it may be left out where there is a recipe book
    ///
    /// A new kitchen has a shelf for each raw ingredient, a station for each kind of step, a serve window and two
    /// spawns. Its difficulty is one above the hardest in the campaign, up to 10.
    #[arg(long, value_parser = super::game)]
    game: Option<&'static dyn Game>,
    /// Its place in the campaign [default: after the last]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(1..))]
    order: Option<i64>,
    /// For ice: tutorial, easy, medium, hard or expert [default: easy]
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// For ice: maze, gauntlet, hub, spiral, push, key-lock, false-shortcut or bridge
    ///
    /// maze: walls fill at least a quarter of the cells inside the outer wall.
    ///
    /// gauntlet: every shortest solution lands on coals at least three times, and only health rules out a shorter way.
    /// The level may get 15 health.
    ///
    /// hub: the solution crosses one cell in the middle third of the grid at least three times.
    ///
    /// spiral: six turns in a row go the same way round. A tutorial is too short for this.
    ///
    /// push: it cannot be won without moving a rock.
    ///
    /// key-lock: it cannot be won without opening the barrier.
    ///
    /// false-shortcut: the goal is in line with the start, but going straight at it is a mistake.
    ///
    /// bridge: the solution crosses thin ice, and is longer because the ice breaks.
    #[arg(long, value_name = "NAME")]
    archetype: Option<String>,
    /// For ice: the size with its walls [default: from 9x8 for a tutorial to 14x12 for an expert]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,
    /// For ice: the same seed gives the same level [default: one made of the id]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    location: Location,
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or_else(|| "expected a width and a height, such as 12x10".to_owned())
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let (id, folder) = (&arguments.id, arguments.location.levels_folder());
    if !id.starts_with(char::is_alphanumeric)
        || !id.chars().all(|character| character.is_alphanumeric() || "_-".contains(character))
    {
        return Err(format!(
            "{} cannot name a file; start with a letter or digit, and use only those, `_` and `-`",
            quoted(id)
        )
        .into());
    }
    let mut selection = Selection::empty(&arguments.location);
    selection.workspace.set_roots(vec![folder.clone()]);
    if folder.is_dir() {
        selection.add_folder(&folder);
    }
    if let Some((_, refusal)) = selection.refusals.first() {
        return Err(refusal.clone());
    }
    let by_book = || GAMES.iter().copied().find(|&game| selection.workspace.book_for(&folder.join(id), game).is_some());
    let game = arguments.game.or_else(by_book).ok_or("there is no recipe book here, so say which game with --game")?;
    let (options, context) = describe(arguments, &mut selection, game, &folder)?;
    let NewLevel { file_name, text } =
        with_progress(|| "looking for a level".to_owned(), || game.new_level(&options, &context))?;
    let path = folder.join(file_name);
    if path.exists() {
        return Err(super::unwritable(&path, &std::io::ErrorKind::AlreadyExists.into()));
    }
    if let Some(duplicate) =
        options.campaign.iter().find(|level| level.campaign_position().is_some_and(|place| place.id == *id))
    {
        return Err(format!(
            "{} has the id {} already, so nothing was written",
            shown(&duplicate.source().path),
            quoted(id)
        )
        .into());
    }
    // The level is judged alone, before anything is written.
    let mut alone = Selection::empty(&arguments.location);
    alone.workspace.edit(&path, text.clone());
    alone.files.insert(path.clone());
    alone.solve();
    let analysis = alone.workspace.analyse(&path).ok_or("the new level would not be recognised under that name")?;
    let problems: Vec<_> = analysis.reported().filter(|finding| finding.severity != Severity::Hint).collect();
    if !problems.is_empty() {
        problems.iter().for_each(|finding| remark(report::for_people(analysis.source(), finding)));
        return Err("no clean level can be made here, so nothing was written".into());
    }
    write::create(&path, &text).map_err(|error| super::unwritable(&path, &error))?;
    say(format_args!("{GOOD}wrote{GOOD:#} {}", printable(&shown(&path))));
    validate::print_for_people(&analysis);
    Ok(Status::Fine)
}

/// What is wanted, and the campaign that it joins.
fn describe(
    arguments: &Arguments,
    selection: &mut Selection,
    game: &dyn Game,
    folder: &Path,
) -> Result<(NewLevelOptions, Context), Refusal> {
    let book = selection.workspace.book_for(&folder.join(&arguments.id), game);
    let key = (game.name(), book.clone().unwrap_or_else(|| folder.to_owned()));
    let campaign_entries = selection
        .files
        .iter()
        .filter_map(|path| selection.workspace.campaign_entry(path))
        .filter(|campaign_entry| campaign_entry.campaign == key);
    let mut campaign_entries: Vec<_> = campaign_entries.cloned().collect();
    campaign_entries.sort_by_cached_key(|campaign_entry| std::cmp::Reverse(campaign_entry.rank()));
    let order = arguments.order.unwrap_or_else(|| {
        campaign_entries.first().and_then(|last| last.order).map_or(1, |last| last.saturating_add(1))
    });
    let before = campaign_entries.iter().filter(|campaign_entry| {
        campaign_entry.order.is_some_and(|earlier| (earlier, &campaign_entry.id) < (order, &arguments.id))
    });
    let before =
        before.take(2).filter_map(|campaign_entry| selection.workspace.document(&campaign_entry.path)).collect();
    let campaign = campaign_entries
        .iter()
        .filter_map(|campaign_entry| selection.workspace.document(&campaign_entry.path))
        .collect();
    let book = book.map(|book| {
        selection.workspace.pin_book(book.clone());
        selection.open(&book).map(|analysis| analysis.document.clone())
    });
    let context = Context { book: book.transpose()?, before: Some(before), ..Context::default() };
    let Arguments { id, difficulty, archetype, size, seed, .. } = arguments;
    let seed = seed.unwrap_or_else(|| xxhash_rust::xxh3::xxh3_64(id.as_bytes()));
    Ok((
        NewLevelOptions {
            id: id.clone(),
            order,
            campaign,
            difficulty: difficulty.clone(),
            archetype: archetype.clone(),
            size: *size,
            seed,
        },
        context,
    ))
}
