//! The app with no window: commands go in, and its state is looked at.

use std::sync::Arc;
use std::sync::mpsc::{
    Receiver, {self},
};
use std::time::Duration;

use raywave::app::{AppState, Autosave, BINDINGS, Command, LoadedScene, Start};
use raywave::io::Inputs;

use super::Folder;

pub struct TestApp {
    pub app: AppState,
    pub folder: Folder,
    /// What background jobs send.
    commands: Receiver<Command>,
}

impl TestApp {
    /// `source` is a file in `folder`, or a built-in name.
    pub fn open(folder: Folder, source: &str) -> Self {
        let source =
            Some(folder.path(source)).filter(|path| path.exists()).unwrap_or(source.into());
        let (opened, inputs) = Inputs::of(|| raywave::scene::open(&source, &[]));
        let start = Start::with(LoadedScene::new(&source, Vec::new(), opened.unwrap(), inputs));
        Self::start(start, folder)
    }

    pub fn start(start: Start, folder: Folder) -> Self {
        Self::resumed(
            Start { autosave: Autosave::in_folder(folder.path("resume")), ..start },
            folder,
        )
    }

    fn resumed(start: Start, folder: Folder) -> Self {
        let (sender, commands) = mpsc::channel();
        let wake = Arc::new(move |command| drop(sender.send(command)));
        Self { app: AppState::new(start, wake, Duration::ZERO).unwrap(), folder, commands }
    }

    /// Gives up the folder as a closing window would, with its edits kept.
    pub fn quit(mut self) -> Folder {
        self.app.keep_edits().unwrap();
        self.folder
    }

    pub fn quit_and_resume(self) -> Self {
        let folder = self.quit();
        Self::resumed(
            raywave::app::resume(Autosave::in_folder(folder.path("resume"))).unwrap().0,
            folder,
        )
    }

    /// Returns once any file that it opens has been read.
    pub fn run(&mut self, command: Command) {
        self.app.execute(command);
        while self.app.files.loading.is_some() {
            self.app.execute(self.commands.recv().unwrap());
        }
    }

    /// Keys as the help names them, with spaces between.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            let binding = BINDINGS.iter().find(|binding| binding.keys.contains(&key));
            self.run(binding.expect("the key is bound").command.clone());
        }
    }

    pub fn title(&self) -> String {
        self.app.title().trim_start_matches("raywave - ").into()
    }

    pub fn notice(&self) -> String {
        self.app.chrome.notice.as_ref().map_or(String::new(), |notice| notice.text.clone())
    }
}
