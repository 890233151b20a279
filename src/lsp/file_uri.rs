//! Converts between `file:` URIs and paths. The system is a parameter, so that the rules of each are tested on all.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// How a system writes paths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Unix,
    Windows,
}

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

impl System {
    pub const THIS: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };

    /// The path that a `file:` URI names, given the URI's host and path as they are written.
    pub fn path(self, host: &str, path: &str) -> String {
        let [host, path] = [host, path].map(|part| percent_decode_str(part).decode_utf8_lossy());
        if self == Self::Unix {
            // Unix cannot name a file on another machine, so a host is taken for this machine's own name.
            return path.into_owned();
        }
        let on_drive = path.strip_prefix('/').filter(|rest| has_drive(rest));
        let path = match on_drive {
            Some(local) if host.is_empty() || host.eq_ignore_ascii_case("localhost") => with_capital_drive(local),
            _ if host.is_empty() => path.into_owned(),
            _ if has_drive(&host) => with_capital_drive(&format!("{host}{path}")),
            _ => format!("//{host}{path}"),
        };
        path.replace('/', "\\")
    }

    /// The URI of an absolute path.
    pub fn uri(self, path: &str) -> String {
        if self == Self::Unix {
            return format!("file://{}", utf8_percent_encode(path, ESCAPED));
        }
        let path = path.replace('\\', "/");
        // `canonicalize` starts a path with `\\?\`, and a server's with `\\?\UNC\`.
        let path = path.strip_prefix("//?/").unwrap_or(&path);
        match path.strip_prefix("UNC/").or(path.strip_prefix("//")) {
            Some(on_server) => format!("file://{}", utf8_percent_encode(on_server, ESCAPED)),
            None => format!("file:///{}", utf8_percent_encode(&with_capital_drive(path), ESCAPED)),
        }
    }
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

/// VS Code writes a drive's letter in lower case and Neovim in upper case, and one file must have one path.
fn with_capital_drive(path: &str) -> String {
    if has_drive(path) { path[..1].to_ascii_uppercase() + &path[1..] } else { path.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::System::{Unix, Windows};

    #[test]
    fn each_spelling_of_a_windows_file_gives_its_path() {
        let cases = [
            ("", "/c%3A/my%20levels/gel%C3%A9.yaml", r"C:\my levels\gelé.yaml"),
            ("", "/C:/levels/a.yaml", r"C:\levels\a.yaml"),
            ("", "/C:%5Clevels%5Ca.yaml", r"C:\levels\a.yaml"),
            ("localhost", "/C:/a.yaml", r"C:\a.yaml"),
            ("c:", "/a.yaml", r"C:\a.yaml"),
            ("server", "/share/a.yaml", r"\\server\share\a.yaml"),
            ("", "//server/share/a.yaml", r"\\server\share\a.yaml"),
            ("wsl%24", "/Debian/home/a.yaml", r"\\wsl$\Debian\home\a.yaml"),
            ("localhost", "/c%24/a.yaml", r"\\localhost\c$\a.yaml"),
        ];
        for (host, path, expected) in cases {
            assert_eq!(Windows.path(host, path), expected);
        }
    }

    #[test]
    fn a_windows_path_gives_its_uri() {
        let cases = [
            (r"c:\my levels\#1.yaml", "file:///C%3A/my%20levels/%231.yaml"),
            (r"\\?\C:\a.yaml", "file:///C%3A/a.yaml"),
            (r"\\server\share\a.yaml", "file://server/share/a.yaml"),
            (r"\\?\UNC\server\share\a.yaml", "file://server/share/a.yaml"),
        ];
        for (path, expected) in cases {
            assert_eq!(Windows.uri(path), expected);
        }
    }

    #[test]
    fn a_unix_path_keeps_its_colons_and_backslashes() {
        assert_eq!(Unix.uri(r"/c:/a\b 100%.yaml"), "file:///c%3A/a%5Cb%20100%25.yaml");
        assert_eq!(Unix.path("", "/c%3A/a%5Cb%20100%25.yaml"), r"/c:/a\b 100%.yaml");
        assert_eq!(Unix.path("localhost", "/a.yaml"), "/a.yaml");
    }
}
