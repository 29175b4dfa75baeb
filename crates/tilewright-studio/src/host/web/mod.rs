//! The host in a browser. Nothing is sent to any server.

mod store;
pub(crate) mod worker;

use std::{
    cell::Cell,
    io,
    path::{Path, PathBuf},
    rc::Rc,
    sync::mpsc::Receiver,
};

use eframe::egui::Context;
use js_sys::{Array, Uint8Array};
use tilewright::advice::Message;
use tilewright_formats::Files;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    BeforeUnloadEvent, Blob, Document, HtmlAnchorElement, HtmlInputElement, Url, Worker,
};

pub(crate) use self::store::Store;
use self::worker::Order;
use super::{Event, Post, Purpose};
use crate::{
    error::{Error, InFile, Result},
    model::{Bytes, Checksums, Export, FileSet, Incoming, Snapshot, file_name, zip},
};

impl From<JsValue> for Error {
    fn from(value: JsValue) -> Self {
        let message =
            js_sys::Reflect::get(&value, &"message".into()).ok().and_then(|it| it.as_string());
        Self::Browser(message.or(value.as_string()).unwrap_or_else(|| "the browser refused".into()))
    }
}

pub(crate) fn window() -> web_sys::Window {
    web_sys::window().expect("only the page calls this")
}

pub(crate) fn page() -> Document {
    window().document().expect("a window has a document")
}

pub(crate) fn read(_: &Path) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The files that `file` refers to, from among those that came with it.
pub(crate) fn beside(file: &Incoming, batch: &[Incoming]) -> impl Files {
    move |name: &str| file.read_among(batch, name)
}

fn download(name: &str, bytes: &Uint8Array) -> Result {
    let url =
        Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&Array::of1(bytes))?)?;
    let link: HtmlAnchorElement = page().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // Some browsers ask where to save before they read the address.
    let release = Closure::once_into_js(move || _ = Url::revoke_object_url(&url));
    window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(release.unchecked_ref(), 600_000)?;
    Ok(())
}

/// One file as it is, or several as a zip named after their folder.
fn parcel(folder: &Path, files: &FileSet) -> Result<(String, Vec<u8>)> {
    match files.first_key_value() {
        Some((name, bytes)) if files.len() == 1 => Ok((file_name(name).into(), bytes.to_vec())),
        _ => Ok((format!("{}.zip", folder.display()), zip(files)?)),
    }
}

async fn read_picked(input: HtmlInputElement) -> Result<Vec<Incoming>> {
    let mut files = Vec::new();
    while let Some(file) = input.files().and_then(|list| list.get(files.len() as u32)) {
        let buffer = JsFuture::from(file.array_buffer()).await.in_file(file.name())?;
        files.push(Incoming::new(file.name(), Uint8Array::new(&buffer).to_vec()));
    }
    Ok(files)
}

pub(crate) struct Host {
    post: Post,
    events: Receiver<Event>,
    store: Option<Store>,
    worker: Option<Worker>,
    is_modified: Rc<Cell<bool>>,
}

impl Host {
    pub(crate) fn new(context: &Context, store: Result<(Store, Vec<Event>)>) -> Self {
        let (post, events) = Post::new(context);
        let store = store.in_file("this browser will not keep unsaved work");
        let (store, left) = store.map_err(|error| post.send(Event::Failed(error))).ok().unzip();
        left.into_iter().flatten().for_each(|event| post.send(event));

        let is_modified = Rc::new(Cell::new(false));
        let must_ask = Rc::clone(&is_modified);
        let ask = Closure::<dyn Fn(_)>::new(move |event: BeforeUnloadEvent| {
            if must_ask.get() {
                event.prevent_default();
            }
        });
        window().set_onbeforeunload(Some(ask.into_js_value().unchecked_ref()));
        Self { post, events, store, worker: None, is_modified }
    }

    fn receive(
        post: Post,
        purpose: Purpose,
        files: impl Future<Output = Result<Vec<Incoming>>> + 'static,
    ) {
        spawn_local(async move {
            post.report(files.await.map(|files| post.send(Event::Files(purpose, files))))
        });
    }

