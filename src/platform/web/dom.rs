//! Small helpers over the browser's own interfaces.

use std::path::Path;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use anyhow::anyhow;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, Document, Event, EventTarget, HtmlAnchorElement, HtmlDialogElement, HtmlElement,
    MessageChannel, Url, Window,
};

use crate::io;

pub fn window() -> Window {
    web_sys::window().expect("this is a page")
}

pub fn document() -> Document {
    window().document().expect("this is a page")
}

pub fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("the page has that element").unchecked_into()
}

/// Text from a scene or a link goes into the page only this way, so it is never taken for HTML.
pub fn set_text(id: &str, text: &str) {
    let element = element::<HtmlElement>(id);
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

pub fn set_shown(id: &str, is_shown: bool) {
    element::<HtmlElement>(id).set_hidden(!is_shown);
}

/// Covers the page with a message, or with none uncovers it.
pub fn cover(message: Option<&str>) {
    set_text("cover-text", message.unwrap_or_default());
    set_shown("cover", message.is_some());
}

pub fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| !js_sys::Object::is(&parent, &window()))
}

/// For as long as the page lives. It hears of an event before any element within `target` does.
pub fn listen<E: JsCast>(target: &EventTarget, name: &str, mut handle: impl FnMut(E) + 'static) {
    let listener =
        Closure::<dyn FnMut(Event)>::new(move |event: Event| handle(event.unchecked_into()));
    let _ = target.add_event_listener_with_callback_and_bool(
        name,
        listener.into_js_value().unchecked_ref(),
        true,
    );
}

pub fn error(thrown: JsValue) -> anyhow::Error {
    let message =
        js_sys::Reflect::get(&thrown, &"message".into()).ok().and_then(|text| text.as_string());
    anyhow!(message.unwrap_or_else(|| format!("{thrown:?}")))
}

pub async fn sleep(milliseconds: i32) {
    let timer = Promise::new(&mut |resolve, _| {
        let _ =
            window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds);
    });
    let _ = JsFuture::from(timer).await;
}

/// Runs work for the GPU. WebGL reports progress only between the browser's tasks, so each poll is one.
pub async fn drive<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
        // Timers that are set by timers wait 4 ms at least, so a message comes between them.
        if let Ok(channel) = MessageChannel::new() {
            let heard =
                Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
            if channel.port2().post_message(&JsValue::NULL).is_ok() {
                let _ = JsFuture::from(heard).await;
            }
            channel.port1().close();
        }
        sleep(1).await;
    }
}

/// Shows a `<dialog>`, and says whether it was closed by its button with the value "yes".
pub async fn ask(id: &str) -> bool {
    let dialog = element::<HtmlDialogElement>(id);
    dialog.set_return_value("");
    let closed = Promise::new(&mut |resolve, _| dialog.set_onclose(Some(&resolve)));
    dialog.show_modal().is_ok()
        && JsFuture::from(closed).await.is_ok()
        && dialog.return_value() == "yes"
}

/// An address for some bytes, which holds for a minute.
pub fn address_of(bytes: &[u8]) -> anyhow::Result<String> {
    let blob =
        Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).map_err(error)?;
    let address = Url::create_object_url_with_blob(&blob).map_err(error)?;
    let expiring = address.clone();
    wasm_bindgen_futures::spawn_local(async move {
        sleep(60_000).await;
        let _ = Url::revoke_object_url(&expiring);
    });
    Ok(address)
}

pub fn download(path: &Path) -> anyhow::Result<()> {
    let anchor: HtmlAnchorElement = document().create_element("a").map_err(error)?.unchecked_into();
    anchor.set_href(&address_of(&io::read_bytes(path)?)?);
    anchor.set_download(&path.file_name().unwrap_or_default().to_string_lossy());
    anchor.click();
    if io::extension(path).as_deref() == Some("wav") {
        // A browser that forbids sound refuses quietly, and the file is still saved.
        let _ = web_sys::HtmlAudioElement::new_with_src(&anchor.href()).map_err(error)?.play();
    }
    Ok(())
}
