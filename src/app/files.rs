//! The room's dealings with files: opening, reloading, saving and exporting.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::autosave::Showing;
use super::lecture::Lecture;
use super::loading::{LoadedScene, Loading};
use super::save_paths;
use super::state::AppState;
use crate::capture::FileKind;
use crate::io::{
    Inputs, model, {self},
};
use crate::platform::Watcher;
use crate::render::Table;
use crate::scene;

impl AppState {
    /// A preset opens at once, and a file in the background.
    pub(crate) fn start_opening(&mut self, source: PathBuf) -> Result<()> {
        self.question = None;
        if scene::presets::is_built_in(&source) {
            return self.open(&source);
        }
        self.loading = Some(Loading::start(source, Vec::new(), false, self.wake.clone()));
        Ok(())
    }

    pub(crate) fn finish_opening(&mut self) -> Result<()> {
        let finished = self
            .loading
            .as_ref()
            .and_then(|loading| Some((loading.finished()?, loading.is_reload)));
        let Some(((loaded, inputs), is_reload)) = finished else { return Ok(()) };
        self.loading = None;
        // The mend may be to a file that the scene has only now come to name.
        if is_reload && loaded.is_err() {
            self.watched().add(&inputs);
            self.watch()?;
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
        let view_state = self.view_states.get_mut(&loaded.opened_scene.document.scene().view);
        match view_state.filter(|view_state| {
            is_reload && is_scene && view_state.opened_scene.source == loaded.opened_scene.source
        }) {
            Some(view_state) => view_state.refresh(loaded.opened_scene)?,
            None => self.receive(loaded)?,
        }
        self.show_warnings();
        self.watch()
    }

    pub(crate) fn receive(
        &mut self,
        LoadedScene { opened_scene, lesson, snapshot }: LoadedScene,
    ) -> Result<()> {
        if let Some((lesson, slide)) = lesson {
            let is_new = self.lecture.as_ref().is_none_or(|old| old.source != opened_scene.source);
            let lecture = Lecture::new(&opened_scene, lesson, slide);
            let slide = self.lecture.insert(lecture).slide;
            self.show_slide(slide)?;
            if is_new {
                self.panel = false;
                self.notify("PageDown goes on  ·  Z suits a projector  ·  P shows the panel");
            }
            // Only a resumed lecture arrives with edits.
            return if opened_scene.is_edited() {
                self.view_state_mut().refresh(opened_scene)
            } else {
                Ok(())
            };
        }
        self.place(opened_scene)?;
        let resources = self.resources.clone();
        snapshot.map_or(Ok(()), |snapshot| self.view_state_mut().hold(&resources, &snapshot))
    }

    /// The files of the scene or the lecture that shows.
    fn watched(&mut self) -> &mut Inputs {
        let view_state =
            self.view_states.get_mut(&self.view).expect("the view that shows has a desk");
        match self
            .lecture
            .as_mut()
            .filter(|lecture| lecture.source == view_state.opened_scene.source)
        {
            Some(lecture) => &mut lecture.watched,
            None => &mut view_state.watched,
        }
    }

    /// Starts to watch the shader folder and every scene's files.
    pub fn watch(&mut self) -> Result<()> {
        let watched = self
            .view_states
            .values()
            .map(|view_state| &view_state.watched)
            .chain(self.lecture.iter().map(|lecture| &lecture.watched));
        let (folders, shaders): (Vec<_>, _) =
            (watched.flat_map(Inputs::folders).collect(), self.resources.programs.folder());
        // Wine tells nothing of a subfolder that is not watched by name.
        let lib = shaders.as_ref().map(|folder| folder.join("lib")).filter(|lib| lib.is_dir());
        // The shader folder comes last, as it may be the same folder and needs more.
        for (folder, with_subfolders) in folders
            .iter()
            .map(|folder| (folder.as_path(), false))
            .chain(lib.as_deref().map(|lib| (lib, false)))
            .chain(shaders.as_deref().map(|folder| (folder, true)))
        {
            let watcher =
                self.watcher.take().map_or_else(|| Watcher::start(self.wake.clone()), Ok)?;
            self.watcher.insert(watcher).watch(folder, with_subfolders)?;
        }
        Ok(())
    }

    pub(crate) fn take_saved_files(&mut self) -> Result<()> {
        let watched = self.watched();
        if watched.have_changed() {
            *watched = Inputs::at(watched.paths());
            let opened_scene = &self.view_state().opened_scene;
            let sets =
                self.active_lecture().map_or(&opened_scene.sets, |lecture| &lecture.sets).clone();
            self.loading =
                Some(Loading::start(opened_scene.source.clone(), sets, true, self.wake.clone()));
        }
        let reloaded = self.resources.programs.reload();
        // An error stays up until the shaders are mended, or changed back.
        if std::mem::replace(&mut self.shaders_are_broken, reloaded.is_err()) {
            self.notice = None;
        }
        if reloaded? {
            self.view_states
                .values_mut()
                .try_for_each(|view_state| view_state.renderer.take_new_shaders())?;
        }
        Ok(())
    }

    pub(crate) fn export(&mut self) -> Result<()> {
        let (view_state, mut saved) = (self.view_state(), Vec::new());
        for (table, experiment) in Table::all_of(&self.scene().wave)
            .into_iter()
            .filter_map(|table| Some((table, view_state.renderer.experiments().next()?)))
        {
            let path = save_paths::export_path(
                &view_state.opened_scene,
                &format!("-{table:?}").to_lowercase(),
                "csv",
            );
            table.write(experiment, &path)?;
            saved.push(save_paths::saved(&path)?);
        }
        self.notify(saved.join("\n"));
        Ok(())
    }

    /// A PNG carries its scene, so a name that ends so gets a screenshot.
    pub(crate) fn save_as(&mut self, mut path: PathBuf) -> Result<()> {
        let (extension, opened_scene) =
            (io::extension(&path).unwrap_or_default(), &self.view_state().opened_scene);
        if extension == "png" {
            let others = opened_scene.inputs.paths().filter(|input| {
                std::path::absolute(&opened_scene.source).ok().as_deref() != Some(input)
            });
            Inputs::at(others).protect_from(&path)?;
            self.screenshot = Some(path);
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
                !path.exists(),
                "{} is there already; give its whole name to replace it",
                path.display()
            );
        }
        self.save(&path)
    }

