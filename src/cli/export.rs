//! `levelsmith export`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Status;
use super::paths::{absolute, shown};
use super::selection::{Location, Selection};
use super::terminal::{GOOD, remark, say, warn};
use crate::base::Refusal;
use crate::base::words::{count, printable};
use crate::ide::{self, Export, ExportFormat, ExportRequest, LevelRef};
use crate::model::{GameFormat, Input};
use crate::workspace::{Analysis, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Format,
    /// The file to write, or a folder if each level gets its own file [default: standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// State only the solutions that the files have, and search for no others
    #[arg(long)]
    no_solve: bool,
    /// The recipe book [default: the nearest recipes.yaml]
    #[arg(long, value_name = "FILE", env = "UNDERCOOKED_RECIPES_PATH")]
    recipes: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The levels of any game, for any engine
    Json,
    /// Ice and kitchen maps for Tiled: XML, or JSON if PATH ends in .tmj or .json
    Tiled,
    /// The same in Tiled's JSON, which Phaser loads
    TiledJson,
    /// Ice levels as a game for puzzlescript.net
    Puzzlescript,
    /// An ice level in the JSON of Ice Puzzle's tools
    IcePuzzle,
    /// A Sokoban game's levels and solutions
    Xsb,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let format = format(arguments);
    let given = Vec::from_iter(arguments.files.iter().map(|path| absolute(path)));
    let mut selection = Selection::load(&given, &Location::with_recipes(arguments.recipes.clone()));
    drop_unsuited(&mut selection, &given, format, arguments.out.as_deref().map(absolute))?;
    let mut analyses = files_in_order(&mut selection, &given)?;
    if format.has_solutions() && !arguments.no_solve {
        selection.solve();
        analyses = files_in_order(&mut selection, &given)?;
    }
    let levels = Vec::from_iter(analyses.iter().flat_map(|analysis| LevelRef::all(analysis)));
    let title = if given[0].is_dir() || given.len() == 1 {
        stem(&given[0])
    } else {
        stem(given[0].parent().unwrap_or(&given[0]))
    };
    let export = ide::export(&ExportRequest { format, levels: &levels, title: &title, shown: &shown })?;
    match (&arguments.out, export.files.as_slice()) {
        (Some(out), _) => {
            let name =
                |level: Option<usize>| level.map_or(title.clone(), |level| stem(&levels[level].analysis.source().path));
            write(&export, out, given[0].is_dir(), |level| format!("{}.{}", name(level), format.extension()))?;
        }
        (None, [file]) => {
            say(file.text.trim_end());
            for (name, _) in &export.pictures {
                warn(&format!("the map needs {name}, which only --out writes"));
            }
        }
        (None, files) => {
            let files = count(files.len(), "file");
            return Err(format!("this makes {files}, one for each level, so give --out a folder").into());
        }
    }
    export.warnings.iter().for_each(|warning| warn(warning));
    Ok(Status::Fine)
}

fn format(Arguments { to, out, .. }: &Arguments) -> ExportFormat {
    let is_json = |out: &Path| Input::stem_of(&out.to_string_lossy(), &["tmj", "json"]).is_some();
    match (to, out) {
        (Format::Json, _) => ExportFormat::Json,
        (Format::Tiled, None) => ExportFormat::TiledInOne,
        (Format::Tiled, Some(out)) if !is_json(out) => ExportFormat::Tiled,
        (Format::Tiled | Format::TiledJson, _) => ExportFormat::TiledJson,
        (Format::Puzzlescript, _) => ExportFormat::Game(GameFormat::PuzzleScript),
        (Format::IcePuzzle, _) => ExportFormat::Game(GameFormat::IcePuzzle),
        (Format::Xsb, _) => ExportFormat::Game(GameFormat::Xsb),
    }
}

