//! What installing needs of the repository.

use crate::support::repository;

/// Like `cargo install --git`, the walk passes over hidden folders. That command refuses to choose between packages.
#[test]
fn an_install_from_git_finds_one_package() {
    let files = ignore::WalkBuilder::new(repository("")).require_git(false).build().map(Result::unwrap);
    let manifests = files.filter(|file| file.file_name() == "Cargo.toml").map(ignore::DirEntry::into_path);
    assert_eq!(Vec::from_iter(manifests), [repository("Cargo.toml")]);
}
