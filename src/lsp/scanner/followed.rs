//! Single paths that are watched wherever they lead, and whether they exist or not.
//!
//! What is at a path changes when any folder or link on the way to it does, so each of those is watched too.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use super::watches::{Interest, WATCHES_EACH_FOLDER, Watches};

/// Linux gives up on a path after this many links, which ends a cycle of them.
const MOST_LINKS: usize = 40;

/// A path, and why it is followed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// The file or folder to scan again when the path changes. Without one, the checker is told of the path itself.
    pub owner: Option<PathBuf>,
    pub path: PathBuf,
}

pub struct Followed {
    watches: Watches,
    routes: BTreeMap<Key, Route>,
    by_step: HashMap<PathBuf, BTreeSet<Key>>,
}

pub struct Route {
    /// Each entry on the way, spelled without links. The last is the end of the path, or the first that is missing.
    steps: Vec<PathBuf>,
    watches: Vec<(Interest, PathBuf)>,
    is_fully_watched: bool,
    stamp: Option<Stamp>,
}

/// Tells one version of a file from another, and a folder from one that has taken its place.
#[derive(PartialEq)]
pub struct Stamp(Option<SystemTime>, u64);

impl Stamp {
    /// Absent if nothing is at the path.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(match metadata.is_dir() {
            true => Self(metadata.created().ok(), 0),
            false => Self(metadata.modified().ok(), metadata.len()),
        })
    }
}

impl Followed {
    pub fn new(watches: Watches) -> Self {
        Self { watches, routes: BTreeMap::new(), by_step: HashMap::new() }
    }

    /// Starts to follow a path, or finds the way to it again.
    pub fn follow(&mut self, key: Key) {
        // The new watches come first, so that those which both routes need have no gap.
        let route = Route::watch(&self.watches, &key);
        self.add(key, route);
    }

    pub fn add(&mut self, key: Key, route: Route) {
        self.unfollow(&key);
        for step in &route.steps {
            self.by_step.entry(step.clone()).or_default().insert(key.clone());
        }
        self.routes.insert(key, route);
    }

    pub fn unfollow(&mut self, key: &Key) {
        let Some(route) = self.routes.remove(key) else { return };
        route.watches.iter().for_each(|(interest, path)| self.watches.release(*interest, path));
        for step in &route.steps {
            if self.by_step.get_mut(step).is_some_and(|keys| keys.remove(key) && keys.is_empty()) {
                self.by_step.remove(step);
            }
        }
    }

    /// Stops following the paths whose owner is at or below `top`.
    pub fn unfollow_below(&mut self, top: &Path) {
        let keys = self.routes.range(Key { owner: Some(top.to_owned()), path: PathBuf::new() }..).map(|(key, _)| key);
        let below = keys.take_while(|key| key.owner.as_ref().is_some_and(|owner| owner.starts_with(top)));
        below.cloned().collect::<Vec<_>>().iter().for_each(|key| self.unfollow(key));
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.routes.keys()
    }

    /// The paths that an event at this place may have changed.
    pub fn affected_by(&self, place: &Path) -> impl Iterator<Item = &Key> {
        self.by_step.get(place).into_iter().flatten()
    }

    /// The paths that have changed since they were last followed. It asks the disk, and needs no events.
    pub fn changed(&self) -> impl Iterator<Item = &Key> {
        self.routes.iter().filter(|(key, route)| Stamp::of(&key.path) != route.stamp).map(|(key, _)| key)
    }

    /// Whether any change to a path must cause an event.
    pub fn is_fully_watched(&self, key: &Key) -> bool {
        self.routes.get(key).is_some_and(|route| route.is_fully_watched)
    }
}

impl Route {
    /// Watches the way to a path. The route must then be given to [`Followed::add`], which releases the watches later.
    pub fn watch(all_watches: &Watches, key: &Key) -> Self {
        let (mut steps, mut watches, mut is_fully_watched) = (Vec::new(), Vec::new(), true);
        let mut watch = |interest, path: Option<&Path>| {
            if let Some(path) = path {
                is_fully_watched &= all_watches.acquire(interest, path);
                watches.push((interest, path.to_owned()));
            }
        };
        let end = resolve(&key.path, |step| {
            // On macOS a watch on a folder such as `/` would receive the events of the whole disk.
            watch(Interest::Names, step.parent().filter(|_| WATCHES_EACH_FOLDER));
            steps.push(step.to_owned());
        });
        watch(Interest::Contents, end.as_deref().filter(|end| end.is_file()));
        if !WATCHES_EACH_FOLDER && end.is_none() {
            let is_root_or_link = key.owner.as_ref() == Some(&key.path);
            watch(Interest::Names, steps.last().and_then(|missing| missing.parent()).filter(|_| is_root_or_link));
            is_fully_watched = false;
        }
        Self { steps, watches, is_fully_watched, stamp: Stamp::of(&key.path) }
    }
}

/// Where a path ends once its links are followed, if it exists. `visit` gets each entry on the way before it is read.
fn resolve(path: &Path, mut visit: impl FnMut(&Path)) -> Option<PathBuf> {
    let (mut real, mut rest) = (PathBuf::new(), path.to_owned());
    for _ in 0..=MOST_LINKS {
        let mut parts = rest.components();
        loop {
            match parts.next() {
                None => return Some(real),
                Some(Component::CurDir) => {}
                Some(Component::ParentDir) => _ = real.pop(),
                Some(Component::Normal(name)) => {
                    real.push(name);
                    visit(&real);
                    if real.symlink_metadata().ok()?.is_symlink() {
                        break;
                    }
                }
                Some(start) => real.push(start),
            }
        }
        rest = fs::read_link(&real).ok()?.join(parts.as_path());
        real.pop();
    }
    None
}
