//! When the server cannot watch the disk, it says so once, and makes do with what the client tells it.

use serde_json::{Value, json};

use super::workspace::{has_wrong_par, wrong_par};
use crate::support::levels::LAKE;
use crate::support::{Client, Folder, Setup, assert_mentions, string};

const WATCHES_FILES: &str = "workspace.didChangeWatchedFiles.dynamicRegistration";

/// A workspace whose first finding has been published, on a disk that fails in the given way.
fn start(failure: &str, setup: Setup) -> (Folder, Client) {
    let folder = Folder::with(&[("levels/lake.ice.yaml", &wrong_par()), ("levels/pond.ice.yaml", LAKE)]);
    let mut client = setup.env("LEVELSMITH_DEBUG_DISK", failure).workspace(&folder).start();
    client.findings_when(&folder.uri("levels/lake.ice.yaml"), has_wrong_par);
    (folder, client)
}

fn report(client: &mut Client, uri: &str, kind: u8) {
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": uri, "type": kind}]}));
}

/// Returns once the server has dealt with all that the client said before about the disk.
#[cfg(target_os = "linux")]
fn catch_up(folder: &Folder, client: &mut Client, name: &str) {
    folder.write(name, wrong_par());
    report(client, &folder.uri(name), 1);
    client.findings_when(&folder.uri(name), has_wrong_par);
}

fn await_message(client: &mut Client) -> String {
    client
        .wait_for("a message", |client| Some(string(&client.received("window/showMessage").next()?["message"]).into()))
}

fn messages_in_all(mut client: Client) -> usize {
    client.finish();
    client.received("window/showMessage").count()
}

#[test]
fn without_watches_there_is_one_message_and_saves_still_count() {
    let (folder, mut client) = start("no-watches", Setup::default());
    assert_mentions(&await_message(&mut client), &["run out of file watches", "restart"]);

    let new = folder.uri("new/deep/tarn.ice.yaml");
    client.open(&new, LAKE);
    folder.write("new/deep/tarn.ice.yaml", wrong_par());
    client.close(&new);
    client.findings_when(&new, has_wrong_par);

    for (name, text) in [("levelsmith.toml", "[ice.rules]\nPAR_MISMATCH = \"off\"\n"), (".ignore", "lake.*\n")] {
        let lake = folder.uri("levels/lake.ice.yaml");
        client.open(&folder.uri(name), text);
        client.save(&folder, name);
        client.findings_when(&lake, <[_]>::is_empty);
        client.replace(&folder.uri(name), text, "");
        client.save(&folder, name);
        client.findings_when(&lake, has_wrong_par);
    }
    assert_eq!(client.received("client/registerCapability").count(), 0, "the client did not offer to watch");
    assert_eq!(messages_in_all(client), 1);
}

#[test]
fn without_watches_the_clients_events_still_count() {
    let (folder, mut client) = start("no-watches", Setup::default().supports(WATCHES_FILES));
    let registrations = client.wait_for("both registrations", |client| {
        let all: Vec<_> = client.received("client/registerCapability").map(Value::to_string).collect();
        (all.len() == 2).then(|| all.concat())
    });
    assert_mentions(&registrations, &["workspace/didChangeWatchedFiles", "*.yaml", "levelsmith.toml", "\"**/*\""]);

    folder.write("levels/pond.ice.yaml", wrong_par());
    report(&mut client, &folder.uri("levels/pond.ice.yaml"), 2);
    client.findings_when(&folder.uri("levels/pond.ice.yaml"), has_wrong_par);

    folder.rename("levels", "maps");
    let renamed = json!({"oldUri": folder.uri("levels"), "newUri": folder.uri("maps")});
    client.notify("workspace/didRenameFiles", json!({"files": [renamed]}));
    client.findings_when(&folder.uri("levels/pond.ice.yaml"), <[_]>::is_empty);
    client.findings_when(&folder.uri("maps/pond.ice.yaml"), has_wrong_par);

    folder.remove("maps/pond.ice.yaml");
    client.notify("workspace/didDeleteFiles", json!({"files": [{"uri": folder.uri("maps/pond.ice.yaml")}]}));
    client.findings_when(&folder.uri("maps/pond.ice.yaml"), <[_]>::is_empty);

    folder.write("a/b/tarn.ice.yaml", wrong_par());
    client.notify("workspace/didCreateFiles", json!({"files": [{"uri": folder.uri("a/b/tarn.ice.yaml")}]}));
    client.findings_when(&folder.uri("a/b/tarn.ice.yaml"), has_wrong_par);
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_save_that_changes_a_file_and_brings_no_event_is_reported() {
    // The sound disk goes first, so its saves have been judged by the time that the silent one's have.
    let [sound, (_folder, mut silent)] = ["none", "no-events"].map(|failure| {
        let (folder, mut client) = start(failure, Setup::default());
        folder.write("elsewhere/.tarn", LAKE);
        folder.link("linked.ice.yaml", "elsewhere/.tarn");
        let names = ["levels/pond.ice.yaml", "linked.ice.yaml", ".hidden/new.ice.yaml"];
        names.iter().for_each(|name| client.open(&folder.uri(name), &wrong_par()));
        client.open(&folder.uri("levels/lake.ice.yaml"), &wrong_par());
        catch_up(&folder, &mut client, "first.ice.yaml");
        client.notify("textDocument/didSave", json!({"textDocument": {"uri": folder.uri("levels/lake.ice.yaml")}}));
        catch_up(&folder, &mut client, "second.ice.yaml");
        names.iter().for_each(|name| client.save(&folder, name));
        (folder, client)
    });
    let message = await_message(&mut silent);
    assert_mentions(&message, &["no event", "local disk"]);
    assert!(!message.contains("lake"), "that save changed nothing: {message}");
    let (folder, mut sound) = sound;
    catch_up(&folder, &mut sound, "last.ice.yaml");
    assert_eq!([messages_in_all(sound), messages_in_all(silent)], [0, 1]);
}
