//! The room's dealings with files: opening, reloading, saving and exporting.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Lecture, Room};
use crate::capture::FileKind;
use crate::formats::{self, Inputs};
use crate::measure::tables::Table;
use crate::window::files;
use crate::window::loading::{Arrival, Loading};
use crate::window::unsaved::Showing;
use crate::window::watcher::Watcher;
use crate::{model, scene};

impl Room {
    /// A preset opens at once, and a file in the background.
    pub(super) fn start_opening(&mut self, source: PathBuf) -> Result<()> {
        self.question = None;
        if scene::presets::is_built_in(&source) {
            return self.open(&source);
        }
        self.loading = Some(Loading::start(source, Vec::new(), false, self.wake.clone()));
        Ok(())
    }

    pub(super) fn finish_opening(&mut self) -> Result<()> {
        let finished = self
            .loading
            .as_ref()
            .and_then(|loading| Some((loading.finished()?, loading.is_reload)));
        let Some(((arrival, inputs), is_reload)) = finished else { return Ok(()) };
        self.loading = None;
        // The mend may be to a file that the scene has only now come to name.
        if is_reload && arrival.is_err() {
            self.watched().add(&inputs);
            self.watch()?;
        }
        let mut arrival = arrival?;
        if let Some(((lesson, slide), old)) =
            arrival.lesson.as_mut().zip(self.lecture.as_ref()).filter(|_| is_reload)
        {
            // The step keeps its place, though a question may have come or gone before it.
            let page = &old.lesson.slides[old.slide];
            *slide =
                lesson.slides_of(page.step.min(lesson.steps()))?[usize::from(!page.is_question)];
        }
        let is_scene = arrival.lesson.is_none() && arrival.still.is_none();
        let desk = self.desks.get_mut(&arrival.sheet.document.scene().view);
        match desk.filter(|desk| is_reload && is_scene && desk.sheet.source == arrival.sheet.source)
        {
            Some(desk) => desk.refresh(arrival.sheet)?,
            None => self.receive(arrival)?,
        }
        self.show_warnings();
        self.watch()
    }

    pub(super) fn receive(&mut self, Arrival { sheet, lesson, still }: Arrival) -> Result<()> {
        if let Some((lesson, slide)) = lesson {
            let is_new = self.lecture.as_ref().is_none_or(|old| old.source != sheet.source);
            let lecture = Lecture::new(&sheet, lesson, slide);
            let slide = self.lecture.insert(lecture).slide;
            self.show_slide(slide)?;
            if is_new {
                self.panel = false;
                self.tell("PageDown goes on  ·  Z suits a projector  ·  P shows the panel");
            }
            // Only a resumed lecture arrives with edits.
            return if sheet.is_edited() { self.desk_mut().refresh(sheet) } else { Ok(()) };
        }
        self.place(sheet)?;
        let studio = self.studio.clone();
        still.map_or(Ok(()), |still| self.desk_mut().hold(&studio, &still))
    }

    /// The files of the scene or the lecture that shows.
    fn watched(&mut self) -> &mut Inputs {
        let desk = self.desks.get_mut(&self.view).expect("the view that shows has a desk");
        match self.lecture.as_mut().filter(|lecture| lecture.source == desk.sheet.source) {
            Some(lecture) => &mut lecture.watched,
            None => &mut desk.watched,
        }
    }

    /// Starts to watch the shader folder and every scene's files.
    pub fn watch(&mut self) -> Result<()> {
        let watched = self
            .desks
            .values()
            .map(|desk| &desk.watched)
            .chain(self.lecture.iter().map(|lecture| &lecture.watched));
        let (folders, shaders): (Vec<_>, _) =
            (watched.flat_map(Inputs::folders).collect(), self.studio.programs.folder());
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

    pub(super) fn take_saved_files(&mut self) -> Result<()> {
        let watched = self.watched();
        if watched.have_changed() {
            *watched = Inputs::at(watched.paths());
            let sheet = &self.desk().sheet;
            let sets = self.giving().map_or(&sheet.sets, |lecture| &lecture.sets).clone();
            self.loading =
                Some(Loading::start(sheet.source.clone(), sets, true, self.wake.clone()));
        }
        let reloaded = self.studio.programs.reload();
        // An error stays up until the shaders are mended, or changed back.
        if std::mem::replace(&mut self.shaders_are_broken, reloaded.is_err()) {
            self.notice = None;
        }
        if reloaded? {
            self.desks.values_mut().try_for_each(|desk| desk.stage.take_new_shaders())?;
        }
        Ok(())
    }

    pub(super) fn export(&mut self) -> Result<()> {
        let (desk, mut saved) = (self.desk(), Vec::new());
        for (table, bench) in Table::all_of(&self.scene().wave)
            .into_iter()
            .filter_map(|table| Some((table, desk.stage.benches().next()?)))
        {
            let path =
                files::export_path(&desk.sheet, &format!("-{table:?}").to_lowercase(), "csv");
            table.write(bench, &path)?;
            saved.push(files::saved(&path)?);
        }
        self.tell(saved.join("\n"));
        Ok(())
    }

    /// A PNG carries its scene, so a name that ends so gets a screenshot.
    pub(super) fn save_as(&mut self, mut path: PathBuf) -> Result<()> {
        let (extension, sheet) =
            (formats::extension(&path).unwrap_or_default(), &self.desk().sheet);
        if extension == "png" {
            let others = sheet
                .inputs
                .paths()
                .filter(|input| std::path::absolute(&sheet.source).ok().as_deref() != Some(input));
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

    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        self.desk().sheet.document.save(path)?;
        // A slide is saved as a copy, and the lesson goes on.
        if self.giving().is_none() {
            let desk = self.desk_mut();
            desk.watched = Inputs::at(desk.sheet.inputs.paths().chain([path]));
            let sheet = &mut desk.sheet;
            (sheet.source, sheet.opened, sheet.inputs) =
                (path.into(), sheet.document.clone(), desk.watched.clone().into());
            sheet.sets.clear();
        }
        self.tell(files::saved(path)?);
        self.watch()
    }

    /// For a built-in name.
    pub(super) fn open(&mut self, source: &Path) -> Result<()> {
        self.receive(Arrival::new(source, Vec::new(), scene::open(source, &[])?, Inputs::default()))
    }

    /// Whether the copy on disk lacks an edit.
    pub fn has_edits_to_keep(&mut self) -> bool {
        self.desks
            .values_mut()
            .for_each(|desk| self.keeper.add_replaced(std::mem::take(&mut desk.replaced)));
        self.keeper.is_behind(&self.sheets())
    }

    pub fn keep_edits(&mut self) -> Result<()> {
        if !self.has_edits_to_keep() {
            return Ok(());
        }
        self.keeper.keep(Showing {
            sheets: self.sheets().into_iter().cloned().collect(),
            slide: self.giving().map(|lecture| lecture.slide),
            shaders: self.studio.programs.folder(),
            projector: self.scene().display.projector,
        })
    }

    /// Opens the list of unsaved scenes, or closes it.
    pub(super) fn list_unsaved(&mut self) -> Result<()> {
        if self.unsaved.take().is_none() {
            self.keep_edits()?;
            self.unsaved = Some(self.keeper.unsaved()?);
        }
        Ok(())
    }
}
