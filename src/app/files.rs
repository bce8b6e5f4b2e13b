//! Opening, reloading, saving and exporting.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::autosave::Showing;
use super::draft::Draft;
use super::lecture::Lecture;
use super::loading::{LoadedScene, Loading};
use super::request::{RenderRequest, Request};
use super::save_paths;
use super::state::AppState;
use crate::core::{HostPath, host};
use crate::io::{
    FileKind, Inputs, model, {self},
};
use crate::render::Table;
use crate::scene;

impl AppState {
    /// A preset opens at once, and a file in the background.
    pub(crate) fn start_opening(&mut self, source: PathBuf) -> Result<()> {
        (self.chrome.prompt, self.chrome.dialog) = (None, None);
        if scene::presets::is_built_in(&source) {
            return self.open(&source);
        }
        if io::is_image(&source) && !self.view.shows_cells() {
            self.files.loading = Some(Loading::texture(source, true, self.files.wake.clone()));
            return Ok(());
        }
        // A tank has no sky to replace.
        let is_addition = io::is_sky(&source) && !self.scene().view.shows_cells();
        let loading = Loading::start(source, Vec::new(), false, self.files.wake.clone());
        self.files.loading.insert(loading).is_addition = is_addition;
        Ok(())
    }

    pub(crate) fn start_adding(&mut self, path: PathBuf) -> Result<()> {
        self.chrome.prompt = None;
        let is_model = model::EXTENSIONS.contains(&&*io::extension(&path).unwrap_or_default());
        ensure!(
            is_model,
            "{} is not a model; pick an OBJ, glTF, GLB, STL or PLY file",
            path.display()
        );
        let loading = Loading::start(path, Vec::new(), false, self.files.wake.clone());
        self.files.loading.insert(loading).is_addition = true;
        Ok(())
    }

    pub(crate) fn start_texturing(&mut self, path: PathBuf) {
        self.chrome.prompt = None;
        self.files.loading = Some(Loading::texture(path, false, self.files.wake.clone()));
    }

    pub(crate) fn finish_opening(&mut self) -> Result<()> {
        let finished = self
            .files
            .loading
            .as_ref()
            .and_then(|loading| Some((loading.finished()?, loading.is_reload)));
        let Some(((loaded, inputs), is_reload)) = finished else { return Ok(()) };
        let carries_scene = loaded.as_ref().is_ok_and(|loaded| loaded.snapshot.is_some());
        if let Some(loading) =
            self.files.loading.take().filter(|loading| loading.is_addition && !carries_scene)
        {
            let opened = loaded?.open_scene.document;
            match opened.scene().objects.first() {
                _ if io::is_sky(&loading.source) => self.add_sky(&opened)?,
                Some(object) if object.texture.is_some() => self.add_texture(&opened)?,
                _ => self.add_model(&opened)?,
            }
            self.watched().add(&inputs);
            Rc::make_mut(&mut self.current_mut().open_scene.inputs).add(&inputs);
            self.show_warnings();
            self.watch();
            return Ok(());
        }
        // The mend may be to a file that the scene has only now come to name.
        if is_reload && loaded.is_err() {
            self.watched().add(&inputs);
            self.watch();
        }
        let mut loaded = loaded?;
        if let Some(((lesson, slide), old)) =
            loaded.lesson.as_mut().zip(self.lecture.as_ref()).filter(|_| is_reload)
        {
            // The step keeps its place, though a question may have come or gone before it.
            let page = &old.lesson.slides[old.slide];
            *slide =
                lesson.slides_of(page.step.min(lesson.steps()))?[usize::from(!page.is_question)];
        }
        let is_scene = loaded.lesson.is_none() && loaded.snapshot.is_none();
        let state = self.views.get_mut(&loaded.open_scene.document.scene().view);
        match state.filter(|state| {
            is_reload && is_scene && state.open_scene.source == loaded.open_scene.source
        }) {
            Some(state) => {
                state.refresh(loaded.open_scene).map(|()| self.warn(&loaded.warnings))?
            }
            None => self.receive(loaded)?,
        }
        self.note_recent();
        self.show_warnings();
        self.watch();
        Ok(())
    }

