//! How a game looks: its sprites, its colour swatches, and the colours of its text.

use std::fmt::Write;

use crate::base::{Board, Colour, Grid, Object, Spanned, TileStyle, Token};
use crate::games::puzzlescript::syntax::Syntax;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::names::{Definition, Meaning};
use crate::games::puzzlescript::syntax::palette::Palette;
use crate::games::tile_styles;
use crate::model::{Shape, Sprite};

pub fn colours(syntax: &Syntax) -> Vec<Spanned<Colour>> {
    let options = ["background_color", "text_color"].into_iter().filter_map(|option| syntax.prelude.get(option));
    let written = options.chain(syntax.names.objects.iter().flat_map(|object| &object.colours));
    let palette = syntax.prelude.palette();
    written.filter_map(|word| Some(Spanned { value: palette.colour(&word.value)?, range: word.range })).collect()
}

pub fn sprites(syntax: &Syntax) -> Vec<Sprite> {
    let names = &syntax.names;
    let palette = syntax.prelude.palette();
    let has_scanlines = syntax.prelude.has("scanline");
    let sprite = |(object, definition): (Object, &Definition)| {
        let spelled = |is_wanted: &dyn Fn(&[Object]) -> bool| {
            names.characters().find(|(_, name)| is_wanted(name.meaning.members()))
        };
        let character =
            spelled(&|members| members == [object]).or_else(|| spelled(&|members| members.last() == Some(&object)));
        let (shapes, colour) = shapes(definition, palette, has_scanlines);
        Sprite {
            name: definition.name.to_lowercase(),
            layer: names.layer(object),
            glyph: character.map(|(character, _)| character).or(definition.name.chars().next()).unwrap_or('?'),
            colour,
            shapes,
        }
    };
    names.objects.iter().enumerate().map(sprite).collect()
}

/// Draws a board in characters. A cell gets the legend's character for it, or else that of its top object.
pub fn glyphs(syntax: &Syntax, board: &Board) -> Grid<char> {
    let names = &syntax.names;
    let sprites = sprites(syntax);
    let ground = names.get("background").and_then(|name| names.common_layer(name.meaning.members()));
    board.map(|objects| {
        let implied = objects.iter().copied().find(|&object| Some(names.layer(object)) == ground);
        names
            .character_for(objects, implied)
            .or(Sprite::top(objects, &sprites).map(|sprite| sprite.glyph))
            .unwrap_or(' ')
    })
}

/// Draws an object's sprite as one shape for each colour. Also returns the colour that covers the most pixels.
fn shapes(object: &Definition, palette: Palette, has_scanlines: bool) -> (Vec<Shape>, Colour) {
    const PIXEL: usize = Sprite::SIDE / 5;
    // The option `scanline` leaves the lower half of each pixel unpainted.
    let pixel_height = if has_scanlines { PIXEL / 2 } else { PIXEL };
    let square = vec!["00000".to_owned(); 5];
    let rows = if object.sprite.is_empty() { &square } else { &object.sprite };
    let mut shapes = Vec::new();
    let mut most = (0, Colour::TRANSPARENT);
    for (digit, word) in ('0'..='9').zip(&object.colours) {
        let Some(colour) = palette.colour(&word.value).filter(|colour| colour.alpha > 0) else { continue };
        let mut path = String::new();
        let mut pixels = 0;
        for (y, row) in rows.iter().take(5).enumerate() {
            for (x, _) in row.match_indices(digit) {
                _ = write!(path, "M{} {}h{PIXEL}v{pixel_height}h-{PIXEL}z", x * PIXEL, y * PIXEL);
                pixels += 1;
            }
        }
        if pixels > most.0 {
            most = (pixels, colour);
        }
        shapes.extend((pixels > 0).then(|| Shape::filled(path, colour)));
    }
    (shapes, most.1)
}

pub fn tokens(file: &ScriptFile) -> Vec<Spanned<Token>> {
    let syntax = &file.syntax;
    let names = &file.syntax.names;
    let kind = |meaning: &Meaning| if let Meaning::Object(_) = meaning { Token::Object } else { Token::Group };
    let tiles: Vec<_> = names.all.iter().map(|name| Token::Tile(tile(syntax, name.meaning.members()))).collect();
    let definitions = names.all.iter().map(|name| kind(&name.meaning).at(name.range));
    let uses = syntax.uses().map(|used| kind(&names.all[used.value].meaning).at(used.range));
    let cells = file.all_levels().flat_map(|level| level.cells());
    let cells = cells.filter_map(|(_, cell)| Some(tiles[names.index_of_character(cell.value)?].at(cell.range)));
    syntax.tokens().chain(definitions).chain(uses).chain(cells).collect()
}

/// Picks the style of a level's character from the role of its objects, so that a level reads as a picture.
fn tile(syntax: &Syntax, objects: &[Object]) -> &'static TileStyle {
    static OTHERS: [&TileStyle; 5] =
        [&tile_styles::DIRT, &tile_styles::WARP, &tile_styles::PLATE, &tile_styles::LAVA, &tile_styles::THIN_ICE];
    let names = &syntax.names;
    let meets = |meaning: &Meaning| meaning.members().iter().any(|member| objects.contains(member));
    let is = |name: &str| names.get(name).is_some_and(|name| meets(&name.meaning));
    let top = objects.iter().copied().max_by_key(|&object| names.layer(object)).unwrap_or_default();
    let shares_layer_with = |name: &str| {
        names
            .get(name)
            .is_some_and(|name| name.meaning.members().iter().any(|&other| names.layer(other) == names.layer(top)))
    };
    let is_in_win_condition =
        syntax.conditions.iter().any(|condition| meets(&condition.subject) || condition.on.as_ref().is_some_and(meets));
    match () {
        () if is("player") => &tile_styles::START,
        () if objects.is_empty() || shares_layer_with("background") => &tile_styles::FLOOR,
        () if names.objects[top].name.to_lowercase().contains("wall") => &tile_styles::WALL,
        () if is_in_win_condition && objects.len() == 1 && shares_layer_with("player") => &tile_styles::ROCK,
        () if is_in_win_condition && objects.len() == 1 => &tile_styles::GOAL,
        () => OTHERS[objects.iter().sum::<Object>() % OTHERS.len()],
    }
}