/// Passes over the output, and the files in a folder that the format is not for. It refuses such a file if it was named
/// itself, or if no other is left.
fn drop_unsuited(
    selection: &mut Selection,
    given: &[PathBuf],
    format: ExportFormat,
    out: Option<PathBuf>,
) -> Result<(), Refusal> {
    selection.files.retain(|file| Some(file) != out.as_ref() || given.contains(file));
    let mut analyses = selection.analyses();
    analyses.retain(|analysis| analysis.document.level_count() > 0);
    let objection = |analysis: &Analysis| format.check(analysis.game()?).err();
    let is_none_suited = analyses.iter().all(|analysis| objection(analysis).is_some());
    for analysis in &analyses {
        let (path, Some(objection)) = (&analysis.source().path, objection(analysis)) else { continue };
        if is_none_suited || given.contains(path) {
            return Err(format!("{}: {objection}", shown(path)).into());
        }
        warn(&format!("{} is skipped: {objection}", shown(path)));
        selection.files.remove(path);
    }
    Ok(())
}

/// The files that hold levels: those of a campaign in its order, and then the others as they were given. Each must load,
/// and be playable if its game is played.
fn files_in_order(selection: &mut Selection, given: &[PathBuf]) -> Result<Vec<Arc<Analysis>>, Refusal> {
    let mut analyses = selection.loaded()?;
    analyses.retain(|analysis| analysis.document.level_count() > 0);
    for analysis in analyses.iter().filter(|analysis| analysis.has_solver()) {
        (0..analysis.document.level_count()).try_for_each(|index| Selection::puzzle(analysis, index).map(drop))?;
    }
    analyses.sort_by_key(|analysis| {
        let order = analysis.document.campaign_position().and_then(|position| position.order);
        let argument = given.iter().position(|path| analysis.source().path.starts_with(path));
        (analysis.game().map(|game| game.name()), order.is_none(), order, argument)
    });
    if analyses.is_empty() { Err(format!("{} holds no level", shown(&given[0])).into()) } else { Ok(analyses) }
}

/// A file's name without its extensions, or a folder's name.
fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or("levels".as_ref()).to_string_lossy();
    let mut extensions = crate::games::GAMES.iter().map(|game| game.extensions());
    extensions.find_map(|extensions| Input::stem_of(&name, extensions)).unwrap_or(&name).to_owned()
}

/// Writes all the files, or none if one of them may not be written. `name` names a file in a folder.
fn write(
    export: &Export,
    out: &Path,
    is_from_folder: bool,
    name: impl Fn(Option<usize>) -> String,
) -> Result<(), Refusal> {
    let is_several = export.files.len() > 1;
    let is_one_a_level = export.files.iter().all(|file| file.level.is_some());
    let is_folder = out.is_dir()
        || out.to_string_lossy().ends_with(std::path::is_separator)
        || (out.extension().is_none() && (is_several || is_from_folder && is_one_a_level));
    if is_several && !is_folder {
        let files = count(export.files.len(), "file");
        return Err(format!("this makes {files}, one for each level, so --out must be a folder").into());
    }
    let out = absolute(out);
    let mut targets = BTreeMap::new();
    for file in &export.files {
        let path = if is_folder { out.join(name(file.level)) } else { out.clone() };
        let is_ours = || std::fs::read_to_string(&path).is_ok_and(|text| ide::is_unchanged_export(&text));
        if path.symlink_metadata().is_ok() && !(path.is_file() && is_ours()) {
            let reason = "but `export` did not make it, or it was changed since";
            return Err(format!("{} exists, {reason}; it is never overwritten", shown(&path)).into());
        }
        if targets.insert(path.clone(), file.text.as_bytes()).is_some() {
            return Err(format!("two levels would both be written to {}; export them one by one", shown(&path)).into());
        }
    }
    let folder = targets.keys().next().and_then(|path| path.parent()).unwrap_or(&out).to_owned();
    for (name, png) in &export.pictures {
        let path = folder.join(name);
        if path.symlink_metadata().is_err() {
            targets.insert(path, png);
        } else if !path.is_file() || std::fs::read(&path).ok().as_ref() != Some(png) {
            warn(&format!("{} is not our picture of the tiles, and is kept; delete it to get ours", shown(&path)));
        }
    }
    for (path, bytes) in targets {
        let written = if path.exists() { write::replace(&path, bytes) } else { write::create(&path, bytes) };
        written.map_err(|error| super::unwritable(&path, &error))?;
        remark(format_args!("{GOOD}wrote{GOOD:#} {}", printable(&shown(&path))));
    }
    Ok(())
}
