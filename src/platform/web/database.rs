//! Keeps the page's files in the browser's IndexedDB, so that they outlast a reload.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Event, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

use super::dom;

const STORE: &str = "files";

/// Past this, the oldest files are dropped when a page starts.
const MAX_BYTES: usize = 300 << 20;

thread_local! {
    static DATABASE: OnceCell<IdbDatabase> = const { OnceCell::new() };
}

/// A path, when it was written in milliseconds, and the contents.
pub type Record = (PathBuf, f64, Vec<u8>);

async fn result_of(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let done = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    JsFuture::from(done).await.and_then(|_| request.result())
}

fn store(mode: IdbTransactionMode) -> Result<IdbObjectStore, JsValue> {
    let database = DATABASE
        .with(|database| database.get().cloned())
        .ok_or_else(|| js_sys::Error::new("this browser lets the page store nothing"))?;
    database.transaction_with_str_and_mode(STORE, mode)?.object_store(STORE)
}

/// All that earlier visits have left. `on_failure` is told if a later write fails.
pub async fn open(on_failure: fn()) -> Result<Vec<Record>, JsValue> {
    let request = dom::window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32("raywave", 1)?;
    let opening = request.clone();
    let make_store = Closure::once_into_js(move || {
        opening
            .result()
            .and_then(|database| {
                database.unchecked_into::<IdbDatabase>().create_object_store(STORE)
            })
            .is_ok()
    });
    request.set_onupgradeneeded(Some(make_store.unchecked_ref()));
    let database: IdbDatabase = result_of(&request).await?.unchecked_into();
    dom::listen(&database, "abort", move |_: Event| on_failure());
    DATABASE.with(|kept| drop(kept.set(database)));

    let all: Array =
        result_of(&store(IdbTransactionMode::Readonly)?.get_all()?).await?.unchecked_into();
    let record = |entry: JsValue| {
        let entry: Array = entry.dyn_into().ok()?;
        Some((
            entry.get(0).as_string()?.into(),
            entry.get(1).as_f64()?,
            entry.get(2).dyn_into::<Uint8Array>().ok()?.to_vec(),
        ))
    };
    let (mut records, mut total): (Vec<Record>, _) = (all.iter().filter_map(record).collect(), 0);
    // Scenes and shaders are small, and are the user's own work, so only large files ever go.
    records.sort_by(|a, b| b.1.total_cmp(&a.1));
    records.retain(|(path, _, bytes)| {
        total += bytes.len();
        let stays = total <= MAX_BYTES || bytes.len() < 1 << 20;
        if !stays {
            delete(path);
        }
        stays
    });
    Ok(records)
}

pub fn put(path: &Path, written: f64, bytes: &[u8]) -> Result<(), JsValue> {
    let key = JsValue::from(&*path.to_string_lossy());
    let entry = Array::of3(&key, &written.into(), &Uint8Array::from(bytes));
    store(IdbTransactionMode::Readwrite)?.put_with_key(&entry, &key).map(drop)
}

pub fn delete(path: &Path) {
    let _ = store(IdbTransactionMode::Readwrite)
        .and_then(|store| store.delete(&(*path.to_string_lossy()).into()));
}
