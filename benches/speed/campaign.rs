//! How the cost of an edit, and of a full check, grows with the size of a kitchen campaign.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::measure::median;
use crate::report::{Report, Table, figure, ms, or_dash, section};
use crate::support::levels::{BOOK, kitchen};
use crate::support::{Client, Folder, Setup, has};

const EDITS: usize = 200;
const CHECKS: usize = 11;

// The sizes take turns, so that other work on the machine slows them alike.
pub fn run(_: &mut Report) {
    section(
        "An edit in a kitchen campaign",
        &format!("The edit lights up or clears the closed level after it. On all cores, median of {EDITS}."),
    );
    let mut editors = [10, 1000].map(Editor::new);
    let rounds: Vec<_> = (0..EDITS).map(|_| editors.each_mut().map(Editor::edit)).collect();
    let table = Table::new(["Levels", "Its own findings", "The next level's", "Processor time until idle"]);
    for (index, Editor { size, .. }) in editors.into_iter().enumerate() {
        let edits = || rounds.iter().map(|round| &round[index]);
        table.row([
            figure(size as f64),
            median_cell(edits().map(|edit| edit.own)),
            median_cell(edits().map(|edit| edit.next)),
            median_cell(edits().filter_map(|edit| edit.work)),
        ]);
    }

    section("Checking a kitchen campaign", &format!("The whole `validate` process on all cores, median of {CHECKS}."));
    let sizes = [100, 1000];
    let folders = sizes.map(campaign);
    let rounds: Vec<_> = (0..CHECKS).map(|_| folders.each_ref().map(validate)).collect();
    let table = Table::new(["Levels", "In all", "A level"]);
    for (index, size) in sizes.into_iter().enumerate() {
        let times = || rounds.iter().map(|round| round[index]);
        table.row([figure(size as f64), median_cell(times()), median_cell(times().map(|time| time / size as u32))]);
    }
}

/// An editor with the middle level of a campaign open.
struct Editor {
    size: usize,
    client: Client,
    folder: Folder,
    processor_time: Option<Duration>,
}

struct Edit {
    /// From the keystroke to the findings of the edited level.
    own: Duration,
    /// From the keystroke to the findings of the level after it.
    next: Duration,
    /// All that the server does because of the edit, whether it publishes anything or not.
    work: Option<Duration>,
}

impl Editor {
    fn new(size: usize) -> Self {
        let folder = campaign(size);
        let mut client = Setup::default().workspace(&folder).start();
        client.open(&folder.uri(&file(size / 2)), &folder.read(&file(size / 2)));
        let mut editor = Self { size, client, folder, processor_time: None };
        // The first edit waits for the workspace to be read.
        editor.edit();
        editor
    }

    fn edit(&mut self) -> Edit {
        let [uri, next_uri] = [0, 1].map(|step| self.folder.uri(&file(self.size / 2 + step)));
        let client = &mut self.client;
        // Raising the difficulty makes the next level easier than this one.
        let (usual, raised) = ("difficulty: 2", "difficulty: 3");
        let raises = client.text(&uri).contains(usual);
        let (old, new) = if raises { (usual, raised) } else { (raised, usual) };
        client.log.clear();

        let start = Instant::now();
        client.replace(&uri, old, new);
        assert_eq!(client.findings(&uri), []);
        let own = start.elapsed();
        client.findings_when(&next_uri, |findings| has(findings, "DIFFICULTY_ORDER") == raises);
        let next = start.elapsed();

        let before = std::mem::replace(&mut self.processor_time, processor_time_once_idle(client));
        // The total falls when a thread ends, which spoils that one sample.
        let work = self.processor_time.zip(before).and_then(|(after, before)| after.checked_sub(before));
        Edit { own, next, work }
    }
}

fn validate(folder: &Folder) -> Duration {
    let start = Instant::now();
    assert!(folder.command(&["validate", "--deny-warnings"]).stdout(Stdio::null()).status().unwrap().success());
    start.elapsed()
}

/// A campaign with no findings.
fn campaign(size: usize) -> Folder {
    let folder = Folder::with(&[("levels/recipes.yaml", BOOK)]);
    for order in 1..=size {
        // The longer shift keeps the last target plausible.
        let level = kitchen(&format!("level_{order}"), order).replace("time_limit: 125", "time_limit: 1250");
        folder.write(&file(order), level);
    }
    assert_eq!(folder.run(&["list", "--json"]).exits(0).json().as_array().unwrap().len(), size);
    folder
}

fn file(order: usize) -> String {
    format!("levels/level_{order}.yaml")
}

/// Waits until every thread of the server sleeps and none has run for a while, and returns how long they have run.
#[cfg(target_os = "linux")]
fn processor_time_once_idle(client: &Client) -> Option<Duration> {
    let sample = || -> Option<u64> {
        let nanoseconds = |thread: std::io::Result<std::fs::DirEntry>| {
            let thread = thread.ok()?.path();
            let read = |name| std::fs::read_to_string(thread.join(name)).ok();
            read("status").filter(|status| status.contains("State:\tS"))?;
            read("schedstat")?.split(' ').next()?.parse::<u64>().ok()
        };
        std::fs::read_dir(format!("/proc/{}/task", client.connection.pid())).ok()?.map(nanoseconds).sum()
    };
    let deadline = Instant::now() + crate::support::PATIENCE;
    loop {
        let before = sample();
        std::thread::sleep(Duration::from_millis(10));
        if before.is_some() && sample() == before {
            return before.map(Duration::from_nanos);
        }
        assert!(Instant::now() < deadline, "/proc never showed the server at rest");
    }
}

#[cfg(not(target_os = "linux"))]
fn processor_time_once_idle(_: &Client) -> Option<Duration> {
    None
}

/// A dash if there is no sample.
fn median_cell(times: impl Iterator<Item = Duration>) -> String {
    let millis: Vec<_> = times.map(|time| time.as_secs_f64() * 1e3).collect();
    or_dash((!millis.is_empty()).then(|| ms(median(millis))))
}
