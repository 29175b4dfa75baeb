//! Work in the browser's IndexedDB: a record for each tab, and a shelf that they share.
//!
//! Saved work, unsaved work and the shelf are a database each. Adding a store to a database would
//! have to wait until every tab that runs an older release had closed.

use std::{cell::Cell, rc::Rc};

use js_sys::{Array, Date, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode, Storage};

use super::window;
use crate::{
    error::{Error, Result},
    host::{Event, MOST_SHELVED, Shelved},
    model::checksum,
};

const DATABASE: &str = "tilewright-studio";
const SESSION: &str = "tilewright-studio session";

#[wasm_bindgen]
extern "C" {
    /// The Web Locks API, which `web-sys` has only behind a compiler flag.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &JsValue, on_answer: &JsValue)
    -> Result<Promise, JsValue>;
}

/// Takes the lock `name` until the page closes, unless another tab has it.
async fn lock(name: &str) -> bool {
    let answer = Promise::new(&mut |resolve, _| {
        let options = js_sys::JSON::parse(r#"{"ifAvailable": true}"#).unwrap_or_default();
        let tell = resolve.clone();
        let on_answer = Closure::once_into_js(move |lock: JsValue| {
            _ = tell.call1(&JsValue::NULL, &lock.is_truthy().into());
            // A lock is held until this settles.
            Promise::new(&mut |_, _| {})
        });
        // A page served over plain HTTP has no locks, and takes itself for the only tab.
        if request_lock(&format!("{DATABASE} {name}"), &options, &on_answer).is_err() {
            _ = resolve.call1(&JsValue::NULL, &JsValue::TRUE);
        }
    });
    JsFuture::from(answer).await.is_ok_and(|is_ours| is_ours.is_truthy())
}

async fn outcome(request: &IdbRequest) -> Result<JsValue> {
    let done = Promise::new(&mut |resolve, _| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&resolve));
    });
    JsFuture::from(done).await?;
    request
        .error()?
        .map_or_else(|| Ok(request.result()?), |error| Err(Error::Browser(error.message())))
}

#[derive(Clone)]
pub(crate) struct Store {
    unsaved: Records,
    saved: Records,
    shelf: Records,
    key: String,
    /// How many times work has been given to [`keep`](Self::keep).
    turns: Rc<Cell<u64>>,
}

impl Store {
    /// Takes over this tab's record if it was reloaded, or else the newest that no open tab has,
    /// unsaved work first. Gives what was left in it.
    pub(crate) async fn open() -> Result<(Self, Vec<Event>)> {
        let unsaved = Records::open(DATABASE, "unsaved").await?;
        let saved = Records::open("tilewright-studio-saved", "saved").await?;
        let shelf = Records::open("tilewright-studio-shelf", "shelf").await?;

        let tab = window().session_storage()?;
        let own = tab.as_ref().and_then(|tab| tab.get_item(DATABASE).ok()?);
        let left = [unsaved.keys().await?, saved.keys().await?].concat();
        let mut key = format!("{} {}", Date::now(), js_sys::Math::random());
        for known in own.into_iter().chain(left) {
            if lock(&known).await {
                key = known;
                break;
            }
        }
        // If it is a fresh one, it is not ours yet.
        lock(&key).await;
        tab.iter().try_for_each(|tab| tab.set_item(DATABASE, &key))?;
        let work = match unsaved.get(&key).await? {
            Some(work) => Some(Event::Recovered(work)),
            None => saved.get(&key).await?.map(Event::Reopened),
        };
        let session = storages().find_map(|storage| storage.get_item(SESSION).ok()?);
        let events = work.into_iter().chain(session.map(Event::Resumed)).collect();
        Ok((Self { unsaved, saved, shelf, key, turns: Rc::default() }, events))
    }

