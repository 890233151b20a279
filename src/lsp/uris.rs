//! URIs as clients spell them, and the paths that they name.

use std::path::{Component, Path, PathBuf};

use dashmap::DashMap;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use serde::Serialize;
use serde_json::Value;
use tower_lsp_server::ls_types::Uri;

use super::file_uri::System;

/// The file that a URI names. A buffer without a file gets a relative path, which keeps its name's extension.
pub fn path_of(uri: &Uri) -> PathBuf {
    let host = uri.authority().map_or("", |authority| authority.as_str());
    let is_file = uri.scheme().as_str().eq_ignore_ascii_case("file");
    let path = is_file.then(|| PathBuf::from(System::THIS.path(host, uri.path().as_str())));
    match path.filter(|path| path.is_absolute() && path.file_name().is_some()) {
        Some(path) => path.components().filter(|part| *part != Component::CurDir).collect(),
        None => {
            let name = uri.path().as_str().rsplit('/').next().filter(|name| !name.is_empty());
            Path::new(&uri.as_str().replace(['/', ':'], "-")).join(name.unwrap_or("untitled"))
        }
    }
}

/// The URI of a file. Returns `None` for the relative path of a buffer that has no file.
pub fn uri_of(path: &Path) -> Option<Uri> {
    path.is_absolute().then(|| System::THIS.uri(&path.to_string_lossy()))?.parse().ok()
}

/// Clients send URIs with raw brackets, spaces and accents, which the protocol's types refuse. They are escaped on the
/// way in, and get the client's spelling back on the way out.
#[derive(Default)]
pub struct UriSpellings {
    originals: DashMap<String, String>,
}

impl UriSpellings {
    pub fn escape(&self, message: &mut Value) {
        visit(message, &mut |uri| {
            if uri.parse::<Uri>().is_err() {
                let escaped = escaped(uri);
                self.originals.insert(escaped.clone(), std::mem::replace(uri, escaped));
            } else if !self.originals.is_empty() {
                self.originals.remove(uri);
            }
        });
    }

    /// The message as JSON.
    pub fn restore(&self, message: &impl Serialize) -> serde_json::Result<Vec<u8>> {
        if self.originals.is_empty() {
            return serde_json::to_vec(message);
        }
        let mut message = serde_json::to_value(message)?;
        visit(&mut message, &mut |uri| {
            if let Some(original) = self.originals.get(uri) {
                uri.clone_from(&original);
            }
        });
        serde_json::to_vec(&message)
    }
}

fn visit(value: &mut Value, change: &mut impl FnMut(&mut String)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, change)),
        Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), field) {
                    ("uri" | "rootUri", Value::String(uri)) => change(uri),
                    ("changes", Value::Object(by_uri)) => {
                        let respell = |(mut uri, edits)| {
                            change(&mut uri);
                            (uri, edits)
                        };
                        *by_uri = std::mem::take(by_uri).into_iter().map(respell).collect();
                    }
                    (_, field) => visit(field, change),
                }
            }
        }
        _ => {}
    }
}

/// Escapes each character that a URI's path may not hold. What is escaped already stays so.
///
/// The fragment tells the result from our own URI for the same file, which must not get the client's spelling.
fn escaped(uri: &str) -> String {
    const FORBIDDEN: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'[')
        .add(b'\\')
        .add(b']')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    format!("{}#escaped", percent_encode(&Vec::from_iter(percent_decode_str(uri)), FORBIDDEN))
}
