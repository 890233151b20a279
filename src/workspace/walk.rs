//! Finding the files below a folder.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::SETTINGS_FILE;
use super::disk::describe;
use crate::games::GAMES;

/// The entries of a folder that decide what a walk skips below it.
pub const IGNORE_NAMES: [&str; 3] = [".gitignore", ".ignore", ".git"];

/// What a walk meets.
pub enum Found {
    Folder(PathBuf),
    /// A file that may be ours, to go by its name.
    File(PathBuf),
    /// A symbolic link with such a name.
    Link(PathBuf),
    /// A place that cannot be read, and why.
    Trouble(Option<PathBuf>, String),
}

/// Everything below a folder that is neither hidden nor ignored by git.
///
/// `is_wanted` can prune further. It is told whether a path is a folder, and is called before that folder is read.
pub fn walk(
    folder: &Path,
    is_wanted: impl Fn(&Path, bool) -> bool + Send + Sync + 'static,
) -> impl Iterator<Item = Found> {
    let mut builder = WalkBuilder::new(folder);
    builder.require_git(false).filter_entry(move |entry| is_wanted(entry.path(), is_folder(entry)));
    builder.build().filter_map(|entry| match entry {
        Ok(entry) if is_folder(&entry) => Some(Found::Folder(entry.into_path())),
        Ok(entry) if !may_be_ours(entry.path()) => None,
        Ok(entry) if entry.path_is_symlink() => Some(Found::Link(entry.into_path())),
        Ok(entry) => Some(Found::File(entry.into_path())),
        // A line of an ignore file that cannot be read is git's business.
        Err(error) => {
            let cause = error.io_error()?;
            let cause = std::error::Error::source(cause).and_then(|inner| inner.downcast_ref()).unwrap_or(cause);
            Some(Found::Trouble(
                if let ignore::Error::WithPath { path, .. } = &error { Some(path.clone()) } else { None },
                describe(cause),
            ))
        }
    })
}

/// A link counts as a folder only where the walk starts, since no other link is entered.
fn is_folder(entry: &ignore::DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir()) || (entry.depth() == 0 && entry.path().is_dir())
}

pub fn may_be_ours(path: &Path) -> bool {
    path.ends_with(SETTINGS_FILE) || GAMES.iter().any(|game| has_extension(path, game.extensions()))
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// The files outside a folder that can make a walk of it skip something, whether they exist or not.
pub fn ignore_files_above(folder: &Path) -> Vec<PathBuf> {
    let Ok(real) = folder.canonicalize() else { return Vec::new() };
    let files = |above: &Path| [above.join(".gitignore"), above.join(".ignore"), exclude_file(above)];
    real.ancestors().skip(1).flat_map(files).chain(ignore::gitignore::gitconfig_excludes_path()).collect()
}

/// Where a repository in this folder keeps its private list of ignored files. A worktree uses the main repository's.
pub fn exclude_file(folder: &Path) -> PathBuf {
    let first_line = |file: PathBuf| {
        let text = fs::read_to_string(Some(file).filter(|file| file.is_file())?).ok()?;
        text.lines().next().map(str::to_owned)
    };
    let of_main_repository = || {
        let own = folder.join(first_line(folder.join(".git"))?.strip_prefix("gitdir: ")?);
        Some(own.join(first_line(own.join("commondir"))?))
    };
    of_main_repository().unwrap_or_else(|| folder.join(".git")).join("info").join("exclude")
}
