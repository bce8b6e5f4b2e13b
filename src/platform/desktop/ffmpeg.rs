//! MP4 files, by way of the user's `ffmpeg`.

use std::io::Write;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail, ensure};

use super::pending_file::{PendingFile, adopt, locked, stop};
use crate::core::NewFile;

pub struct Ffmpeg {
    input: Option<ChildStdin>,
    // Dropped before the file, so that ffmpeg has let go of that when it is removed.
    process: Process,
    file: PendingFile,
}

struct Process(Arc<Mutex<Child>>);

impl Drop for Process {
    fn drop(&mut self) {
        stop(&self.0);
    }
}

impl Ffmpeg {
    pub fn start(path: &Path, [width, height]: [u32; 2], fps: f64) -> Result<Self> {
        let file = PendingFile::beside(path)?;
        let mut command = Command::new("ffmpeg");
        command.args(["-loglevel", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24"]);
        command.args(["-s", &format!("{width}x{height}"), "-r", &fps.to_string(), "-i", "-"]);
        // Slide programs play only this pixel format, which wants even sides.
        let even = "pad=ceil(iw/2)*2:ceil(ih/2)*2";
        // Left alone, ffmpeg converts by BT.601 and does not say so, and players then assume BT.709.
        let convert =
            "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p";
        let tag = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
        command.args(["-vf", &[even, convert, tag].join(","), "-crf", "18", "-f", "mp4"]);
        // Ctrl+C in a terminal must reach raywave alone, which then finishes the file or removes it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200); // CREATE_NEW_PROCESS_GROUP
        // An absolute path cannot be taken for an option or a protocol.
        match command
            .arg(std::path::absolute(file.hidden.path())?)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
        {
            Ok(mut child) => {
                Ok(Self { input: child.stdin.take(), process: Process(adopt(child)), file })
            }
            Err(error) => bail!(
                "an .mp4 needs ffmpeg, which did not start ({error}); install it, or write a .gif or .png frames"
            ),
        }
    }
}

impl Write for Ffmpeg {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let written = self.input.as_mut().and_then(|input| input.write(bytes).ok());
        written.ok_or_else(|| std::io::Error::other("ffmpeg stopped early; its message is above"))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl NewFile for Ffmpeg {
    fn commit(mut self: Box<Self>, may_replace: bool) -> Result<()> {
        self.input = None;
        ensure!(locked(&self.process.0).wait()?.success(), "ffmpeg failed; its message is above");
        Box::new(self.file).commit(may_replace)
    }
}
