//! The text encodings that files are read and written in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    /// The fallback for bytes that are not valid in any other encoding.
    Latin1,
}

impl Encoding {
    /// Decodes a file's bytes, and drops the byte order mark. Returns `None` for UTF-32, and for UTF-16 that is damaged
    /// or has no mark.
    pub fn decode(bytes: &[u8]) -> Option<(String, Self)> {
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
            (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok(),
            _ => None,
        };
        Some(match bytes {
            [0xFF, 0xFE, 0, 0, ..] | [0, _, 0, _, ..] | [_, 0, _, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return None,
            [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes)?, Self::Utf16Le),
            [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes)?, Self::Utf16Be),
            _ => match str::from_utf8(bytes) {
                Ok(text) => match text.strip_prefix('\u{feff}') {
                    Some(rest) => (rest.to_owned(), Self::Utf8WithBom),
                    None => (text.to_owned(), Self::Utf8),
                },
                Err(_) => (bytes.iter().copied().map(char::from).collect(), Self::Latin1),
            },
        })
    }

    /// Encodes text for writing to a file. Text that Latin-1 cannot hold becomes UTF-8, so that no character is lost.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let utf16_units = || std::iter::once(0xFEFF).chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => format!("\u{feff}{text}").into(),
            Self::Utf16Le => utf16_units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => utf16_units().flat_map(u16::to_be_bytes).collect(),
            Self::Latin1 => text.chars().map(u8::try_from).collect::<Result<_, _>>().unwrap_or_else(|_| text.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding::{self, *};

    #[test]
    fn every_encoding_reads_back() {
        for encoding in [Utf8, Utf8WithBom, Utf16Le, Utf16Be, Latin1] {
            assert_eq!(Encoding::decode(&encoding.encode("name: café\r\n")), Some(("name: café\r\n".into(), encoding)));
        }
    }

    #[test]
    fn half_a_utf16_unit_is_refused() {
        assert_eq!(Encoding::decode(&[0xFF, 0xFE, b'a']), None);
    }
}
