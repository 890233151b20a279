//! A line with a checksum, which shows that `export` made a file and that nobody has changed it since.

use xxhash_rust::xxh3::Xxh3Default;

use crate::model::EXPORT_MARK;

/// How a format writes a line that its readers pass over.
#[derive(Clone, Copy)]
pub enum Notation {
    Json,
    Xml,
    PuzzleScript,
    Sokoban,
}

pub fn stamped(text: &str, notation: Notation) -> String {
    let stamp = format!("{EXPORT_MARK}{:016x}", checksum(text.lines()));
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match notation {
        Notation::Json => format!("{first}\n  \"generator\": \"{stamp}\",\n{rest}"),
        Notation::Xml => format!("{first}\n<!-- {stamp} -->\n{rest}"),
        Notation::PuzzleScript => format!("({stamp})\n{text}"),
        Notation::Sokoban => format!("; {stamp}\n{text}"),
    }
}

/// Line ends do not count as a change, since git may convert them.
pub fn is_unchanged_export(text: &str) -> bool {
    let stamp = text.lines().enumerate().find_map(|(index, line)| Some((index, line.split_once(EXPORT_MARK)?.1)));
    stamp.is_some_and(|(index, digits)| {
        let others = text.lines().take(index).chain(text.lines().skip(index + 1));
        digits.starts_with(&format!("{:016x}", checksum(others)))
    })
}

fn checksum<'a>(lines: impl Iterator<Item = &'a str>) -> u64 {
    let mut hasher = Xxh3Default::new();
    lines.flat_map(|line| [line, "\n"]).for_each(|part| hasher.update(part.as_bytes()));
    hasher.digest()
}
