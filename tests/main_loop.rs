//! The window's main loop on a context with no window: what is shown, and in what order.

use std::rc::Rc;
use std::time::Duration;

use raywave::app::{Command, views_of};
use raywave::core::{FrameBudget, host};
use raywave::gpu::{Format, Framebuffer, Waiting};
use raywave::platform::{MainLoop, Next};
use raywave::render::{GpuResources, ImageSpec, SceneRenderer};
use raywave::scene::{Document, Edit, Field, Key, Kind, Scene, View};

use crate::support::app::TestApp;
use crate::support::*;

const SIZE: [u32; 2] = [48, 27];

/// What one frame showed.
#[derive(Debug)]
struct Frame {
    title: String,
    sign: Option<&'static str>,
    /// How many programs had been compiled by then.
    programs: usize,
    picture: Vec<[u8; 4]>,
}

struct Loop {
    main: MainLoop,
    resources: Rc<GpuResources>,
    window: Framebuffer,
    folder: Folder,
}

impl Loop {
    fn open(folder: Folder, source: &str) -> Self {
        let (TestApp { app, folder, .. }, Headless(resources)) =
            (TestApp::open(folder, source), Headless::plain(Waiting::interactive()));
        let mut main = MainLoop::new(
            app,
            resources.clone(),
            FrameBudget::new(1e4, Duration::from_micros(100)),
        );
        main.resize(Some(SIZE));
        Self {
            main,
            window: resources.gpu.framebuffer(SIZE, &[Format::Bytes]).unwrap(),
            resources,
            folder,
        }
    }

    /// Runs until nothing is left to do.
    fn frames(&mut self) -> Vec<Frame> {
        let mut frames = Vec::new();
        loop {
            self.main.app.chrome.notice.take_if(|notice| notice.until.is_some());
            self.main.take_requests();
            match self.main.step() {
                Next::Sleep => return frames,
                Next::WakeAt(_) => std::thread::yield_now(),
                Next::DrawFrame => {
                    self.main.draw_picture(&self.window).unwrap();
                    let (sign, programs) = (
                        self.resources.gpu.waiting.activity(),
                        self.resources.programs.compiled().len(),
                    );
                    let picture = self.window.read_picture_now([0, 0], SIZE).unwrap().pixels;
                    frames.push(Frame { title: self.main.app.title(), sign, programs, picture });
                    self.main.frame_was_shown(host().now());
                }
            }
        }
    }
}

fn smoothed(name: &str) -> Vec<[u8; 4]> {
    Headless::plain(Waiting::default())
        .picture(preset(name, &["render={size=[48,27],samples=16}"]))
        .pixels
}

#[test]
fn a_key_is_answered_over_the_last_picture_before_anything_is_compiled() {
    let mut window = Loop::open(Folder::new(), "phong");
    let before = window.frames().pop().unwrap();
    assert!(before.picture == smoothed("phong"));
    window.main.execute(Command::Show(View::Trace));
    let frames = window.frames();
    let sign = frames.iter().find(|frame| frame.sign == Some("Compiling shaders")).unwrap();
    for frame in [&frames[0], sign] {
        assert!(frame.title.contains("Ray tracer") && frame.picture == before.picture);
        assert_eq!(frame.programs, before.programs);
    }
    let last = frames.last().unwrap();
    assert!(last.sign.is_none() && last.picture == smoothed("trace"));
}

#[test]
fn a_shader_that_does_not_compile_leaves_the_last_picture_until_it_is_undone() {
    let mut window = Loop::open(Folder::new(), "phong");
    let good = window.frames().pop().unwrap().picture;
    window
        .main
        .execute(Command::Edit(edits(&["shaders=[{replaces='lib/phong.glsl', code='oops'}]"])));
    assert!(window.frames().iter().all(|frame| frame.picture == good));
    assert_says(
        &window.main.app.chrome.notice.as_ref().unwrap().text,
        &["the scene's lib/phong.glsl"],
    );
    window.main.execute(Command::Undo);
    assert!(
        window.frames().pop().unwrap().picture == good && window.main.app.chrome.notice.is_none()
    );
}

#[test]
fn an_old_pass_that_no_longer_fits_is_kept_and_named_as_not_applied() {
    let folder = Folder::new();
    folder.write(
        "old.toml",
        "base = 'trace'\nshaders = [{ replaces = 'trace.frag', code = '// mine' }]",
    );
    let mut window = Loop::open(folder, "old.toml");
    assert!(window.frames().pop().unwrap().picture == smoothed("trace"));
    assert_says(
        &window.main.overlay().not_applied[0],
        &["trace.frag is not applied", "passes/trace.frag"],
    );
    window.main.execute(Command::SaveAs(window.folder.path("saved.toml")));
    assert_says(&String::from_utf8(window.folder.read("saved.toml")).unwrap(), &["// mine"]);
}

