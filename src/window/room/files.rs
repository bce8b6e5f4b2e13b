//! The room's dealings with files: opening, reloading, saving and exporting.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Lecture, Room};
use crate::measure::tables::Table;
use crate::window::files;
use crate::window::loading::{Arrival, Loading};
use crate::window::watcher::{Watcher, stamp};
use crate::{formats, scene};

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
        let Some((arrival, is_reload)) = finished else { return Ok(()) };
        self.loading = None;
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
            let lecture = Lecture::new(sheet.source.clone(), sheet.sets.clone(), lesson, slide);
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

    /// Starts to watch the shader folder and the present scene's file.
    pub fn watch(&mut self) -> Result<()> {
        self.desk_mut().source_has_changed();
        let (source, shaders) = (self.desk().sheet.source.clone(), self.studio.programs.folder());
        let scene_folder = stamp(&source).map(|_| formats::folder_of(&source));
        // Wine tells nothing of a subfolder that is not watched by name.
        let lib = shaders.as_ref().map(|folder| folder.join("lib")).filter(|lib| lib.is_dir());
        // The shader folder comes last, as it may be the same folder and needs more.
        for (folder, with_subfolders) in scene_folder
            .map(|folder| (folder, false))
            .into_iter()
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
        let has_changed = match self
            .lecture
            .as_mut()
            .filter(|lecture| lecture.source == self.desks[&self.view].sheet.source)
        {
            Some(lecture) => {
                let now = stamp(&lecture.source);
                std::mem::replace(&mut lecture.seen, now) != now && now.is_some()
            }
            None => self.desk_mut().source_has_changed(),
        };
        if has_changed {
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

    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        self.desk().sheet.document.save(path)?;
        // A slide is saved as a copy, and the lesson goes on.
        if self.giving().is_none() {
            let sheet = &mut self.desk_mut().sheet;
            (sheet.source, sheet.opened) = (path.into(), sheet.document.clone());
            sheet.sets.clear();
        }
        self.tell(files::saved(path)?);
        self.watch()
    }

    pub(super) fn open(&mut self, source: &Path) -> Result<()> {
        self.receive(Arrival::new(source, Vec::new(), scene::open(source, &[])?))
    }
}