    pub fn receive(
        &mut self,
        LoadedScene { open_scene, lesson, snapshot, warnings }: LoadedScene,
    ) -> Result<()> {
        self.warn(&warnings);
        if let Some((lesson, slide)) = lesson {
            let is_new = self.lecture.as_ref().is_none_or(|old| old.source != open_scene.source);
            let was_editing = self.put_draft_away()?;
            let lecture = Lecture::new(&open_scene, lesson, slide);
            let slide = self.lecture.insert(lecture).slide;
            self.show_slide(slide)?;
            if was_editing {
                self.toggle_editor()?;
            } else if is_new {
                self.chrome.panel = false;
            }
            // Only a resumed lecture arrives with edits.
            return if open_scene.is_edited() {
                self.current_mut().refresh(open_scene)
            } else {
                Ok(())
            };
        }
        self.place(open_scene)?;
        if let Some(snapshot) = snapshot.map(Box::new) {
            self.current_mut().paused = self.scene().has_water();
            self.request_render(RenderRequest::Restore {
                snapshot,
                document: self.current().shown.clone(),
            });
        }
        Ok(())
    }

    /// The files of the scene or the lecture that shows.
    fn watched(&mut self) -> &mut Inputs {
        let state = self.views.get_mut(&self.view).expect("the view that shows has a state");
        match self.lecture.as_mut().filter(|lecture| lecture.source == state.open_scene.source) {
            Some(lecture) => &mut lecture.watched,
            None => &mut state.watched,
        }
    }

    /// Starts to watch the shader folder and every scene's files.
    pub(super) fn watch(&mut self) {
        let watched = self
            .views
            .values()
            .map(|state| &state.watched)
            .chain(self.lecture.iter().map(|lecture| &lecture.watched));
        let shaders = self.files.shader_folder.iter();
        // Wine tells nothing of a subfolder that is not watched by name.
        let subfolders = shaders
            .clone()
            .flat_map(|folder| ["lib", "passes", "engine"].map(|name| folder.join(name)))
            .filter(|folder| folder.names_folder());
        let plain =
            watched.flat_map(Inputs::folders).chain(subfolders).map(|folder| (folder, false));
        // The shader folder comes last, as it may be the same folder and needs more.
        self.request(Request::Watch(
            plain.chain(shaders.map(|folder| (folder.clone(), true))).collect(),
        ));
    }

    pub(super) fn take_saved_files(&mut self) {
        let watched = self.watched();
        if watched.have_changed() {
            *watched = Inputs::at(watched.paths());
            let open_scene = &self.current().open_scene;
            let sets =
                self.active_lecture().map_or(&open_scene.sets, |lecture| &lecture.sets).clone();
            self.files.loading = Some(Loading::start(
                open_scene.source.clone(),
                sets,
                true,
                self.files.wake.clone(),
            ));
        }
        if self.files.shader_folder.is_some() {
            self.request_render(RenderRequest::ReloadShaders);
        }
    }

    /// An error stays up until the shaders are mended, or changed back.
    pub fn shaders_were_reloaded(&mut self, outcome: Result<()>) {
        if std::mem::replace(&mut self.files.shaders_are_broken, outcome.is_err()) {
            self.chrome.notice = None;
        }
        self.report(outcome);
    }

    pub fn files_were_saved(&mut self, paths: &[PathBuf]) {
        if self.chrome.page.is_some() {
            let names = Vec::from_iter(paths.iter().filter_map(|path| path.file_name()?.to_str()));
            self.notify(format!("Downloaded {}", names.join(", ")));
            return self.request(Request::Download(paths.into()));
        }
        // A window shows no working folder, so each gets its whole path.
        let line = |path: &PathBuf| {
            format!("Saved {}", host().absolute(path).unwrap_or(path.clone()).display())
        };
        self.notify(Vec::from_iter(paths.iter().map(line)).join("\n"));
    }

