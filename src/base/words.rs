//! Small pieces of English for messages.

use std::fmt::Display;

/// Formats a number with its noun, such as "1 move" or "1,200 moves".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// A noun after "a" or "an".
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// The regular plural of a noun that a designer chose.
pub fn plural(noun: &str) -> String {
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|ending| noun.ends_with(ending));
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None => format!("{noun}{}", if hisses { "es" } else { "s" }),
    }
}

/// Formats a number with commas between the thousands.
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// Formats a number with at most two decimals, and no trailing zeros.
pub fn decimal(number: f64) -> String {
    format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Joins items into a phrase such as "a, b or c".
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [head @ .., last] if !head.is_empty() => format!("{} {conjunction} {last}", head.join(", ")),
        _ => items.concat(),
    }
}

/// Puts a designer's text in backticks for a message, after shortening it and escaping unsafe characters.
pub fn quoted(text: impl Display) -> String {
    match text.to_string().as_str() {
        "" => "an empty text".to_owned(),
        text => format!(
            "`{}`",
            escaped_where(&shortened(text), |character| is_control_like(character) || is_invisible(character))
        ),
    }
}

/// Cuts a text after 80 characters, and adds an ellipsis if it did.
pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// Escapes the characters that would control a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    escaped_where(text, is_control_like)
}

/// What makes a comment an instruction to levelsmith, as in `levelsmith: allow RULE`.
pub const INSTRUCTION_MARK: &str = "levelsmith:";

/// Changes a designer's text so that it is no instruction when it goes into a comment.
pub fn without_instructions(text: &str) -> String {
    text.replace(INSTRUCTION_MARK, &INSTRUCTION_MARK.replace(':', " :"))
}

/// A text as one printable line, with its words a space apart.
pub fn one_line(text: &str) -> String {
    printable(&Vec::from_iter(text.split_whitespace()).join(" "))
}

/// Escapes text for an XML element or attribute. XML cannot hold most control characters, so they are spelt out.
pub fn xml_escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(character)),
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}'.to_string(),
        _ => printable(&character.to_string()),
    };
    text.chars().map(escape).collect()
}

fn is_control_like(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a character looks like a space, or like nothing at all, without being a plain space.
fn is_invisible(character: char) -> bool {
    (character.is_whitespace() && character != ' ') || matches!(character, '\u{200b}' | '\u{feff}')
}

/// A note to append to a syntax error if its line has a no-break space, which nobody can see. Otherwise it is empty.
pub fn no_break_space_note(line: &str) -> &'static str {
    if line.contains('\u{a0}') { "; this line has a no-break space, so retype its spaces" } else { "" }
}

fn escaped_where(text: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut result = String::with_capacity(text.len());
    for character in text.chars() {
        if needs_escape(character) {
            result.extend(character.escape_default());
        } else {
            result.push(character);
        }
    }
    result
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = shortened(word).to_lowercase();
    let tolerance = (word.chars().count() / 3).max(1);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let lower = shortened(candidate).to_lowercase();
        let distance = strsim::osa_distance(&word, &lower);
        let shares_start = word.len().min(lower.len()) >= 3 && (lower.starts_with(&word) || word.starts_with(&lower));
        (distance <= tolerance || shares_start).then_some((distance, candidate))
    });
    scored.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases() {
        assert_eq!(count(1, "move"), "1 move");
        assert_eq!(count(5_000_020, "state"), "5,000,020 states");
        assert_eq!(list(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(quoted("a\u{1b}[2J"), "`a\\u{1b}[2J`");
    }

    #[test]
    fn suggestions_are_near_or_absent() {
        let keys = ["par", "grid", "difficulty"];
        assert_eq!(closest("Dificulty", keys), Some("difficulty"));
        assert_eq!(closest("gird", keys), Some("grid"));
        assert_eq!(closest("colour", keys), None);
    }
}