    /// Starts to keep this tab's work as one or the other, or to forget it.
    pub(super) fn keep(
        &self,
        work: Option<&[u8]>,
        is_modified: bool,
    ) -> Result<impl Future<Output = Result> + use<>> {
        let turn = self.turns.get() + 1;
        self.turns.set(turn);
        let records = if is_modified { &self.unsaved } else { &self.saved };
        let (written, store) = (records.write(&self.key, work)?, self.clone());
        Ok(async move {
            written.await?;
            // Unsaved work is read first, so it goes only once the rest is safe, and if no more has come.
            if !is_modified && store.turns.get() == turn {
                store.unsaved.write(&store.key, None)?.await?;
            }
            Ok(())
        })
    }

    pub(super) async fn shelve(self, work: Vec<u8>) -> Result {
        let ending = format!(" {:016x}", checksum(&work));
        let key = format!("{}{ending}", Date::now());
        self.shelf.write(&key, Some(&work))?.await?;
        // The same work again takes no second place.
        let others = self.shelf.keys().await?.into_iter().filter(|other| *other != key);
        let (same, different): (Vec<_>, Vec<_>) = others.partition(|it| it.ends_with(&ending));
        for old in same.iter().chain(different.iter().skip(MOST_SHELVED - 1)) {
            self.shelf.write(old, None)?.await?;
        }
        Ok(())
    }

    pub(super) async fn list_shelf(self) -> Result<Vec<Shelved>> {
        let mut shelf = Vec::new();
        for key in self.shelf.keys().await? {
            let millis = key.split(' ').next().and_then(|time| time.parse().ok()).unwrap_or(0.0);
            let seconds_ago = ((Date::now() - millis) / 1000.0) as u64;
            shelf.extend(self.shelf.get(&key).await?.map(|work| Shelved { seconds_ago, work }));
        }
        Ok(shelf)
    }
}

/// This tab's own, and then the one that the next tab will find.
fn storages() -> impl Iterator<Item = Storage> {
    [window().session_storage(), window().local_storage()].into_iter().flatten().flatten()
}

/// A view is not worth a complaint if it cannot be kept.
pub(super) fn keep_session(session: &str) {
    storages().for_each(|storage| _ = storage.set_item(SESSION, session));
}

/// A database of one store, whose keys start with the time at which they were made.
#[derive(Clone)]
struct Records {
    database: IdbDatabase,
    name: &'static str,
}

impl Records {
    async fn open(database: &str, name: &'static str) -> Result<Self> {
        let factory = window().indexed_db()?.ok_or(Error::Refused("it has no IndexedDB"))?;
        let request = factory.open_with_u32(database, 1)?;
        let opening = request.clone();
        let create = Closure::once_into_js(move || {
            _ = opening
                .result()
                .map(|it| it.unchecked_into::<IdbDatabase>().create_object_store(name));
        });
        request.set_onupgradeneeded(Some(create.unchecked_ref()));
        Ok(Self { database: outcome(&request).await?.unchecked_into(), name })
    }

    fn store(&self) -> Result<IdbObjectStore> {
        let transaction = self
            .database
            .transaction_with_str_and_mode(self.name, IdbTransactionMode::Readwrite)?;
        Ok(transaction.object_store(self.name)?)
    }

    /// Newest first.
    async fn keys(&self) -> Result<Vec<String>> {
        let keys: Array = outcome(&self.store()?.get_all_keys()?).await?.unchecked_into();
        Ok(keys.iter().rev().filter_map(|key| key.as_string()).collect())
    }

    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        Ok(outcome(&self.store()?.get(&key.into())?).await?.dyn_ref().map(Uint8Array::to_vec))
    }

    /// Starts to write or remove a record, and gives a way to learn how that went.
    fn write(
        &self,
        key: &str,
        work: Option<&[u8]>,
    ) -> Result<impl Future<Output = Result> + use<>> {
        let (records, key) = (self.store()?, JsValue::from(key));
        match work {
            Some(bytes) => records.put_with_key(&Uint8Array::from(bytes), &key)?,
            None => records.delete(&key)?,
        };
        // A full disk fails the transaction rather than the request.
        let transaction = records.transaction();
        let done = Promise::new(&mut |resolve, _| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&resolve));
        });
        Ok(async move {
            JsFuture::from(done).await?;
            transaction.error().map_or(Ok(()), |error| Err(Error::Browser(error.message())))
        })
    }
}
