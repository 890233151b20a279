//! The options before the first section.

use super::keywords::{FLAGS, OPTIONS, words};
use super::lines::{Line, Word, is_name_character, split_while};
use super::official::refused;
use super::palette::Palette;
use super::{COLOUR, IGNORED_OPTION, PRELUDE, Parser, forks};
use crate::base::words::quoted;
use crate::base::{Spanned, TextEdit, TextRange, Token};

#[derive(Default)]
pub struct Prelude(Vec<(&'static str, Spanned<String>)>);

impl Prelude {
    /// The value of an option. If it is given more than once, this is the last.
    pub fn get(&self, option: &str) -> Option<&Spanned<String>> {
        self.0.iter().rfind(|(known, _)| *known == option).map(|(_, value)| value)
    }

    pub fn has(&self, option: &str) -> bool {
        self.get(option).is_some()
    }

    /// The width and height that an option such as `flickscreen` gives.
    pub fn size(&self, option: &str) -> Option<(usize, usize)> {
        read_size(&self.get(option)?.value)
    }

    pub fn palette(&self) -> Palette {
        self.get("color_palette").and_then(|name| Palette::named(&name.value)).unwrap_or_default()
    }
}

fn read_size(text: &str) -> Option<(usize, usize)> {
    let side = |side: &str| side.trim().parse::<u32>().ok().filter(|&side| side > 0).map(|side| side as usize);
    let (width, height) = text.split_once(['x', 'X'])?;
    side(width).zip(side(height))
}

impl Parser {
    pub(super) fn prelude(&mut self, line: &Line) {
        let (key, value) = split_while(line.head(), is_name_character);
        let known = || words(OPTIONS).chain(words(FLAGS));
        let Some(option) = known().find(|option| option.eq_ignore_ascii_case(key.value)) else {
            self.note_fork(key, forks::OPTIONS, "option");
            let word = if key.value.is_empty() { value } else { key };
            return self.report_unknown(&PRELUDE, word, "option of the prelude", known());
        };
        self.mark(Token::Keyword, key);
        let is_flag = words(FLAGS).any(|flag| flag == option);
        match (is_flag, value.value.is_empty()) {
            (true, true) => {}
            (true, false) => self.warn(&IGNORED_OPTION, value.range, format!("`{option}` takes no value")),
            (false, true) => return self.report(&PRELUDE, key.range, format!("`{option}` needs a value")),
            (false, false) => self.option_value(option, key, value),
        }
        if line.whole().range.end > value.range.end.max(key.range.end) && !is_flag {
            let after = TextRange::new(line.first_comment.unwrap_or_default(), line.whole().range.end);
            self.warn(&IGNORED_OPTION, after, "a value ends at its first `(`, so this is lost");
        }
        self.syntax.prelude.0.push((option, Spanned { value: value.value.to_owned(), range: value.range }));
    }

    fn option_value(&mut self, option: &str, key: Word<'_>, value: Word<'_>) {
        self.mark(Token::Text, value);
        self.check_text_start(value);
        if self.syntax.prelude.has(option) {
            self.warn(&IGNORED_OPTION, key.range, format!("`{option}` is given twice; this one counts"));
        }
        match option {
            "color_palette" if Palette::named(value.value).is_none() => {
                self.report_unknown(&COLOUR, value, "palette", Palette::names());
            }
            "color_palette" if value.value.starts_with(['0', '+']) => {
                let number = value.value.trim_start_matches(['0', '+']);
                let finding = refused(value.range, format!("a palette's number must be written as {number}"));
                self.add(finding.fix(format!("Change it to {number}"), [TextEdit::replace(value.range, number)]));
            }
            "background_color" | "text_color" if Palette::default().colour(value.value).is_none() => {
                self.report_unknown(&COLOUR, value, "colour", Palette::colour_names());
            }
            "flickscreen" | "zoomscreen"
                if read_size(value.value).is_none_or(|(x, y)| i32::try_from(x.max(y)).is_err()) =>
            {
                self.warn(&IGNORED_OPTION, value.range, format!("{} is no size, such as 20x15", quoted(value.value)));
            }
            "youtube" => self.warn(&IGNORED_OPTION, key.range, "PuzzleScript no longer plays YouTube audio"),
            _ => {}
        }
    }
}
