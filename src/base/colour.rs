//! A colour with its opacity.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Colour {
    pub const TRANSPARENT: Self = Self::rgba(0);

    /// Makes a colour from `0xRRGGBBAA`.
    pub const fn rgba(value: u32) -> Self {
        let [red, green, blue, alpha] = value.to_be_bytes();
        Self { rgb: [red, green, blue], alpha }
    }

    /// Parses an opaque colour from three or six hexadecimal digits.
    pub fn from_hex(digits: &str) -> Option<Self> {
        let digits: Vec<_> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
        let rgb = match *digits.as_slice() {
            [red, green, blue] => [red, green, blue].map(|digit| digit * 17),
            [a, b, c, d, e, f] => [(a, b), (c, d), (e, f)].map(|(high, low)| high * 16 + low),
            _ => return None,
        };
        Some(Self { rgb, alpha: u8::MAX })
    }
}

/// Writes the colour in the hexadecimal notation of CSS.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")?;
        if self.alpha == u8::MAX { Ok(()) } else { write!(f, "{:02x}", self.alpha) }
    }
}
