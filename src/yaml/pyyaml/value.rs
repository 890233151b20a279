//! The value that PyYAML makes of a scalar, and what pydantic converts that to.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::yaml::scalar::{Meaning, meaning_of};
use crate::yaml::tree::{Kind, Node, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Python<'t> {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'t str),
    /// A value that no key takes, with what a message calls it.
    Other(&'static str),
}

/// A tag that gives a scalar its type, such as `!!int`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarTag {
    /// A lone `!`, which has PyYAML read even a quoted scalar as if it were not.
    Bare,
    Null,
    Bool,
    Int,
    Float,
    Str,
}

impl ScalarTag {
    pub fn of(tag: &granit_parser::Tag) -> Option<Self> {
        Some(match tag.core_suffix() {
            Some("null") => Self::Null,
            Some("bool") => Self::Bool,
            Some("int") => Self::Int,
            Some("float") => Self::Float,
            Some("str") => Self::Str,
            _ if tag.original() == "!" => Self::Bare,
            _ => return None,
        })
    }

    /// The value of a scalar that has this tag, or `None` if the text does not fit the tag.
    pub fn read(self, text: &str) -> Option<Python<'_>> {
        match self {
            Self::Bare => Some(Python::of_plain(text)),
            Self::Null => Some(Python::None),
            Self::Bool => match meaning_of(&text.to_lowercase()) {
                Meaning::Boolean(value) => Some(Python::Bool(value)),
                _ => None,
            },
            Self::Int => match meaning_of(&text.trim().replace("0o", "0")) {
                Meaning::Integer(integer) => Some(Python::Int(integer)),
                _ => None,
            },
            Self::Float => float(text).map(Python::Float),
            Self::Str => Some(Python::Str(text)),
        }
    }
}

/// The patterns by which PyYAML knows an unquoted word's type. They are those of YAML 1.1, a little narrowed.
static INT: LazyLock<Regex> =
    LazyLock::new(|| whole(r"[-+]?(0b[01_]+|0x[[:xdigit:]_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)"));
static FLOAT: LazyLock<Regex> = LazyLock::new(|| {
    let decimal = r"([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?";
    whole(&format!(r"{decimal}|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"))
});
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?";
    whole(&format!(r"\d{{4}}-(\d\d-\d\d|\d\d?-\d\d?{time})"))
});

fn whole(pattern: &str) -> Regex {
    Regex::new(&format!("^({pattern})$")).expect("the patterns are fixed, and tested")
}

impl<'t> Python<'t> {
    pub fn of(node: &'t Node) -> Self {
        let text = node.text().unwrap_or_default();
        match (&node.kind, node.tag.and_then(|tag| tag.read(text))) {
            (_, Some(tagged)) => tagged,
            (Kind::Empty, _) => Self::None,
            (Kind::Scalar { style: Style::Plain, .. }, _) => Self::of_plain(text),
            (Kind::Scalar { .. }, _) => Self::Str(text),
            _ => Self::Other("no single value"),
        }
    }

    /// The value of a word that has neither quotes nor a tag.
    pub fn of_plain(word: &'t str) -> Self {
        match meaning_of(word) {
            Meaning::Null => Self::None,
            Meaning::Boolean(value) => Self::Bool(value),
            // Most numbers are written plainly, and need no pattern.
            Meaning::Integer(integer) if word == integer.to_string() || INT.is_match(word) => Self::Int(integer),
            _ if word == "=" || word == "<<" => Self::Other("a reserved word"),
            _ if !word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => Self::Str(word),
            // A whole number gets here only if it is too large for us.
            _ if FLOAT.is_match(word) || INT.is_match(word) => float(word).map_or(Self::Other("a number"), Self::Float),
            _ if DATE.is_match(word) => Self::Other("a date"),
            _ => Self::Str(word),
        }
    }