    pub(crate) fn events(&mut self) -> Vec<Event> {
        let dropped = self.post.context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            Self::receive(self.post.clone(), Purpose::Anything, async move {
                let mut files = Vec::new();
                for file in dropped {
                    let name = file.path().display().to_string();
                    let bytes = file.bytes_async().await.map_err(Error::Browser).in_file(&name)?;
                    files.push(Incoming::new(name, bytes));
                }
                Ok(files)
            });
        }
        self.events.try_iter().collect()
    }

    pub(crate) fn pick(&self, purpose: Purpose) {
        let picker =
            page().get_element_by_id("picker").map(JsCast::unchecked_into::<HtmlInputElement>);
        let Some(input) = picker else { return };
        input.set_accept(&format!(".{}", purpose.extensions().join(",.")));
        // Or picking the same file again would be no change.
        input.set_value("");
        let (post, picked) = (self.post.clone(), input.clone());
        let on_change =
            Closure::once_into_js(move || Self::receive(post, purpose, read_picked(picked)));
        input.set_onchange(Some(on_change.unchecked_ref()));
        input.click();
    }

    pub(crate) fn pick_folder(&self) -> Option<PathBuf> {
        None
    }

    /// Downloads `files`. The browser sees to it that nothing is replaced.
    pub(crate) fn save(
        &self,
        folder: &Path,
        files: &FileSet,
        _: &Checksums,
        _: &[PathBuf],
    ) -> Result<Vec<Message>> {
        let (name, bytes) = parcel(folder, files)?;
        download(&name, &bytes[..].into()).map(|()| Vec::new())
    }

    /// Puts kept work that cannot be read where nothing will write over it. Says where.
    pub(crate) fn set_aside(&self, work: &[u8]) -> Result<String> {
        download("tilewright-unsaved.zip", &work.into()).map(|()| "your downloads".into())
    }

    pub(crate) fn export(&mut self, snapshot: Snapshot, export: Export, folder: PathBuf) {
        let order = Order::Export(export, folder);
        match snapshot.into_bytes().and_then(|work| worker::start(&order, &work, self.post.clone()))
        {
            Ok(worker) => self.worker = Some(worker),
            Err(error) => self.post.send(Event::Exported(Err(error))),
        }
    }

    /// Looks for terrain in a picture's file, off the page's thread.
    pub(crate) fn scan(&self, picture: Bytes) {
        if let Err(error) = worker::start(&Order::Scan, &picture, self.post.clone()) {
            self.post.send(Event::Scanned(Err(error)));
        }
    }

    pub(crate) fn cancel_export(&mut self) {
        self.worker.take().iter().for_each(Worker::terminate);
    }

    /// Keeps this work for the next visit, or with `None`, forgets what was kept.
    pub(crate) fn keep(&mut self, work: Option<Snapshot>) {
        let Some(store) = &self.store else { return };
        let is_modified = work.as_ref().is_some_and(|work| work.is_modified);
        let bytes = work.map(Snapshot::into_bytes).transpose();
        let written = bytes.and_then(|bytes| store.keep(bytes.as_deref(), is_modified));
        self.finish_keeping(async { written?.await });
    }

    pub(crate) fn keep_session(&self, session: String) {
        store::keep_session(&session);
    }

    /// Keeps this work among the last few states, which outlast whatever is done next.
    pub(crate) fn shelve(&self, work: Snapshot) {
        let Some(store) = self.store.clone() else { return };
        self.finish_keeping(async { store.shelve(work.into_bytes()?).await });
    }

    fn finish_keeping(&self, rest: impl Future<Output = Result> + 'static) {
        let post = self.post.clone();
        spawn_local(async move { post.report(rest.await.in_file("work could not be kept")) });
    }

    pub(crate) fn list_shelf(&self) {
        let post = self.post.clone();
        let Some(store) = self.store.clone() else { return post.send(Event::Shelf(Vec::new())) };
        spawn_local(async move {
            post.report(store.list_shelf().await.map(|shelf| post.send(Event::Shelf(shelf))));
        });
    }

    pub(crate) fn watch(&mut self, _: &[PathBuf]) {}

    pub(crate) fn show_title(&self, title: String, is_modified: bool) {
        page().set_title(&title);
        self.is_modified.set(is_modified);
    }
}
