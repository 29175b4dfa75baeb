//! Exports and scans run in a second copy of this module, so that the page stays alive to show progress.

use std::path::PathBuf;

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tilewright_art::Source;
use tilewright_formats::NoFiles;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker, WorkerOptions, WorkerType};

use super::{download, parcel};
use crate::{
    error::{Error, Result},
    host::{Event, Post},
    model::{Block, Document, Export, FileSet, scan},
    wording::worded,
};

/// What the worker says. The bytes of a download go beside it.
#[derive(Serialize, Deserialize)]
enum Reply {
    Ready,
    Progress(f32),
    Done { name: String, warnings: Vec<String> },
    Scanned(Vec<Block>),
    Failed(String),
}

/// What the worker is asked. The work or the picture goes beside it.
#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Export(Export, PathBuf),
    Scan,
}

pub(super) fn start(order: &Order, bytes: &[u8], post: Post) -> Result<Worker> {
    let job = message(order, bytes);
    let failure: fn(Error) -> Event = match order {
        Order::Export(..) => |error| Event::Exported(Err(error)),
        Order::Scan => |error| Event::Scanned(Err(error)),
    };
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = Worker::new_with_options("start.js", &options)?;

    let (failed, stopped) = (post.clone(), worker.clone());
    let on_error = Closure::once_into_js(move || {
        stopped.terminate();
        let cause =
            "it stopped, perhaps for lack of memory; try a smaller one, or the desktop studio";
        failed.send(failure(Error::Refused(cause)));
    });
    worker.set_onerror(Some(on_error.unchecked_ref()));

    let busy = worker.clone();
    let on_message = Closure::<dyn Fn(_)>::new(move |message: MessageEvent| {
        let (reply, bytes) = parts(&message);
        let event = match reply {
            Ok(Reply::Ready) => return post.report(busy.post_message(&job).map_err(Error::from)),
            Ok(Reply::Progress(done)) => return post.send(Event::Progress(done)),
            Ok(Reply::Done { name, warnings }) => {
                Event::Exported(download(&name, &bytes).map(|()| warnings))
            }
            Ok(Reply::Scanned(blocks)) => Event::Scanned(Ok(blocks)),
            Ok(Reply::Failed(message)) => failure(Error::Browser(message)),
            Err(error) => failure(error),
        };
        busy.terminate();
        post.send(event);
    });
    worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    Ok(worker)
}

pub(crate) fn serve() {
    let on_job = Closure::once_into_js(|message: MessageEvent| {
        if let Err(error) = work(&message) {
            reply(&Reply::Failed(error.to_string()), &[]);
        }
    });
    scope().set_onmessage(Some(on_job.unchecked_ref()));
    reply(&Reply::Ready, &[]);
}

fn work(job: &MessageEvent) -> Result {
    let (order, bytes) = parts::<Order>(job);
    let Order::Export(export, folder) = order? else {
        reply(&Reply::Scanned(scan(&Source::decode(&bytes.to_vec())?)?), &[]);
        return Ok(());
    };
    let document = Document::recover(&bytes.to_vec())?;
    let progress = |done| reply(&Reply::Progress(done), &[]);
    match export {
        Export::Picture(picture) => {
            let mut bytes = Vec::new();
            picture.write(document.contents(), &mut bytes, progress)?;
            reply(&Reply::Done { name: picture.name, warnings: Vec::new() }, &bytes);
        }
        Export::Engine(engine) => {
            let plan = engine.plan(document.contents(), &mut NoFiles, progress)?;
            let files: FileSet =
                plan.files().map(|(name, bytes)| (name.into(), bytes.into())).collect();
            let (name, bytes) = parcel(&folder, &files)?;
            let warnings = plan.warning_messages().iter().map(worded).collect();
            reply(&Reply::Done { name, warnings }, &bytes);
        }
    }
    Ok(())
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn reply(reply: &Reply, bytes: &[u8]) {
    _ = scope().post_message(&message(reply, bytes));
}

/// Both ways, a message is some JSON and some bytes.
fn message(note: &impl Serialize, bytes: &[u8]) -> Array {
    Array::of2(&serde_json::to_string(note).unwrap_or_default().into(), &Uint8Array::from(bytes))
}

fn parts<T: DeserializeOwned>(message: &MessageEvent) -> (Result<T>, Uint8Array) {
    let parts = Array::from(&message.data());
    let note = serde_json::from_str(&parts.get(0).as_string().unwrap_or_default());
    (note.map_err(Error::from), parts.get(1).unchecked_into())
}
