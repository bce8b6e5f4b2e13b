//! The real window on a private Xvfb, worked by xdotool.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use raywave::gpu::Gpu;
use raywave::io::Picture;
use raywave::scene::{
    Scene, {self},
};

use super::{Folder, Run};

const SCREEN: [u32; 2] = [1400, 1000];

pub struct Screen {
    pub folder: Folder,
    pub app: Child,
    server: Child,
    display: String,
    scale: u32,
    window: String,
    /// Only one thread has a context at a time, so no other test that draws starves the window.
    _turn: Rc<Gpu>,
}

/// Waits until `look` finds something. The limit only ends a test that has already failed.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(40), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(60));
    }
}

fn launch(folder: &Folder, arguments: &str, display: &str, scale: u32) -> Child {
    let mut command = folder.command(arguments);
    // With no bus and no zenity there is no system file dialog, whatever desktop runs the tests.
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("PATH", "");
    command.env("XDG_STATE_HOME", folder.path("state"));
    // A test may put a library in the folder that stands between the program and the driver.
    command.envs(
        Some(folder.path("preload.so"))
            .filter(|cache| cache.exists())
            .map(|cache| ("LD_PRELOAD", cache)),
    );
    command
        .env("DISPLAY", display)
        .env("WINIT_X11_SCALE_FACTOR", scale.to_string())
        .spawn()
        .unwrap()
}

impl Screen {
    pub fn open(folder: Folder, arguments: &str, scale: u32) -> Self {
        let turn = Gpu::headless().expect("tests need a GL driver");
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                &format!("{}x{}x24", SCREEN[0], SCREEN[1]),
                "-fbdir",
            ])
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let display = format!(
            ":{}",
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );
        let app = launch(&folder, arguments, &display, scale);
        let mut screen =
            Self { folder, app, server, display, scale, window: String::new(), _turn: turn };
        screen.take_window();
        screen
    }

    /// Kills the program, as a crash would, and starts it again.
    pub fn restart(&mut self, arguments: &str) {
        self.app.kill().unwrap();
        self.app.wait().unwrap();
        eventually("the window to go", || self.find_window().is_none().then_some(()));
        self.app = launch(&self.folder, arguments, &self.display, self.scale);
        self.take_window();
    }

    /// Starts a second program, and works that one from now on. Returns the first.
    pub fn start_another(&mut self, arguments: &str) -> Child {
        self.xdotool("windowunmap --sync WINDOW");
        let first = std::mem::replace(
            &mut self.app,
            launch(&self.folder, arguments, &self.display, self.scale),
        );
        self.take_window();
        first
    }

    /// Waits until the program has closed its window and opened another.
    pub fn take_new_window(&mut self) {
        eventually("another window", || self.find_window().filter(|window| *window != self.window));
        self.take_window();
    }

    pub fn quit(&mut self) {
        self.keys("ctrl+q");
        assert!(self.app.wait().unwrap().success());
    }

    pub fn state(&self) -> PathBuf {
        self.folder.path("state")
    }

    fn find_window(&self) -> Option<String> {
        Some(self.run("xdotool", "search --onlyvisible --name ^raywave.-").trim().to_owned())
            .filter(|id| !id.is_empty())
    }

    fn take_window(&mut self) {
        self.window = eventually("the window", || self.find_window());
        // With no window manager, nothing else gives it the keyboard.
        self.xdotool("windowmove WINDOW 0 0 windowfocus --sync WINDOW mousemove 1399 999");
    }

    pub fn run(&self, program: &str, arguments: &str) -> String {
        Run::of(
            Command::new(program).args(arguments.split_whitespace()).env("DISPLAY", &self.display),
        )
        .out
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        self.run("xdotool", &arguments.replace("WINDOW", &self.window))
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn click(&self, [x, y]: [u32; 2], button: u32) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.2 click {button}"));
    }

    pub fn drag(&self, [x, y]: [u32; 2], [to_x, to_y]: [u32; 2]) {
        self.xdotool(&format!(
            "mousemove {x} {y} mousedown 1 mousemove {} {} mousemove {to_x} {to_y} mouseup 1",
            (x + to_x) / 2,
            (y + to_y) / 2
        ));
    }

    #[track_caller]
    pub fn expect_title(&self, title: &str) {
        eventually(title, || {
            (self.xdotool("getwindowname WINDOW").trim() == format!("raywave - {title}"))
                .then_some(())
        });
    }

    /// What is on the screen, from the XWD file that Xvfb keeps.
    pub fn look(&self) -> Picture {
        let file = self.folder.read("Xvfb_screen0");
        let pixels = file[file.len() - 4 * (SCREEN[0] * SCREEN[1]) as usize..]
            .chunks(4)
            .map(|bgr| [bgr[2], bgr[1], bgr[0], 255]);
        Picture { size: SCREEN, pixels: pixels.collect() }
    }

    /// Presses a key that dims the picture to ask something.
    pub fn ask(&self, key: &str) {
        let bright = eventually("a picture", || {
            Some(self.look().at(630, 200)).filter(|pixel| pixel[..3] != [0; 3])
        });
        self.keys(key);
        eventually("the question", || (self.look().at(630, 200) != bright).then_some(()));
        self.xdotool("sleep 0.5");
    }

    pub fn type_file_name(&self, key: &str, keys: &str) {
        self.ask(key);
        self.xdotool(&format!("key {keys} Return sleep 1"));
    }

    /// Presses a key that makes a new file, and returns that file's name.
    pub fn new_file(&self, key: &str, extension: &str) -> String {
        let before = self.folder.names();
        self.keys(key);
        eventually(extension, || {
            self.folder
                .names()
                .into_iter()
                .find(|name| name.ends_with(extension) && !before.contains(name))
        })
    }

    pub fn screenshot(&self) -> Picture {
        Picture::read(&self.folder.path(&self.new_file("s", ".png"))).unwrap()
    }

    /// The live scene, by way of a save. The file is then moved aside, so that the next save is new too.
    pub fn scene(&self) -> Scene {
        let saved = self.folder.path(&self.new_file("ctrl+s", ".toml"));
        let scene = scene::load(&saved, &[]).unwrap().scene().clone();
        std::fs::remove_file(saved).unwrap();
        scene
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = (self.app.kill(), self.app.wait());
        // Unlike `Child::kill`, this lets Xvfb remove its socket.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        let _ = self.server.wait();
    }
}
