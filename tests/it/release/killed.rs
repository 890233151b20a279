//! A process that dies while it writes leaves the old file, never half of the new one.

use std::os::unix::process::ExitStatusExt;

use super::limited;
use crate::support::Folder;
use crate::support::levels::{BOOK, LAKE, SHED, lake_with};

const SIGXFSZ: i32 = 25;

#[test]
fn a_kill_in_mid_write_leaves_the_old_file_and_the_next_run_works() {
    let untidy = lake_with("par: 11", "par:    12");
    let shuffle = "--preset shuffle --candidates 60 --write 1";
    let cases = [
        ("fmt".to_owned(), "lake.ice.yaml", Some(untidy.as_str())),
        ("validate --fix".to_owned(), "lake.ice.yaml", Some(untidy.as_str())),
        (format!("transform levels/lake.ice.yaml {shuffle}"), "lake.ice.yaml", Some(LAKE)),
        (format!("transform levels/shed.pz {shuffle}"), "shed.pz", Some(SHED)),
        ("new pond --game ice --difficulty tutorial --seed 1".to_owned(), "pond.ice.yaml", None),
        ("new cafe --game kitchen".to_owned(), "cafe.yaml", None),
    ];
    for (call, name, old) in cases {
        let (folder, name) = (Folder::with(&[("levels/recipes.yaml", BOOK)]), format!("levels/{name}"));
        if let Some(old) = old {
            folder.write(&name, old);
        }
        let args: Vec<_> = call.split(' ').collect();
        let text = || folder.path(&name).exists().then(|| folder.read(&name));

        // With no room for a byte, the kernel kills the process at its first write to a file, which no timer could hit.
        let killed = limited(&folder, &["-c 0", "-f 0"], &args).output().unwrap();
        assert_eq!(killed.status.signal(), Some(SIGXFSZ), "{call}: {killed:?}");
        assert_eq!(text().as_deref(), old, "{call}");

        folder.run(&args).exits(0);
        assert_ne!(text().as_deref(), old, "{call}");
        let report = folder.run(&["validate"]).stdout;
        assert!(!report.contains(".levelsmith"), "{call} left something that passes for a level:\n{report}");
    }
}