    pub(crate) fn save(&mut self, path: &Path) -> Result<()> {
        self.view_state().opened_scene.document.save(path)?;
        // A slide is saved as a copy, and the lesson goes on.
        if self.active_lecture().is_none() {
            let view_state = self.view_state_mut();
            view_state.watched = Inputs::at(view_state.opened_scene.inputs.paths().chain([path]));
            let opened_scene = &mut view_state.opened_scene;
            (opened_scene.source, opened_scene.opened, opened_scene.inputs) =
                (path.into(), opened_scene.document.clone(), view_state.watched.clone().into());
            opened_scene.sets.clear();
        }
        self.notify(save_paths::saved(path)?);
        self.watch()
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
        self.view_states.values_mut().for_each(|view_state| {
            self.autosave.add_replaced(std::mem::take(&mut view_state.replaced))
        });
        self.autosave.is_behind(&self.opened_scenes())
    }

    pub fn keep_edits(&mut self) -> Result<()> {
        if !self.has_edits_to_keep() {
            return Ok(());
        }
        self.autosave.keep(Showing {
            opened_scenes: self.opened_scenes().into_iter().cloned().collect(),
            slide: self.active_lecture().map(|lecture| lecture.slide),
            shaders: self.resources.programs.folder(),
            projector: self.scene().display.projector,
        })
    }

    /// Opens the list of unsaved scenes, or closes it.
    pub(crate) fn list_unsaved(&mut self) -> Result<()> {
        if self.unsaved.take().is_none() {
            self.keep_edits()?;
            self.unsaved = Some(self.autosave.unsaved()?);
        }
        Ok(())
    }
}
