//! `levelsmith show`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::paths::{absolute, shown};
use super::selection::{Location, Selection};
use super::svg::svg;
use super::terminal::{BOLD, GOOD, remark, say};
use super::{Status, drawing};
use crate::base::Refusal;
use crate::base::words::{closest, decimal, printable, quoted};
use crate::ide::{self, LevelRef, Opening};
use crate::model::{Profile, Scene};
use crate::workspace::{disk, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level's file, or its id in the levels folder
    #[arg(value_name = "FILE|ID")]
    target: PathBuf,
    #[command(flatten)]
    location: Location,
    /// Which level of the file, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// Add the map as it is written, and for a kitchen its terrain
    ///
    /// In the terrain, `.` is reachable floor, `?` is floor that is cut off, and `#` is everything else.
    #[arg(long)]
    grid: bool,
    /// Draw the whole map as it is written, and not as the game starts it
    ///
    /// Without this flag, a PuzzleScript level is drawn after its opening turn, and is cut to its first screen.
    #[arg(long)]
    as_written: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write the level and its solution as a picture
    ///
    /// A kitchen's picture has its spawns and hazards. An existing file is replaced only if it is an .svg.
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let (mut selection, path) = find(&arguments.target, &arguments.location)?;
    let level = Selection::level_index(&*selection.open(&path)?, arguments.level)?;
    selection.solve_level(&path, level);
    selection.measure_challenge(|_| level..level + 1);
    let analysis = selection.open(&path)?;
    let level = LevelRef { analysis: &analysis, index: level };
    let profile = ide::profile(level);
    let mut record = json!({"level": level.id(), "file": shown(&path)});
    ide::figures(level, &profile).into_iter().for_each(|(key, value)| record[key] = value);
    let mut scene = level.grid().scene(level.outcome(), level.solution());
    let mut screen = None;
    if !arguments.as_written
        && let Some((scene, opening)) = scene.as_mut().zip(Opening::of(&*level))
    {
        (scene.board, screen) = (opening.board, opening.screen);
    }
    if let Some(out) = arguments.svg.as_deref().map(absolute) {
        let picture = svg(&*level, scene.as_ref().ok_or("this level cannot be drawn")?, screen);
        write_picture(&out, &picture)?;
        remark(format_args!("{GOOD}wrote{GOOD:#} {}", printable(&shown(&out))));
    }
    if arguments.json {
        if arguments.grid {
            profile.grids.iter().for_each(|map| record[map.key] = map.rows.as_slice().into());
        }
        say(record);
    } else {
        if let Some(Scene { board, .. }) = &scene {
            let path = ide::solution_path(level).map(|(_, cells)| cells).unwrap_or_default();
            let marks: Vec<_> =
                path.iter().filter(|mark| mark.is_blank).map(|mark| (mark.pos, mark.dir.arrow())).collect();
            drawing::screen(level.grid(), board, screen, &marks).iter().for_each(|row| say(row.trim_end()));
            say("");
        }
        print_figures(&record, &profile);
        if arguments.grid {
            print_grids(&profile);
        }
    }
    Ok(Status::Fine)
}

/// Writes an SVG file. An existing `.svg` file is replaced, but no other file is, since a typo could name a level.
fn write_picture(path: &Path, picture: &str) -> Result<(), Refusal> {
    let has_svg_name = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    // The name may be a symbolic or a hard link to a level.
    let is_level = || disk::read(path).is_ok_and(|input| ide::game_of_text(input.source.text()).is_some());
    let is_svg = has_svg_name(path) && path.canonicalize().is_ok_and(|target| has_svg_name(&target)) && !is_level();
    let written =
        if is_svg && path.is_file() { write::replace(path, picture.as_bytes()) } else { write::create(path, picture) };
    written.map_err(|error| super::unwritable(path, &error))
}

fn find(target: &Path, location: &Location) -> Result<(Selection, PathBuf), Refusal> {
    if target.is_file() || target.components().count() > 1 {
        return Ok((Selection::empty(location), absolute(target)));
    }
    let selection = Selection::load(&[], location);
    let id = target.to_string_lossy();
    let mut levels: Vec<_> = selection
        .workspace
        .documents()
        .filter_map(|document| Some((document.campaign_position()?.id.as_str(), &document.source().path)))
        .collect();
    levels.sort_by_key(|(_, path)| selection.workspace.is_draft(path));
    let Some(path) = levels.iter().find(|(known, _)| *known == id).map(|(_, path)| (*path).clone()) else {
        let advice =
            closest(&id, levels.iter().map(|(id, _)| *id)).map(|meant| format!("; did you mean {}?", quoted(meant)));
        let folder = shown(&location.levels_folder());
        return Err(format!(
            "{} is neither a file nor the id of a level in {folder}{}",
            quoted(&id),
            advice.unwrap_or_default()
        )
        .into());
    };
    Ok((selection, path))
}

fn print_figures(record: &Value, profile: &Profile) {
    let known: Vec<_> = record.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()).collect();
    let width = known.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
    for (key, value) in known {
        let worded = profile.wording.iter().find(|(worded, _)| worded == key);
        let lines = worded.map_or_else(|| vec![plain_text(value)], |(_, lines)| lines.clone());
        for (index, line) in lines.iter().enumerate() {
            say(format_args!(
                "{BOLD}{:<width$}{BOLD:#}  {}",
                if index == 0 { key.as_str() } else { "" },
                printable(line)
            ));
        }
    }
}

fn plain_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim_end().to_owned(),
        Value::Number(number) if number.is_f64() => decimal(number.as_f64().unwrap_or_default()),
        Value::Array(items) => items.iter().map(plain_text).collect::<Vec<_>>().join(", "),
        Value::Object(entries) if entries.is_empty() => "none".to_owned(),
        Value::Object(entries) => {
            entries.iter().map(|(key, value)| format!("{key} {}", plain_text(value))).collect::<Vec<_>>().join(" · ")
        }
        other => other.to_string(),
    }
}

fn print_grids(profile: &Profile) {
    for map in &profile.grids {
        say(format_args!("\n{BOLD}{}{BOLD:#}", map.title));
        map.rows.iter().for_each(|row| say(printable(row)));
    }
    if let Some(footnote) = &profile.footnote {
        say(format_args!("\n{footnote}"));
    }
}
