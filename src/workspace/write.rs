//! Writes files, so that nothing changes but their contents and nothing is lost if the process dies.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::disk::{self, describe};
use crate::base::Source;

/// Gives a file new text in its old encoding, unless somebody else has changed it since it was read.
pub fn rewrite(source: &Source, text: &str) -> io::Result<()> {
    let changed = || io::Error::other("it has changed since it was read");
    let now = disk::read(&source.path).map_err(|_| changed())?.source;
    if now.text() == text {
        // The file has two names, and has been written under the other.
        return Ok(());
    }
    if now.text() != source.text() {
        return Err(changed());
    }
    replace(&source.path, &now.encoding.encode(text))
}

/// Replaces a file's contents. It keeps its owner, its permissions, its other attributes and all links to it.
///
/// A finished copy takes the file's place in one step. Where the copy cannot have all that the file has, the file itself
/// is overwritten, and the copy is kept until that has worked.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path)?;
    let permissions = fs::metadata(&target)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut original = File::options().write(true).open(&target)?;
    let mut copy = new_file_beside(&target)?;
    let is_equivalent = copy_attributes(&original, copy.as_file()).is_ok();
    copy.as_file().set_permissions(permissions)?;
    fill(copy.as_file_mut(), bytes)?;
    if is_equivalent {
        match copy.persist(&target) {
            Ok(_) => return Ok(()),
            // A file that is mounted into a container cannot be renamed over.
            Err(failure) => copy = failure.file,
        }
    }
    fill(&mut original, bytes).map_err(|error| match copy.keep() {
        Ok((_, kept)) => io::Error::other(format!("{}; the new text is in {}", describe(&error), kept.display())),
        Err(_) => error,
    })
}

/// Writes a new file whole or not at all, and never over another.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = new_file_beside(path)?;
    fill(file.as_file_mut(), contents.as_ref())?;
    file.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// An empty file in the target's folder, under a hidden name that discovery skips.
fn new_file_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    tempfile::Builder::new().prefix(".levelsmith").make_in(folder, |path| File::create_new(path))
}

/// Makes `bytes` all that a newly opened file holds, and waits until they are on the disk.
fn fill(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Gives the copy the original's owner and extended attributes, which include its access list. It fails if the user may
/// not, or if the original has a second name, which would stay with the old contents.
#[cfg(unix)]
fn copy_attributes(original: &File, copy: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let metadata = original.metadata()?;
    if metadata.nlink() > 1 {
        return Err(io::ErrorKind::TooManyLinks.into());
    }
    fchown(copy, Some(metadata.uid()), Some(metadata.gid()))?;
    // A file system that cannot list attributes has none.
    let names = |file: &File| file.list_xattr().into_iter().flatten();
    for inherited in names(copy).filter(|name| names(original).all(|other| other != *name)) {
        copy.remove_xattr(inherited)?;
    }
    names(original).try_for_each(|name| copy.set_xattr(&name, &original.get_xattr(&name)?.unwrap_or_default()))
}

/// Windows gives a copy its folder's owner and access list, so the original is always overwritten.
#[cfg(not(unix))]
fn copy_attributes(_: &File, _: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_since_the_file_was_read_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lake.ice.yaml");
        let undecodable: &[u8] = &[0xFF, 0xFE, b'a'];
        for saved in [b"par: 3", undecodable] {
            fs::write(&path, saved).unwrap();
            let error = rewrite(&Source::new(&path, "par: 1"), "par: 2").unwrap_err();
            assert_eq!(error.to_string(), "it has changed since it was read");
            assert_eq!(fs::read(&path).unwrap(), saved);
        }
    }
}
