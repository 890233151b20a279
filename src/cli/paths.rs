//! Paths as the user gives and reads them.

use std::path::{Component, Path, PathBuf};

/// An absolute path with no `.` or `..`, so that one file has one name. Links are left as they are.
pub fn absolute(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir if result.is_symlink() => result = result.join(part).canonicalize().unwrap_or(result),
            Component::ParentDir => _ = result.pop(),
            _ => result.push(part),
        }
    }
    result
}

/// A path as it is shown to the user: relative to the current folder if it lies below it, and with `/` on every system.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if relative.is_empty() { ".".to_owned() } else { relative }
}

/// Makes a path absolute. A relative path that is not under the current folder is looked for in the folders above it.
pub fn find_upward(path: &Path) -> PathBuf {
    let here = absolute(Path::new("."));
    absolute(
        &here.ancestors().map(|folder| folder.join(path)).find(|path| path.exists()).unwrap_or_else(|| path.to_owned()),
    )
}