/// Every number that the panel gives a slider, with the slider's two ends.
fn sliders(fields: &[Field], key: &Key, document: &Document) -> Vec<(Key, [f64; 2])> {
    let of_field = |field: &Field| {
        let key: Key = key.child(field.name);
        match &field.kind {
            _ if document.get(&key).is_none() => Vec::new(),
            Kind::Table(fields) => sliders(fields, &key, document),
            Kind::List(fields) => sliders(fields, &key.child(0), document),
            // With two values, it is a switch.
            Kind::Number(range) if range.whole && range.max - range.min == 1.0 => Vec::new(),
            Kind::Number(range) => {
                let unit = document.scene().wave.size_of(range.unit);
                let ends = range
                    .slider
                    .or((range.max - range.min <= 100.0).then_some((range.min, range.max)));
                Vec::from_iter(ends.map(|(low, high)| (key, [low * unit, high * unit])))
            }
            Kind::Vector(3, _) | Kind::Color(_) => vec![(key.child(1), [0.0, 0.5])],
            _ => Vec::new(),
        }
    };
    fields.iter().flat_map(of_field).collect()
}

#[test]
fn no_slider_calls_for_another_program() {
    let Headless(resources) = Headless::plain(Waiting::interactive());
    let draw = |renderer: &mut SceneRenderer| {
        let mut work = std::pin::pin!(async {
            renderer.advance(renderer.step() + 1, Duration::MAX).await?;
            renderer
                .draft(ImageSpec { size: SIZE, antialias: true }, Duration::from_secs(9))
                .await?;
            renderer.prepare_for_sliders().await
        });
        loop {
            resources.gpu.waiting.frame_shown();
            if let std::task::Poll::Ready(drawn) =
                work.as_mut().poll(&mut std::task::Context::from_waker(std::task::Waker::noop()))
            {
                break drawn.map(drop).unwrap();
            }
        }
    };
    for name in ["phong", "mirrors", "trace", "cornell", "wave", "double-slit", "pool"] {
        let start = Rc::new(preset(name, &[]));
        let mut renderer = SceneRenderer::new(&resources, start.clone()).unwrap();
        draw(&mut renderer);
        let (programs, mut moved) = (resources.programs.compiled(), 0);
        for (key, ends) in sliders(Scene::fields(), &Key::ROOT, &start)
            .into_iter()
            .filter(|(key, _)| views_of(key).contains(&start.scene().view))
        {
            for document in
                ends.into_iter().filter_map(|end| start.with(&[Edit::new(&*key, end)]).ok())
            {
                renderer.set(document.into()).unwrap();
                draw(&mut renderer);
                let new = resources
                    .programs
                    .compiled()
                    .into_iter()
                    .find(|program| !programs.iter().any(|old| Rc::ptr_eq(old, program)));
                assert_eq!(new.map(|program| program.key.fragment), None, "{name}: {key}");
                moved += 1;
            }
        }
        assert!(moved > 20, "{name}");
    }
}

#[test]
fn the_general_program_draws_what_the_specialised_one_does() {
    let edit = [
        "objects.0.mirror=0.3",
        "objects.0.glass=0.4",
        "objects.0.rotation=[10,20,30]",
        "display.antialias=false",
        "render.samples=1",
    ];
    for name in ["mirrors", "cornell", "ray-tree"] {
        let mut window = Loop::open(Folder::new(), name);
        window.main.interface.is_on_panel = true;
        window.main.execute(Command::Edit(edits(&[
            "display.antialias=false",
            "render.samples=1",
            "inspect.show=false",
        ])));
        let programs = window.frames().pop().unwrap().programs;
        window.main.execute(Command::Edit(edits(&edit)));
        let general = window.frames().pop().unwrap();
        assert_eq!(general.programs, programs);
        let special = Headless::plain(Waiting::default()).picture(preset(
            name,
            &[&edit[..], &["render.size=[48,27]", "display.overlays=false"]].concat(),
        ));
        let differing = general
            .picture
            .iter()
            .zip(&special.pixels)
            .filter(|(a, b)| apart(*a, *b) > 2.0)
            .count();
        assert!(differing <= 13, "{name}: {differing}");
    }
}
