//! Unsaved work in the browser's IndexedDB, a record for each tab.

use js_sys::{Array, Date, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

use super::window;
use crate::error::{Error, Result};

const DATABASE: &str = "tilewright-studio";
const RECORDS: &str = "unsaved";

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

pub(crate) struct Store {
    database: IdbDatabase,
    key: String,
}

impl Store {
    /// Takes over this tab's record if it was reloaded, or else the newest that no open tab has.
    pub(crate) async fn open() -> Result<(Self, Option<Vec<u8>>)> {
        let factory = window().indexed_db()?.ok_or(Error::Refused("it has no IndexedDB"))?;
        let request = factory.open_with_u32(DATABASE, 1)?;
        let opening = request.clone();
        let create = Closure::once_into_js(move || {
            _ = opening
                .result()
                .map(|it| it.unchecked_into::<IdbDatabase>().create_object_store(RECORDS));
        });
        request.set_onupgradeneeded(Some(create.unchecked_ref()));
        let mut store =
            Self { database: outcome(&request).await?.unchecked_into(), key: String::new() };

        let session = window().session_storage()?;
        let own = session.as_ref().and_then(|session| session.get_item(DATABASE).ok()?);
        let kept: Array = outcome(&store.records()?.get_all_keys()?).await?.unchecked_into();
        let fresh = format!("{} {}", Date::now(), js_sys::Math::random());
        for key in own
            .into_iter()
            .chain(kept.iter().rev().filter_map(|key| key.as_string()))
            .chain([fresh])
        {
            store.key = key;
            if lock(&store.key).await {
                break;
            }
        }
        session.iter().try_for_each(|session| session.set_item(DATABASE, &store.key))?;
        let work = outcome(&store.records()?.get(&store.key.as_str().into())?).await?;
        Ok((store, work.dyn_ref().map(Uint8Array::to_vec)))
    }

    fn records(&self) -> Result<IdbObjectStore> {
        let transaction =
            self.database.transaction_with_str_and_mode(RECORDS, IdbTransactionMode::Readwrite)?;
        Ok(transaction.object_store(RECORDS)?)
    }

    /// Starts to write or remove the record, and gives a way to learn how that went.
    pub(super) fn write(
        &self,
        work: Option<&[u8]>,
    ) -> Result<impl Future<Output = Result> + use<>> {
        let (records, key) = (self.records()?, JsValue::from(&self.key));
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
