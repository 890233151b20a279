//! Writes levels in the formats of other programs.

mod json;
mod stamp;

use std::path::Path;

pub use self::json::export_schema;
pub use self::stamp::is_unchanged_export;

use self::stamp::{Notation, stamped};
use super::edit::wins;
use super::{LevelRef, raster};
use crate::base::json::tidy_json;
use crate::base::words::{list, quoted};
use crate::base::{Colour, Grid, Pos, Refusal};
use crate::games::GAMES;
use crate::model::{Converted, ExportedLevel, Exporter, Game, GameFormat, Shape, TileMap};
use crate::search::Limits;
use crate::tiled::{TILE_SIDE, Tileset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Json,
    /// Tiled's XML, with its tileset's picture in a file beside it.
    Tiled,
    /// Tiled's XML, with the tiles' pictures inside it.
    TiledInOne,
    TiledJson,
    Game(GameFormat),
}

pub struct ExportRequest<'a> {
    pub format: ExportFormat,
    /// They must have no errors that keep them from being played.
    pub levels: &'a [LevelRef<'a>],
    /// What the levels are called together.
    pub title: &'a str,
    /// How a path is written for the user.
    pub shown: &'a dyn Fn(&Path) -> String,
}

#[derive(Default)]
pub struct Export {
    pub files: Vec<ExportedFile>,
    /// The tilesets' pictures, by the names under which the maps look for them.
    pub pictures: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<String>,
}

pub struct ExportedFile {
    /// The index of the one level that it holds. Absent for a file of all the levels.
    pub level: Option<usize>,
    pub text: String,
}

impl ExportFormat {
    /// Whether it states solutions, so that the levels are worth solving first.
    pub fn has_solutions(self) -> bool {
        matches!(self, Self::Json | Self::Game(GameFormat::PuzzleScript | GameFormat::Xsb))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Json | Self::Game(GameFormat::IcePuzzle) => "json",
            Self::Tiled | Self::TiledInOne => "tmx",
            Self::TiledJson => "tmj",
            Self::Game(GameFormat::PuzzleScript) => "puzzlescript",
            Self::Game(GameFormat::Xsb) => "xsb",
        }
    }

    /// Says why a game's levels cannot be written in it, if they cannot.
    pub fn check(self, game: &dyn Game) -> Result<(), Refusal> {
        let takes = |game: &dyn Game| match self {
            Self::Json => true,
            Self::Tiled | Self::TiledInOne | Self::TiledJson => game.has_tileset(),
            Self::Game(format) => game.exporter(format).is_some(),
        };
        if takes(game) {
            return Ok(());
        }
        let games = list(GAMES.iter().filter(|&&game| takes(game)).map(|game| game.name()), "and");
        Err(format!("this format is for {games} levels, not for {} ones", game.name()).into())
    }

    fn notation(self) -> Notation {
        match self {
            Self::Json | Self::TiledJson | Self::Game(GameFormat::IcePuzzle) => Notation::Json,
            Self::Tiled | Self::TiledInOne => Notation::Xml,
            Self::Game(GameFormat::PuzzleScript) => Notation::PuzzleScript,
            Self::Game(GameFormat::Xsb) => Notation::Sokoban,
        }
    }
}

pub fn export(request: &ExportRequest<'_>) -> Result<Export, Refusal> {
    let &ExportRequest { format, levels, title, shown } = request;
    let mut export = Export::default();
    let about = |index: usize, words: &dyn std::fmt::Display| {
        format!("{}: {}", shown(&levels[index].analysis.source().path), words)
    };
    let mut exported = Vec::new();
    for (index, &level) in levels.iter().enumerate() {
        let written = level.written_solution().filter(|_| format.has_solutions());
        let is_wrong = written.as_ref().is_some_and(|moves| !wins(&*level, moves, &Limits::states(0)));
        export
            .warnings
            .extend(is_wrong.then(|| about(index, &level.named("the written solution does not win, and is left out"))));
        let moves = written.filter(|_| !is_wrong).or_else(|| Some(level.solution()?.moves.clone()));
        let analysis = level.analysis;
        exported.push(ExportedLevel {
            document: &*analysis.document,
            index: level.index,
            context: &analysis.context,
            moves,
        });
    }
    match format {
        ExportFormat::Json => {
            export.files.push(ExportedFile { level: None, text: json::write(levels, &exported, shown) });
        }
        ExportFormat::Tiled | ExportFormat::TiledInOne | ExportFormat::TiledJson => {
            for (index, level) in levels.iter().enumerate() {
                let map =
                    level.tile_map(&level.analysis.context).ok_or_else(|| about(index, &"it has no Tiled map"))?;
                let text = map_text(&map, format, &mut export.pictures)?;
                export.files.push(ExportedFile { level: Some(index), text });
            }
        }
        ExportFormat::Game(format) => match levels.first().and_then(|level| level.analysis.game()?.exporter(format)) {
            Some(Exporter::All(write)) => {
                let Converted { text, warnings } = write(&exported, title)?;
                export.warnings.extend(warnings);
                export.files.push(ExportedFile { level: None, text });
            }
            Some(Exporter::Each(write)) => {
                for (index, level) in exported.iter().enumerate() {
                    let Converted { text, warnings } = write(level).map_err(|problem| about(index, &problem))?;
                    export.warnings.extend(warnings.iter().map(|warning| about(index, warning)));
                    export.files.push(ExportedFile { level: Some(index), text });
                }
            }
            None => return Err(format!("{} cannot be written in this format", quoted(title)).into()),
        },
    }
    export.files.iter_mut().for_each(|file| file.text = stamped(&file.text, format.notation()));
    Ok(export)
}

/// Adds the map's picture to `pictures`, unless it is there already or goes into the map.
fn map_text(
    TileMap { map, art }: &TileMap,
    format: ExportFormat,
    pictures: &mut Vec<(String, Vec<u8>)>,
) -> Result<String, Refusal> {
    let draw = |art: &[Vec<Shape>], (columns, rows)| {
        let shapes = |pos: Pos| art.get(pos.y * columns + pos.x).into_iter().flatten().collect();
        raster::png(&Grid::from_fn(columns, rows, shapes), TILE_SIDE, Colour::TRANSPARENT)
    };
    if format == ExportFormat::TiledInOne {
        let pngs: Vec<_> = art.chunks(1).map(|tile| draw(tile, (1, 1))).collect::<Result<_, _>>()?;
        return Ok(map.to_xml(Some(&pngs)));
    }
    let name = &map.tilesets[0].image;
    if pictures.iter().all(|(known, _)| known != name) {
        pictures.push((name.clone(), draw(art, Tileset::layout(art.len()))?));
    }
    Ok(if format == ExportFormat::TiledJson { tidy_json(&serde_json::json!(map)) } else { map.to_xml(None) })
}
