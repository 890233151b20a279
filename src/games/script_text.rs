//! Puts a designer's words into a PuzzleScript game that we write, so that they can never be read as code.

use crate::base::words::{one_line, printable, without_instructions};

/// A message of this many characters fits on the official player's screen, however its words wrap.
const LONGEST_MESSAGE: usize = 200;

/// The first lines of the prelude. A text that has to change to fit there is also kept whole, in a comment.
pub fn credits(title: &str, author: &str) -> String {
    // The official title screen has five lines of 34 characters for both, and puts "by" before the author.
    let line = |key: &str, text: &str, most_lines: usize| {
        let whole = one_line(text);
        // The value of an option would end at a round bracket.
        let value = square_brackets(&whole);
        let lines =
            textwrap::wrap(&value, textwrap::Options::new(30).word_splitter(textwrap::WordSplitter::NoHyphenation));
        let value = if lines.len() > most_lines { lines[..most_lines].join(" ") + "..." } else { value.clone() };
        let kept = if value == whole { String::new() } else { comment(key, &whole) };
        if value.is_empty() { value } else { format!("{key} {value}\n{kept}") }
    };
    line("title", title, 3) + &line("author", author, 2)
}

/// The lines that show a text between levels. A long one takes several screens.
pub fn message(text: &str) -> String {
    let text = one_line(text);
    let screens = textwrap::wrap(&text, LONGEST_MESSAGE).into_iter().filter(|screen| !screen.is_empty());
    // The official compiler takes a bracket at the start of a message for a comment.
    let line = |screen: &str| if screen.starts_with('(') { square_brackets(screen) } else { screen.to_owned() };
    screens.map(|screen| format!("message {}\n", line(&screen))).collect()
}

/// A comment such as `(author: Ann)`, or nothing if the text is blank. The text may have several lines.
pub fn comment(key: &str, text: &str) -> String {
    // Comments nest, so brackets can stay as long as they pair up.
    let depth = |depth: usize, character| match character {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    };
    let text = if text.chars().try_fold(0, depth) == Some(0) { text.to_owned() } else { square_brackets(text) };
    let text = without_instructions(&text);
    match Vec::from_iter(text.trim().lines().map(|line| printable(line.replace('\t', " ").trim()))).as_slice() {
        [] => String::new(),
        [line] => format!("({key}: {line})\n"),
        lines => {
            let indented = lines.iter().map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned());
            format!("({key}:{})\n", String::from_iter(indented))
        }
    }
}

fn square_brackets(text: &str) -> String {
    text.replace('(', "[").replace(')', "]")
}
