//! Objects: a line of names, a line of colours, and perhaps a sprite.

use super::lines::{Word, is_name_character, spaced_words, split, split_while};
use super::names::{Definition, Meaning};
use super::palette::Palette;
use super::{COLOUR, Parser, SPRITE, SPRITE_SIZE, STRAY_TEXT, forks};
use crate::base::words::{count, quoted};
use crate::base::{Spanned, TextRange};

const SPRITE_SIDE: usize = 5;
const MOST_COLOURS: usize = 10;

/// What the next line of the section is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum NextPart {
    #[default]
    Name,
    Colours,
    Sprite,
}

impl Parser {
    pub(super) fn object(&mut self, code: Word<'_>) {
        let starts_with_pixel = code.value.starts_with(is_pixel);
        match (self.next_part, self.syntax.names.objects.last()) {
            (NextPart::Colours, _) => self.colours(code),
            (NextPart::Sprite, Some(object)) if starts_with_pixel || !object.sprite.is_empty() => self.sprite_row(code),
            _ => self.object_names(code),
        }
    }

    fn current(&mut self, line: Word<'_>) -> &mut Definition {
        let object = self.syntax.names.objects.last_mut().expect("only a name leads to the other stages");
        object.range.end = line.range.end;
        object
    }

    fn object_names(&mut self, code: Word<'_>) {
        let (name, aliases) = split_while(code, is_name_character);
        if name.value.is_empty() {
            let message = "this is ignored: a sprite has 5 rows, and a name only letters, digits and `_`";
            return self.warn(&STRAY_TEXT, code.range, message);
        }
        let meaning = Meaning::Object(self.syntax.names.objects.len());
        // A duplicate definition still takes the lines below it. It gets a layer, so that it is not reported for
        // lacking one.
        let layer = (!self.define(name, meaning.clone())).then_some(0);
        let name_range = name.range;
        let object =
            Definition { name: name.value.to_owned(), name_range, range: code.range, layer, ..Definition::default() };
        self.syntax.names.objects.push(object);
        for alias in spaced_words(aliases) {
            if alias.value.contains(':') {
                self.note_fork(split_while(alias, is_name_character).0, forks::SPRITE_WORDS, "word");
            }
            self.define(alias, meaning.clone());
        }
        self.next_part = NextPart::Colours;
    }

    fn colours(&mut self, code: Word<'_>) {
        self.next_part = NextPart::Sprite;
        for word in spaced_words(code) {
            // Colours need no space between them.
            let mut colours = Vec::new();
            let mut rest = word;
            while let Some(length) = Palette::colour_at_start(rest.value) {
                let colour;
                (colour, rest) = split(rest, length);
                colours.push(colour);
            }
            if !rest.value.is_empty() {
                self.report_unknown(&COLOUR, word, "colour, such as `red` or `#f80`", Palette::colour_names());
                colours = vec![word];
            }
            let owned = colours.into_iter().map(|Spanned { value, range }| Spanned { value: value.to_owned(), range });
            self.current(code).colours.extend(owned);
        }
        if let Some(extra) = self.current(code).colours.get(MOST_COLOURS).map(|colour| colour.range) {
            self.report(&COLOUR, extra, format!("an object can have only {MOST_COLOURS} colours"));
        }
    }

    fn sprite_row(&mut self, code: Word<'_>) {
        let colours = self.current(code).colours.len();
        let mut row = String::new();
        for (at, pixel) in code.value.char_indices().filter(|(_, character)| !character.is_whitespace()) {
            let range = TextRange::sized(code.range.start + at, pixel.len_utf8());
            if !is_pixel(pixel) && (row.len() < SPRITE_SIDE || self.current(code).sprite.len() + 1 < SPRITE_SIDE) {
                let advice = if row.is_empty() { "; end the sprite with a blank line" } else { "" };
                self.report(
                    &SPRITE,
                    range,
                    format!("a sprite has only digits and dots, not {}{advice}", quoted(pixel)),
                );
                break;
            }
            if row.len() == SPRITE_SIDE {
                self.report_wide_row(code, TextRange::new(range.start, code.range.end));
                break;
            }
            if pixel.to_digit(10).is_some_and(|index| index as usize >= colours) {
                let message =
                    format!("there is no colour {pixel}: the object has {}, counted from 0", count(colours, "colour"));
                self.report(&SPRITE, range, message);
            }
            row.push(pixel);
        }
        let is_full = row.len() == SPRITE_SIDE;
        let sprite = &mut self.current(code).sprite;
        sprite.push(row);
        if is_full && sprite.len() == SPRITE_SIDE {
            self.next_part = NextPart::Name;
        }
    }

    fn report_wide_row(&mut self, row: Word<'_>, excess: TextRange) {
        let problem = "a sprite is 5 pixels wide";
        if self.current(row).sprite.len() + 1 == SPRITE_SIDE {
            let outcome = "the official compiler reads the rest as a name, and refuses the game if that is taken";
            self.report(&SPRITE_SIZE, excess, format!("{problem} ({outcome})"));
        } else {
            self.warn(&SPRITE_SIZE, excess, problem);
        }
    }

    pub(super) fn finish_objects(&mut self) {
        for index in 0..self.syntax.names.objects.len() {
            let Definition { name, name_range, colours, sprite, .. } = &self.syntax.names.objects[index];
            let is_square = sprite.len() == SPRITE_SIDE && sprite.iter().all(|row| row.len() == SPRITE_SIDE);
            if colours.is_empty() {
                self.report(
                    &COLOUR,
                    *name_range,
                    format!("{} needs a colour on the line below its name", quoted(name)),
                );
            } else if !sprite.is_empty() && !is_square {
                self.warn(&SPRITE_SIZE, *name_range, format!("the sprite of {} is not 5 by 5", quoted(name)));
            }
        }
    }
}

fn is_pixel(character: char) -> bool {
    character == '.' || character.is_ascii_digit()
}
