//! What an unquoted word means in YAML 1.1, and where each character of a scalar was written.

use super::tree::{Kind, Node, Style};
use crate::base::{Source, TextRange};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Null,
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Text,
}

impl Node {
    /// What YAML reads a scalar or an empty value as. Returns `None` for any other node.
    pub fn meaning(&self) -> Option<Meaning> {
        match &self.kind {
            Kind::Empty => Some(Meaning::Null),
            Kind::Scalar { text, style: Style::Plain } => Some(meaning_of(text)),
            Kind::Scalar { .. } => Some(Meaning::Text),
            _ => None,
        }
    }

    /// Each character of a scalar with the range that spells it. Where folding or an alias hides that, the range is
    /// the whole scalar's.
    pub fn characters(&self, source: &Source) -> Vec<(char, TextRange)> {
        let text = self.text().unwrap_or_default();
        self.locate_characters(source, text)
            .unwrap_or_else(|| text.chars().map(|character| (character, self.range)).collect())
    }

    fn locate_characters(&self, source: &Source, text: &str) -> Option<Vec<(char, TextRange)>> {
        if self.is_alias {
            return None;
        }
        let style = self.style()?;
        let TextRange { start: mut at, end } = self.inner_range();
        if matches!(style, Style::Literal { .. } | Style::Folded) {
            at = source.line_start(source.line_of(at) + 1).min(end);
        }
        let mut characters = Vec::with_capacity(text.len());
        for character in text.chars() {
            let mut rest = source.text().get(at..end)?;
            if !rest.starts_with(character) {
                // Indentation and folded line breaks are in the source but not in the value, so skip them.
                rest = rest.trim_start();
            }
            let length = match (style, rest.as_bytes()) {
                (Style::DoubleQuoted, [b'\\', b'x', ..]) => 4,
                (Style::DoubleQuoted, [b'\\', b'u', ..]) => 6,
                (Style::DoubleQuoted, [b'\\', b'U', ..]) => 10,
                (Style::DoubleQuoted, [b'\\', b' '..=b'~', ..]) | (Style::SingleQuoted, [b'\'', b'\'', ..]) => 2,
                _ if rest.starts_with(character) => character.len_utf8(),
                _ if character.is_whitespace() => 0,
                _ => return None,
            };
            let range = TextRange::sized(end - rest.len(), length);
            at = range.end;
            characters.push((character, range));
        }
        (at <= end).then_some(characters)
    }
}

pub fn meaning_of(word: &str) -> Meaning {
    match word {
        "" | "~" | "null" | "Null" | "NULL" => Meaning::Null,
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Meaning::Boolean(true),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Meaning::Boolean(false),
        _ => number(word).unwrap_or(Meaning::Text),
    }
}

fn number(word: &str) -> Option<Meaning> {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') || unsigned.starts_with("._") {
        return None;
    }
    let sign: i8 = if word.starts_with('-') { -1 } else { 1 };
    let digits = unsigned.replace('_', "");
    if digits.contains('.') {
        // YAML 1.1 wants a sign on the exponent.
        let exponent = digits.split_once(['e', 'E']).map(|(_, exponent)| exponent);
        if exponent.is_some_and(|text| !text.starts_with(['-', '+'])) {
            return None;
        }
        let value = digits.parse::<f64>().ok()?;
        return Some(Meaning::Number(f64::from(sign) * value));
    }
    let natural = |digits: &str, radix| {
        if digits.starts_with(['-', '+']) { None } else { i64::from_str_radix(digits, radix).ok() }
    };
    let value = match digits.as_bytes() {
        [b'0', b'x', ..] => natural(&digits[2..], 16),
        [b'0', b'b', ..] => natural(&digits[2..], 2),
        [b'0', _, ..] => natural(&digits[1..], 8),
        // `2:30` is 150, in base 60.
        _ => digits.split(':').enumerate().try_fold(0_i64, |total, (place, part)| {
            total.checked_mul(60)?.checked_add(natural(part, 10).filter(|&part| place == 0 || part < 60)?)
        }),
    }?;
    Some(Meaning::Integer(i64::from(sign) * value))
}

#[cfg(test)]
mod tests {
    use super::Meaning::*;
    use super::*;

    #[test]
    fn words_mean_what_yaml_1_1_says() {
        let cases = [
            ("yes", Boolean(true)),
            ("-12", Integer(-12)),
            ("010", Integer(8)),
            ("0x1F", Integer(31)),
            ("2:30", Integer(150)),
            ("1_000", Integer(1000)),
            (".5", Number(0.5)),
            ("1.0e+2", Number(100.0)),
            ("1e2", Text),
            ("....", Text),
            ("._1", Text),
            ("_1_", Text),
        ];
        for (word, expected) in cases {
            assert_eq!(meaning_of(word), expected, "{word}");
        }
    }
}