    /// What a message calls the value.
    pub fn kind(self) -> &'static str {
        match self {
            Self::None => "null",
            Self::Bool(_) => "true or false",
            Self::Int(_) | Self::Float(_) => "a number",
            Self::Str(_) => "text",
            Self::Other(kind) => kind,
        }
    }

    pub fn to_str(self) -> Option<&'t str> {
        if let Self::Str(text) = self { Some(text) } else { None }
    }

    pub fn to_int(self) -> Option<i64> {
        match self {
            Self::Bool(value) => Some(value.into()),
            Self::Int(integer) => Some(integer),
            Self::Float(number) => (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64),
            Self::Str(text) => {
                let (digits, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), "0"));
                let is_whole = !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
                if is_whole { without_underscores(digits)?.parse().ok() } else { None }
            }
            Self::None | Self::Other(_) => None,
        }
    }

    pub fn to_float(self) -> Option<f64> {
        match self {
            Self::Bool(value) => Some(u8::from(value).into()),
            Self::Int(integer) => Some(integer as f64),
            Self::Float(number) => Some(number),
            Self::Str(text) => text.trim().parse().ok().or_else(|| without_underscores(text)?.parse().ok()),
            Self::None | Self::Other(_) => None,
        }
    }

    pub fn to_bool(self) -> Option<bool> {
        match self {
            Self::Str(text) => match text.to_ascii_lowercase().as_str() {
                "0" | "f" | "false" | "n" | "no" | "off" => Some(false),
                "1" | "t" | "true" | "y" | "yes" | "on" => Some(true),
                _ => None,
            },
            _ => self.to_int().filter(|number| (0..=1).contains(number)).map(|number| number == 1),
        }
    }
}

/// Reads YAML's spellings of a number, such as `1_000.5`, `.inf`, and `1:30.5` in base 60.
fn float(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase().replace('_', "").replace(".inf", "inf").replace(".nan", "nan");
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text.as_str()), |digits| (-1.0, digits));
    digits.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + part.parse::<f64>().ok()?)).map(|sum| sign * sum)
}

/// Removes the underscores that group a number's digits. Returns `None` if one is at an end, or is doubled.
fn without_underscores(number: &str) -> Option<String> {
    number.split('_').all(|group| !group.is_empty()).then(|| number.replace('_', ""))
}

#[cfg(test)]
mod tests {
    use super::Python::{self, Bool, Float, Int, Other, Str};

    #[test]
    fn an_unquoted_word_has_the_type_that_pyyaml_gives_it() {
        let cases = [
            ("010", Int(8)),
            ("08", Str("08")),
            ("2:30", Int(150)),
            ("1:005", Str("1:005")),
            ("1:30.5", Float(90.5)),
            ("-.5", Str("-.5")),
            ("1e3", Str("1e3")),
            ("-.inf", Float(f64::NEG_INFINITY)),
            ("2024-05-01", Other("a date")),
            ("2024-5-1", Str("2024-5-1")),
            ("2024-5-1 9:00:00 +1", Other("a date")),
            ("=", Other("a reserved word")),
            ("y", Str("y")),
        ];
        for (word, expected) in cases {
            assert_eq!(Python::of_plain(word), expected, "{word}");
        }
    }

    #[test]
    fn a_value_converts_as_in_pydantic() {
        let cases = [
            (Str(" 08 "), Some(8), Some(8.0), None),
            (Str("1_000.00"), Some(1000), Some(1000.0), None),
            (Str("2."), None, Some(2.0), None),
            (Str("1e3"), None, Some(1000.0), None),
            (Str("1__0"), None, None, None),
            (Str("N"), None, None, Some(false)),
            (Float(1.0), Some(1), Some(1.0), Some(true)),
            (Float(2.5), None, Some(2.5), None),
            (Bool(true), Some(1), Some(1.0), Some(true)),
        ];
        for (value, int, float, bool) in cases {
            assert_eq!((value.to_int(), value.to_float(), value.to_bool()), (int, float, bool), "{value:?}");
        }
    }
}
