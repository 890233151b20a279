//! Asks the client for its own news of the disk, and tells the user when ours has failed.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::{MessageType, Registration, ShowMessageParams, WatchKind};

use super::scanner::WatchFailure;
use super::server::ClientHandle;
use crate::games::GAMES;
use crate::workspace::shared_file_names;

/// Asks for changes to the files that may be ours. A client can often see those on a disk where we cannot.
pub fn register(client: &ClientHandle) {
    let extensions = GAMES.iter().flat_map(|game| game.extensions()).filter(|extension| !extension.contains('.'));
    let names = shared_file_names().chain([".gitignore", ".ignore"]).map(str::to_owned);
    let mut names: Vec<_> = extensions.map(|extension| format!("*.{extension}")).chain(names).collect();
    names.sort();
    names.dedup();
    ask_to_watch(client, "levelsmith.files", json!({"globPattern": format!("**/{{{}}}", names.join(","))}));
}

/// Tells the user why changes on disk go unseen, and what to do about it.
pub fn report_failure(client: &ClientHandle, failure: &WatchFailure) {
    let raise = |limit: &str| match cfg!(target_os = "linux") {
        true => format!("Raise `fs.inotify.{limit}` with sysctl or close other programs, and restart the server"),
        false => "Open a smaller folder or close other programs, and restart the server".to_owned(),
    };
    let (cause, advice) = match failure {
        WatchFailure::OutOfWatches => ("the system has run out of file watches".to_owned(), raise("max_user_watches")),
        WatchFailure::CannotStart(cause) => {
            (format!("watching could not start ({cause})"), raise("max_user_instances"))
        }
        WatchFailure::NoEvents(file) => (
            format!("the disk sent no event when {} was saved", file.display()),
            "Move the levels to a local disk, or restart the server after such a change".to_owned(),
        ),
    };
    let message = format!(
        "levelsmith may miss changes that other programs make to files, because {cause}. {advice}. What you save in \
         the editor still counts."
    );
    client.notify("window/showMessage", ShowMessageParams { typ: MessageType::WARNING, message });
    // Only a pattern for every name covers folders. It brings many events, so it is asked for only now.
    let kind = WatchKind::Create | WatchKind::Delete;
    ask_to_watch(client, "levelsmith.folders", json!({"globPattern": "**/*", "kind": kind}));
}

fn ask_to_watch(client: &ClientHandle, id: &str, watcher: Value) {
    if !client.capabilities.watches_files {
        return;
    }
    let registration = Registration {
        id: id.to_owned(),
        method: "workspace/didChangeWatchedFiles".to_owned(),
        register_options: Some(json!({"watchers": [watcher]})),
    };
    let rpc = client.rpc.clone();
    client.runtime.spawn(async move { rpc.register_capability(vec![registration]).await });
}
