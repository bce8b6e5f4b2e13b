//! Whatever stops a command, it says why and leaves no partial file.

use std::process::{Command, Stdio};

use raywave::gpu::{Driver, Gpu, refuse_if_broken};

use crate::support::screen::{Screen, eventually};
use crate::support::*;

/// Runs the binary under limits that a shell sets.
fn limited(folder: &Folder, limits: &str, arguments: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        &format!("{limits}; exec \"$0\" {arguments}"),
        env!("CARGO_BIN_EXE_raywave"),
    ]);
    // Each thread of the driver takes address space, and its cache would meet the limits first.
    shell.env("LP_NUM_THREADS", "2").env("MESA_SHADER_CACHE_DISABLE", "true");
    Run::of(shell.env("MALLOC_ARENA_MAX", "1").current_dir(folder.path("")))
}

#[test]
fn a_full_disk_leaves_the_old_file() {
    let folder = Folder::new();
    for output in ["a.png", "a.npy", "a.gif --frames 3"] {
        let name = output.split(' ').next().unwrap();
        folder.write(name, "old");
        let run = limited(
            &folder,
            "trap '' XFSZ; ulimit -f 4",
            &format!("render phong --size 320x180 --samples 1 -o {output}"),
        );
        assert_says(&run.expect(2).err, &["cannot write", name]);
        assert_eq!(folder.read(name), b"old");
    }
    assert_eq!(folder.names(), ["a.gif", "a.npy", "a.png"]);
}

/// Without a graphics card the GPU's memory is the process's own, so a limit on that exhausts it.
#[test]
fn running_out_of_gpu_memory_is_said() {
    let folder = Folder::new();
    if Headless::new().0.gpu.context.driver.is_software() {
        let run = limited(&folder, "ulimit -v 1200000", "render phong --size 8192x8192 -o a.png");
        assert_says(&run.expect(2).err, &["try a smaller size"]);
    } else {
        assert_says(&folder.run("render phong --size 8193x8 -o a.png").expect(2).err, &["8192"]);
    }
    assert!(folder.names().is_empty());
}

#[test]
fn a_closed_pipe_is_no_panic() {
    for arguments in ["list", "completions bash", "explain phong --pixel 3,3 --json"] {
        let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
        drop(reader);
        assert_says(
            &Run::of(folder.command(arguments).stdout(writer)).expect(2).err,
            &["cannot write the result"],
        );
    }
}

#[test]
#[ignore = "needs ffmpeg; tests/run installs it"]
fn ctrl_c_leaves_no_draft() {
    for (output, wait) in [("a.gif", 0.0), ("a.gif", 0.1), ("a.gif", 0.2), ("a.mp4", 0.3)] {
        let folder = Folder::new();
        let mut command =
            folder.command(&format!("render wave --size 64x36 --frames 999999 -o {output}"));
        // So that the driver is still compiling.
        let child = command
            .env("MESA_SHADER_CACHE_DISABLE", "true")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        eventually("a draft", || folder.names().pop());
        Run::of(
            Command::new("sh").args(["-c", &format!("sleep {wait}; kill -INT {}", child.id())]),
        )
        .expect(0);
        // ffmpeg holds the pipe too, so it has gone when this returns.
        let ended = child.wait_with_output().unwrap();
        assert_says(&String::from_utf8_lossy(&ended.stderr), &["interrupted"]);
        assert!(
            ended.status.code() == Some(2) && folder.names().is_empty(),
            "{:?}",
            folder.names()
        );
    }
}

/// `RAYWAVE_FUZZ=10` makes that ten thousand.
#[test]
#[ignore = "needs Xvfb and xdotool; tests/run installs them"]
fn a_thousand_random_keys_clicks_and_resizes_leave_the_window_alive() {
    let (mut screen, mut rng) =
        (Screen::open(Folder::new(), "phong --size 640x480", 1), fastrand::Rng::with_seed(8));
    // A screenshot of a path-traced scene would only make the test wait.
    let keys: Vec<_> = "1 2 3 4 bracketleft bracketright Next Next Next Prior t space n r i u m o a v w c k j g l e d x h p z \
        5 6 7 8 9 q y comma ctrl+d ctrl+e Delete Escape Escape Tab Return ctrl+z ctrl+y ctrl+s ctrl+r b+b"
        .split_whitespace()
        .collect();
    let mut size = [640, 480];
    for round in 0..20 * times() {
        let mut event = || {
            let [x, y] = size.map(|side| rng.u32(..side));
            match rng.u8(..25) {
                0 => {
                    size = if rng.u8(..4) == 0 {
                        [rng.u32(1..90), rng.u32(1..90)]
                    } else {
                        [rng.u32(300..900), rng.u32(200..700)]
                    };
                    format!("windowsize WINDOW {} {}", size[0], size[1])
                }
                1..7 => format!(
                    "mousemove {x} {y} click --delay 0 {}",
                    [1, 1, 1, 3, 4, 5][rng.usize(..6)]
                ),
                7..10 => format!("mousedown 1 mousemove {x} {y} mouseup 1"),
                _ => {
                    format!("key --delay 2 {}", keys[rng.usize(..keys.len())].replace("b+b", "b b"))
                }
            }
        };
        screen.xdotool(&(0..50).map(|_| event() + " sleep 0.01").collect::<Vec<_>>().join(" "));
        // The window catches up before the next round, so that frames fall between the events.
        screen.xdotool("key Escape Escape Escape key Escape");
        let (key, view) = [("1", "Phong"), ("3", "Waves")][round as usize % 2];
        eventually(&format!("round {round}"), || {
            assert!(screen.app.try_wait().unwrap().is_none(), "the window ended in round {round}");
            screen.keys(&format!("Escape {key}"));
            screen.xdotool("getwindowname WINDOW").contains(view).then_some(())
        });
    }
    screen.keys("ctrl+q");
    assert!(screen.app.wait().unwrap().success());
}

#[test]
fn a_driver_known_to_draw_wrongly_is_refused() {
    let driver = Gpu::headless().unwrap().context.driver.clone();
    assert!(refuse_if_broken(&driver).is_ok());
    let refused = refuse_if_broken(&Driver { renderer: "softpipe".into(), ..driver });
    assert_says(&refused.unwrap_err().to_string(), &["softpipe", "use llvmpipe"]);
}
