//! The system's dialog for opening and saving.

use std::path::PathBuf;
use std::pin::Pin;
use std::time::{Duration, Instant};

use winit::window::Window;

use crate::app::{AppState, Command, Purpose, save_paths};
use crate::io::{
    model, {self},
};

/// rfd gives the same answer for "cancelled" and "no dialog here", but nobody cancels this fast.
const TOO_FAST: Duration = Duration::from_millis(500);

/// Opens the dialog without blocking the window. Its answer comes back as a command.
pub fn ask_system(parent: &Window, purpose: Purpose, app: &AppState) {
    let (open_scene, wake) = (&app.current().open_scene, app.files.wake.clone());
    let folder = std::path::absolute(io::folder_of(&open_scene.source)).unwrap_or_default();
    let (name, kinds) = match purpose {
        Purpose::Open => (
            "Scenes, models and images",
            [&["toml"], &io::IMAGE_EXTENSIONS[..], &model::EXTENSIONS, &io::SKY_EXTENSIONS]
                .concat(),
        ),
        Purpose::AddTexture => ("Images", io::IMAGE_EXTENSIONS.into()),
        Purpose::Save => ("Scenes and lessons", vec!["toml"]),
        Purpose::AddModel => ("Models", model::EXTENSIONS.into()),
    };
    let endings: Vec<_> =
        kinds.iter().flat_map(|ending| [ending.to_string(), ending.to_uppercase()]).collect();
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter(name, &endings)
        .set_directory(folder)
        .set_parent(parent);
    let start = Instant::now();
    let answer: Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
        Purpose::Open | Purpose::AddModel | Purpose::AddTexture => Box::pin(dialog.pick_file()),
        Purpose::Save => {
            let lesson = app.draft.as_ref().filter(|_| app.saves_lesson());
            let suggestion = lesson.map_or_else(
                || save_paths::safe_place_for(open_scene),
                |draft| draft.file.path.clone(),
            );
            Box::pin(
                dialog
                    .set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy())
                    .save_file(),
            )
        }
    };
    std::thread::spawn(move || {
        wake(match pollster::block_on(answer) {
            Some(file) => purpose.with(PathBuf::from(file)),
            None => Command::NoAnswer { purpose, shown: start.elapsed() > TOO_FAST },
        });
    });
}
