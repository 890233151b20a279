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
    with_slashes(path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(path))
}

/// A path for GitHub's annotations, which start from the checkout whatever folder a step runs in.
pub fn shown_in_github(path: &Path) -> String {
    let Some(checkout) = std::env::var_os("GITHUB_WORKSPACE").filter(|folder| !folder.is_empty()) else {
        return shown(path);
    };
    // The current folder, from which paths are made absolute, is known only with its links resolved.
    let checkout = absolute(Path::new(&checkout));
    let spellings = [checkout.canonicalize().unwrap_or_else(|_| checkout.clone()), checkout];
    spellings.iter().find_map(|checkout| path.strip_prefix(checkout).ok()).map_or_else(|| shown(path), with_slashes)
}

fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".to_owned() } else { text }
}

/// Makes a path absolute. A relative path that is not under the current folder is looked for in the folders above it.
pub fn find_upward(path: &Path) -> PathBuf {
    let here = absolute(Path::new("."));
    absolute(
        &here.ancestors().map(|folder| folder.join(path)).find(|path| path.exists()).unwrap_or_else(|| path.to_owned()),
    )
}