    pub(super) fn export_tables(&mut self) {
        for table in Table::all_of(&self.scene().wave) {
            let suffix = format!("-{table:?}").to_lowercase();
            let path = save_paths::export_path(&self.current().open_scene, &suffix, "csv");
            self.request_render(RenderRequest::Export(Some(table), path));
        }
    }

    pub(super) fn export_sound(&mut self) {
        let path = save_paths::export_path(&self.current().open_scene, "-sound", "wav");
        self.request_render(RenderRequest::Export(None, path));
    }

    /// A PNG carries its scene, so a name that ends so gets a screenshot.
    pub(crate) fn save_as(&mut self, mut path: PathBuf) -> Result<()> {
        let (extension, open_scene) =
            (io::extension(&path).unwrap_or_default(), &self.current().open_scene);
        if extension == "png" {
            let others = open_scene
                .inputs
                .paths()
                .filter(|input| host().absolute(&open_scene.source).ok().as_deref() != Some(input));
            Inputs::at(others).protect_from(&path)?;
            self.request_render(RenderRequest::Screenshot(path));
            return Ok(());
        }
        if extension != "toml" {
            let is_other_kind = FileKind::of(&path).is_ok()
                || model::EXTENSIONS.contains(&&*extension)
                || ["jpg", "jpeg", "pdf"].contains(&&*extension);
            ensure!(
                !is_other_kind,
                "a scene is saved as .toml, or with its picture as .png, but not as .{extension}"
            );
            path.add_extension("toml");
            // Nobody was asked about replacing a file of this name.
            ensure!(
                !path.is_present(),
                "{} is there already; give its whole name to replace it",
                path.display()
            );
        }
        if self.saves_lesson() { self.save_lesson_as(&path) } else { self.save(&path) }
    }

    pub(crate) fn save(&mut self, path: &Path) -> Result<()> {
        self.document().save(path)?;
        // A slide is saved as a copy, and the lesson goes on.
        if self.active_lecture().is_none() {
            let state = self.current_mut();
            state.watched = Inputs::at(state.open_scene.inputs.paths().chain([path]));
            let open_scene = &mut state.open_scene;
            (open_scene.source, open_scene.opened, open_scene.inputs) =
                (path.into(), open_scene.document.clone(), state.watched.clone().into());
            open_scene.sets.clear();
        }
        self.remember(|history| history.add(path));
        self.files_were_saved(&[path.into()]);
        self.watch();
        Ok(())
    }

    /// For a built-in name.
    pub(crate) fn open(&mut self, source: &Path) -> Result<()> {
        self.receive(LoadedScene::new(
            source,
            Vec::new(),
            scene::open(source, &[])?,
            Inputs::default(),
        ))
    }

    /// Whether the copy on disk lacks an edit.
    pub fn has_edits_to_keep(&mut self) -> bool {
        self.views.values_mut().for_each(|state| {
            self.files.autosave.add_replaced(std::mem::take(&mut state.replaced))
        });
        self.files.autosave.is_behind(&self.open_scenes())
            || self.draft.as_ref().is_some_and(Draft::is_copy_behind)
    }

    pub fn keep_edits(&mut self) -> Result<()> {
        if !self.has_edits_to_keep() {
            return Ok(());
        }
        self.keep_draft()?;
        let mut open_scenes = Vec::from_iter(self.open_scenes().into_iter().cloned());
        // `--resume` reads an unsaved lesson from its copy.
        if let Some(copy) = self.active_lecture().and(self.draft.as_ref()).and_then(Draft::copy) {
            open_scenes[0].source = copy.into();
        }
        self.files.autosave.keep(Showing {
            open_scenes,
            slide: self.active_lecture().map(|lecture| lecture.slide),
            shaders: self.files.shader_folder.clone(),
            projector: self.scene().display.projector,
        })
    }
}
