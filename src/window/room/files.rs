//! The room's dealings with files: opening, reloading, saving and exporting.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Room;
use crate::measure::tables::Table;
use crate::window::desk::Sheet;
use crate::window::files;
use crate::window::loading::Loading;
use crate::window::watcher::{Watcher, stamp};
use crate::{formats, scene};

impl Room {
    /// A preset opens at once, and a file in the background.
    pub(super) fn start_opening(&mut self, source: PathBuf) -> Result<()> {
        self.question = None;
        if scene::presets::is_preset(&source) {
            return self.open(&source);
        }
        self.loading = Some(Loading::start(source, Vec::new(), false, self.wake.clone()));
        Ok(())
    }

    pub(super) fn finish_opening(&mut self) -> Result<()> {
        let Some((sheet, is_reload)) = self
            .loading
            .as_ref()
            .and_then(|loading| Some((loading.finished()?, loading.is_reload)))
        else {
            return Ok(());
        };
        self.loading = None;
        let sheet = sheet?;
        match self
            .desks
            .get_mut(&sheet.document.scene().view)
            .filter(|desk| is_reload && desk.sheet.source == sheet.source)
        {
            Some(desk) => desk.refresh(sheet)?,
            None => self.place(sheet)?,
        }
        self.show_warnings();
        self.watch()
    }

    /// Starts to watch the shader folder and the present scene's file.
    pub fn watch(&mut self) -> Result<()> {
        self.desk_mut().source_has_changed();
        let (source, shaders) = (self.desk().sheet.source.clone(), self.studio.programs.folder());
        let scene_folder = stamp(&source).map(|_| formats::folder_of(&source));
        // The shader folder comes last, as it may be the same folder and needs more.
        for (folder, with_subfolders) in scene_folder
            .map(|folder| (folder, false))
            .into_iter()
            .chain(shaders.as_deref().map(|folder| (folder, true)))
        {
            let watcher =
                self.watcher.take().map_or_else(|| Watcher::start(self.wake.clone()), Ok)?;
            self.watcher.insert(watcher).watch(folder, with_subfolders)?;
        }
        Ok(())
    }

    pub(super) fn take_saved_files(&mut self) -> Result<()> {
        if self.desk_mut().source_has_changed() {
            let sheet = &self.desk().sheet;
            self.loading = Some(Loading::start(
                sheet.source.clone(),
                sheet.sets.clone(),
                true,
                self.wake.clone(),
            ));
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
            saved.push(format!("Saved {}", std::path::absolute(path)?.display()));
        }
        self.tell(saved.join("\n"));
        Ok(())
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        let sheet = &mut self.desk_mut().sheet;
        sheet.document.save(path)?;
        (sheet.source, sheet.opened) = (path.into(), sheet.document.clone());
        sheet.sets.clear();
        self.tell(format!("Saved {}", std::path::absolute(path)?.display()));
        self.watch()
    }

    pub(super) fn open(&mut self, source: &Path) -> Result<()> {
        self.place(Sheet::new(source, Vec::new(), scene::load(source, &[])?))
    }
}
