//! `window.raywave`, by which a course page or a test drives the app.

use anyhow::{Context, Result, anyhow};
use js_sys::{Float32Array, JSON, Object, Promise, Reflect};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::{Closure, JsValue};

use super::{controls, dom, navigation, page};
use crate::app::{Link, LoadedScene, OpenScene};
use crate::capture;
use crate::core::Size;
use crate::gpu::Gpu;
use crate::render::{GpuResources, ImageSpec, SceneRenderer, explain, explain_inspected};
use crate::scene::{Edit, key};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shot {
    size: Option<Size>,
    samples: Option<u32>,
    steps: Option<u32>,
    pixel: Option<[u32; 2]>,
}

pub fn install() {
    let api = Object::new();
    add(&api, "open", |source, _| async move { open(&source).map(|()| JsValue::UNDEFINED) });
    add(&api, "set", |key, value| async move { set(&key, &value).map(|()| JsValue::UNDEFINED) });
    add(&api, "render", |shot, _| dom::drive(render(shot)));
    add(&api, "explain", |shot, _| dom::drive(explanation(shot)));
    add(&api, "locate", |name, _| async move {
        let zoom = page::with_window(|window| Ok(window.egui.0.egui_ctx.zoom_factor()))?;
        to_js(&controls::locate(&name.as_string().unwrap_or_default(), zoom.into()))
    });
    let _ = Reflect::set(&dom::window(), &"raywave".into(), &api);
}

fn add<F: Future<Output = Result<JsValue>> + 'static>(
    api: &Object,
    name: &str,
    method: fn(JsValue, JsValue) -> F,
) {
    let promised = Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(move |first, second| {
        let work = method(first, second);
        wasm_bindgen_futures::future_to_promise(async {
            work.await.map_err(|error| js_sys::Error::new(&format!("{error:#}")).into())
        })
    });
    let _ = Reflect::set(api, &name.into(), &promised.into_js_value());
}

fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T> {
    let json = JsValue::from(JSON::stringify(value).map_err(dom::error)?).as_string();
    Ok(serde_json::from_value(serde_json::from_str(json.as_deref().unwrap_or("null"))?)?)
}

fn to_js(value: &impl serde::Serialize) -> Result<JsValue> {
    JSON::parse(&serde_json::to_string(value)?).map_err(dom::error)
}

fn open(source: &JsValue) -> Result<()> {
    let source =
        source.as_string().context("give a name from `raywave list`, or a scene's TOML")?;
    let is_toml = source.contains(['=', '[', '\n']) || source.is_empty();
    navigation::open(&if is_toml {
        Link { scene: Some(source), ..Link::default() }
    } else {
        Link { open: Some(source), ..Link::default() }
    })
}

/// A text is read as `--set` reads it, so both `"[1, 0, 0]"` and `[1, 0, 0]` are a colour.
fn set(key: &JsValue, value: &JsValue) -> Result<()> {
    let key = key.as_string().context("give a key, such as \"camera.fov\"")?;
    let edits = [match value.as_string() {
        Some(text) => format!("{key}={text}").parse().map_err(|mend: String| anyhow!(mend))?,
        None => Edit::new(
            &key,
            from_js::<toml::Value>(value).with_context(|| format!("{key} needs a value"))?,
        ),
    }];
    page::with_app(|app| {
        let open_scene = &app.current().open_scene;
        let document = open_scene.document.with(&edits).with_context(|| format!("--set {key}"))?;
        if document.scene().view == app.view {
            return app.current_mut().edit(&edits).map(|()| app.end_gesture());
        }
        let open_scene = OpenScene {
            document: document.into(),
            opened: open_scene.opened.with(&edits)?.into(),
            sets: [&open_scene.sets[..], &edits].concat(),
            ..open_scene.clone()
        };
        app.receive(LoadedScene::from(open_scene))
    })
}

/// A renderer of its own for the scene that shows, after its steps, as a command would make one.
async fn renderer(shot: &Shot) -> Result<SceneRenderer> {
    let options = [
        shot.size.map(|size| key!(render.size).to(size)),
        shot.samples.map(|samples| key!(render.samples).to(samples)),
        shot.steps.map(|steps| key!(render.steps).to(steps)),
    ];
    let (document, programs) = page::with_window(|window| {
        let document = window
            .main_loop
            .app
            .current()
            .open_scene
            .document
            .with(&Vec::from_iter(options.into_iter().flatten()))?;
        Ok((document, window.main_loop.programs()))
    })?;
    let mut renderer = SceneRenderer::new(
        &GpuResources::with_programs(Gpu::headless()?, programs),
        document.into(),
    )?;
    capture::run_steps(&mut renderer, &mut |_, _| ()).await?;
    Ok(renderer)
}

async fn render(shot: JsValue) -> Result<JsValue> {
    let mut renderer = renderer(&from_js::<Option<Shot>>(&shot)?.unwrap_or_default()).await?;
    let spec = ImageSpec::of(renderer.scene());
    let array = capture::array(&mut renderer, spec, &mut |_, _| ()).await?;
    let result = to_js(&serde_json::json!({"shape": array.shape()}))?;
    Reflect::set(&result, &"data".into(), &Float32Array::from(array.values()))
        .map_err(dom::error)?;
    Ok(result)
}

async fn explanation(shot: JsValue) -> Result<JsValue> {
    let shot = from_js::<Option<Shot>>(&shot)?.unwrap_or_default();
    let renderer = renderer(&shot).await?;
    let size = renderer.scene().render.size;
    to_js(&match shot.pixel {
        Some(pixel) => explain(&renderer, size, pixel).await?,
        None => explain_inspected(&renderer, size).await?,
    })
}
