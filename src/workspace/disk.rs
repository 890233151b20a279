//! Reads files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::{Encoding, Source};
use crate::model::Input;

pub const LARGEST_FILE: usize = 4 << 20;
/// Enough of a file to tell whose it is.
const HEAD: usize = 16 << 10;

pub struct Unreadable {
    /// As much of its beginning as could be read.
    pub head: Input,
    pub cause: String,
}

pub fn read(path: &Path) -> Result<Input, Box<Unreadable>> {
    let refuse = |head: &[u8], cause: String| {
        let head = String::from_utf8_lossy(&head[..head.len().min(HEAD)]);
        Box::new(Unreadable { head: Input::new(Source::new(path, head)), cause })
    };
    let bytes =
        read_bytes(path).map_err(|error| refuse(&[], format!("the file cannot be read: {}", describe(&error))))?;
    if bytes.len() > LARGEST_FILE {
        return Err(refuse(&bytes, too_large()));
    }
    // UTF-32, and UTF-16 that has no byte order mark, decode to text that starts with zeros.
    let decoded = Encoding::decode(&bytes).filter(|(text, _)| !text.chars().take(2).any(|character| character == '\0'));
    let Some((text, encoding)) = decoded else {
        // Without its zeros, wide text still shows whose file it is.
        let head: Vec<_> = bytes.into_iter().take(HEAD).filter(|byte| (1..0xFE).contains(byte)).collect();
        let cause = "the file is UTF-32, or UTF-16 that is damaged or has no byte order mark; save it as UTF-8";
        return Err(refuse(&head, cause.to_owned()));
    };
    let mut source = Source::new(path, text);
    source.encoding = encoding;
    Ok(Input::new(source))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Holds a buffer to the same limit as a file.
pub fn within_limit(input: Input) -> Result<Input, Box<Unreadable>> {
    let text = input.source.text();
    if text.len() <= LARGEST_FILE {
        return Ok(input);
    }
    let head = Input::new(Source::new(&input.source.path, &text[..text.floor_char_boundary(HEAD)]));
    Err(Box::new(Unreadable { head, cause: too_large() }))
}

fn too_large() -> String {
    format!("the file is over the limit of {} MiB", LARGEST_FILE >> 20)
}

/// An error's words without its number.
pub fn describe(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
}

/// The free paths beside a file that have a number after its stem, such as `lake-2.ice.yaml`. There are none if the
/// file is not on the disk.
pub fn unused_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let numbered = move |number: usize| {
        let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
        path.with_file_name(format!("{stem}-{number}{extension}"))
    };
    (2..).take_while(|_| path.is_file()).map(numbered).filter(|free| free.symlink_metadata().is_err())
}
