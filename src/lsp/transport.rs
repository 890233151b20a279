//! Frames on standard input and output.
//!
//! The library's own transport ends at a malformed frame or a panic, and starts handlers out of order.

use std::future::poll_fn;
use std::io::{self, BufRead, Read, Write};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::{ClientSocket, LspService};
use tower_service::Service;

use super::incoming;
use super::parent::ParentWatch;
use super::server::Server;
use super::uris::UriSpellings;

/// Serves until `exit`, the end of the input or the death of the editor. Returns whether `shutdown` came first.
pub async fn run(
    mut service: LspService<Server>,
    socket: ClientSocket,
    output: Arc<Output>,
    parent: &ParentWatch,
) -> bool {
    let (mut to_client, mut replies) = socket.split();
    let forwarder = output.clone();
    tokio::spawn(async move {
        while let Some(request) = to_client.next().await {
            forwarder.send(&request);
        }
    });
    let (sender, mut messages) = mpsc::channel(256);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read_frame(&mut input) {
            if sender.blocking_send(incoming::parse(&body)).is_err() {
                break;
            }
        }
    });
    let mut was_shut_down = false;
    while let Some(message) = tokio::select! { message = messages.recv() => message, () = parent.died() => None } {
        match message.map_err(|_| Error::parse_error()).and_then(|message| classify(message, &output.spellings)) {
            Err(error) => output.send(&Response::from_error(Id::Null, error)),
            Ok(Incoming::Reply(reply)) => _ = replies.send(reply).await,
            Ok(Incoming::Request(request)) if request.method() == "exit" => break,
            // The library ignores these even when they are requests, which must be answered.
            Ok(Incoming::Request(request)) if request.method().starts_with("$/") && request.id().is_some() => {
                output
                    .send(&Response::from_error(request.id().cloned().unwrap_or(Id::Null), Error::method_not_found()));
            }
            Ok(Incoming::Request(request)) => {
                was_shut_down |= request.method() == "shutdown";
                if poll_fn(|context| service.poll_ready(context)).await.is_err() {
                    break;
                }
                dispatch(&mut service, request, output.clone());
            }
        }
    }
    was_shut_down
}

enum Incoming {
    Request(Request),
    Reply(Response),
}

fn classify(mut message: Value, spellings: &UriSpellings) -> Result<Incoming, Error> {
    spellings.escape(&mut message);
    incoming::loosen_initialize(&mut message);
    let incoming = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Incoming::Request),
        None => serde_json::from_value(message).map(Incoming::Reply),
    };
    incoming.map_err(|_| Error::invalid_request())
}

/// Runs a handler up to its first wait at once, which keeps edits and requests in the client's order.
fn dispatch(service: &mut LspService<Server>, request: Request, output: Arc<Output>) {
    tracing::debug!(method = request.method(), "received");
    let id = request.id().cloned();
    let handler = AssertUnwindSafe(service.call(request)).catch_unwind();
    let mut task = Box::pin(handler.map(move |result| {
        let crashed = || id.map(|id| Response::from_error(id, Error::internal_error()));
        if let Some(response) = result.map_or_else(|_| crashed(), |handled| handled.ok().flatten()) {
            output.send(&response);
        }
    }));
    if task.as_mut().now_or_never().is_none() {
        tokio::spawn(task);
    }
}

/// The next body. Anything before a usable length is skipped. Absent at the end of the input.
fn read_frame(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // After a frame with a wrong length, the next header follows its body with no line break.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::with_capacity(length.min(1 << 20) as usize);
            input.take(length).read_to_end(&mut body).ok()?;
            return Some(body);
        }
    }
}

/// The way to the client, for any thread.
#[derive(Default)]
pub struct Output {
    pub spellings: UriSpellings,
}

impl Output {
    pub fn send(&self, message: &impl Serialize) {
        let Ok(body) = self.spellings.restore(message) else { return };
        let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).into_bytes(), body].concat();
        let mut stdout = io::stdout().lock();
        // A client that has gone closes our input too, which ends the server.
        _ = stdout.write_all(&frame).and_then(|()| stdout.flush());
    }
}
