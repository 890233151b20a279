//! The text encodings that files are read and written in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    /// Whether the file starts with a byte order mark.
    has_bom: bool,
}

impl Encoding {
    pub const UTF_8: Self = Self { charset: UTF_8, has_bom: false };

    /// Decodes a file's bytes, and drops the byte order mark. Returns `None` if they are damaged.
    pub fn decode(bytes: &[u8]) -> Option<(String, Self)> {
        let (marked, length) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let body = &bytes[length..];
        let charset = if marked != UTF_8 || str::from_utf8(body).is_ok() { marked } else { legacy_charset(body) };
        let text = charset.decode_without_bom_handling_and_without_replacement(body)?;
        Some((text.into_owned(), Self { charset, has_bom: length > 0 }))
    }

    /// Encodes text for writing to a file. Text that the encoding cannot hold becomes UTF-8, so that none of it is lost.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        // `encoding_rs` reads UTF-16, but does not write it.
        let units = bom.encode_utf16().chain(text.encode_utf16());
        if self.charset == UTF_16LE {
            return units.flat_map(u16::to_le_bytes).collect();
        } else if self.charset == UTF_16BE {
            return units.flat_map(u16::to_be_bytes).collect();
        }
        let (bytes, _, loses_text) = self.charset.encode(text);
        [bom.as_bytes(), if loses_text { text.as_bytes() } else { &bytes }].concat()
    }

    pub fn name(self) -> &'static str {
        if self.charset == WINDOWS_1252 { "Windows-1252 or Latin-1" } else { self.charset.name() }
    }

    pub fn is_utf8(self) -> bool {
        self.charset == UTF_8
    }

    pub fn has_bom(self) -> bool {
        self.has_bom
    }
}

/// Guesses the encoding of text that is not Unicode.
fn legacy_charset(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // A level has few letters to go by. Naming a country of western Europe settles a close call for Windows-1252.
    const COUNTRY: &[u8] = b"fr";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(COUNTRY), Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251};

    use super::*;

    #[test]
    fn every_encoding_is_known_by_its_bytes() {
        let cases = [
            (UTF_8, false, "café"),
            (UTF_8, true, "café"),
            (UTF_16LE, true, "café 🧊"),
            (UTF_16BE, true, "café 🧊"),
            (WINDOWS_1252, false, "Bob’s"),
            (WINDOWS_1252, false, "£5"),
            (WINDOWS_1251, false, "Ледяное озеро"),
            (SHIFT_JIS, false, "氷の湖"),
        ];
        for (charset, has_bom, name) in cases {
            let (encoding, text) = (Encoding { charset, has_bom }, format!("name: {name}\r\n"));
            assert_eq!(Encoding::decode(&encoding.encode(&text)), Some((text, encoding)));
        }
    }

    #[test]
    fn any_latin1_sign_can_be_a_tile_and_is_written_back() {
        for tile in 0xA1..=0xFF {
            let bytes = [&[tile], &b" = Wall\n\n#"[..], &[tile; 6], b"P.#\n"].concat();
            let (text, encoding) = Encoding::decode(&bytes).unwrap();
            assert_eq!(text.chars().count(), bytes.len(), "{text}");
            assert_eq!(encoding.encode(&text), bytes);
        }
    }

    #[test]
    fn text_that_an_encoding_cannot_hold_becomes_utf8() {
        assert_eq!(Encoding { charset: WINDOWS_1252, has_bom: false }.encode("é→"), "é→".as_bytes());
    }

    #[test]
    fn half_a_utf16_unit_is_refused() {
        assert_eq!(Encoding::decode(&[0xFF, 0xFE, b'a']), None);
    }
}
