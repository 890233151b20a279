//! Sounds, which are checked but never played.

use super::keywords::{self, DIRECTIONS, SOUND_EVENTS, SOUND_VERBS};
use super::lines::{Word, is_name_character, words};
use super::{AGGREGATE_MISUSE, Parser, REDUNDANT, SOUND_SYNTAX, STRAY_TEXT};
use crate::base::Token;
use crate::base::words::quoted;

impl Parser {
    pub(super) fn sound(&mut self, code: Word<'_>) {
        let words: Vec<_> = words(code).collect();
        let first = words[0];
        let mut rest = &words[1..];
        if !first.value.starts_with(is_name_character) {
            return self.warn(&STRAY_TEXT, code.range, "this is ignored: a sound starts with an event or an object");
        }
        if keywords::is_sound_effect(first.value) || keywords::has(SOUND_EVENTS, first.value) {
            self.mark(Token::Command, first);
            if self.syntax.sounds.contains(&first.value.to_lowercase()) {
                self.warn(&REDUNDANT, first.range, format!("{} has a sound already", quoted(first.value)));
            } else {
                self.syntax.sounds.push(first.value.to_lowercase());
            }
        } else {
            let Some(meaning) = self.resolve(first) else { return };
            if meaning.is_aggregate() {
                let message = format!("{} is defined with `and`, so it cannot have a sound", quoted(first.value));
                self.report(&AGGREGATE_MISUSE, first.range, message);
            }
            if let Some((&verb, after)) = rest.split_first() {
                if !keywords::has(SOUND_VERBS, verb.value) {
                    return self.report_unknown(
                        &SOUND_SYNTAX,
                        verb,
                        "sound verb, such as `move`",
                        keywords::words(SOUND_VERBS),
                    );
                }
                self.mark(Token::Command, verb);
                let takes_directions = verb.value.to_lowercase().ends_with("move");
                let directions =
                    after.iter().take_while(|word| takes_directions && keywords::has(DIRECTIONS, word.value));
                rest = &after[directions.map(|&word| self.mark(Token::Movement, word)).count()..];
            }
        }
        match *rest {
            [] if words.len() == 1 => self.warn(&STRAY_TEXT, code.range, "this sound has no number, so it is ignored"),
            [] => self.report(&SOUND_SYNTAX, code.range, "a sound ends with its number, such as 36772507"),
            [seed, ..] if !seed.value.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.report(
                    &SOUND_SYNTAX,
                    seed.range,
                    format!("a sound's number must stand here, not {}", quoted(seed.value)),
                );
            }
            [seed] => self.mark(Token::Number, seed),
            [_, extra, ..] => self.report(&SOUND_SYNTAX, extra.range, "nothing may follow a sound's number"),
        }
    }
}
