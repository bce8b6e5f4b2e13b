//! `render --frames`.

use raywave::io::{Array, Picture};

use crate::support::*;

#[test]
fn each_frame_is_the_still_of_its_step_or_value() {
    let folder = Folder::new();
    let tank = "pulse --set wave.size=[40,30] --set wave.drops.0.position=[20,15] --set wave.steps_per_second=25";
    folder.run(&format!("render {tank} --steps 3 --frames 4 --fps 10 -o w.npy")).expect(0);
    for (frame, step) in [3, 5, 8, 10].into_iter().enumerate() {
        folder.run(&format!("render {tank} --steps {step} -o still.npy")).expect(0);
        assert!(
            folder.read(&format!("w-000{frame}.npy")) == folder.read("still.npy"),
            "frame {frame}"
        );
    }
    let small = "trace --size 32x18 --samples 1";
    folder.run(&format!("render {small} --frames 3 --sweep objects.glass.ior=1..2 --sweep trace.bounces=0..5 -o s.png")).expect(0);
    folder
        .run(&format!(
            "render {small} --set objects.glass.ior=1.5 --set trace.bounces=3 -o still.png"
        ))
        .expect(0);
    assert!(
        Picture::read(&folder.path("s-0001.png")).unwrap()
            == Picture::read(&folder.path("still.png")).unwrap()
    );
}

#[test]
fn a_turntable_goes_once_round_the_target() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "render.size = [1, 1]\nshow.channel = 'normals'\nobjects = [{ shape = 'box' }]",
    );
    folder.run("render a.toml --frames 4 --turntable -o t.npy").expect(0);
    for (frame, normal) in
        [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [-1.0, 0.0, 0.0]].iter().enumerate()
    {
        assert!(
            apart(
                Array::<f32>::read(&folder.path(&format!("t-000{frame}.npy"))).unwrap().values(),
                normal
            ) < 1e-5
        );
    }
}

#[test]
fn a_gif_has_its_frames_and_keeps_time() {
    let folder = Folder::new();
    folder.write("a.toml", "render.size = [5, 3]\ndisplay.encoding = 'linear'");
    folder.run("render a.toml --frames 6 --fps 30 --sweep background.0=0..1 -o a.gif").expect(0);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options
        .read_info(&folder.read("a.gif")[..])
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        frames.iter().map(|frame| frame.buffer[0]).collect::<Vec<_>>(),
        [0, 51, 102, 153, 204, 255]
    );
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 20);
}

#[test]
fn what_cannot_be_finished_is_refused_before_any_file_is_made() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("phong --frames 3 -o a.mp4", "ffmpeg"),
        ("phong -o a.gif", "--frames"),
        ("phong --frames 3 --fps 60 -o a.gif", "50"),
        ("phong --frames 3 --sweep camera.fov=40..400 -o a.png", "camera.fov"),
        ("wave --frames 3 --turntable -o a.png", "surface"),
    ] {
        assert_says(
            &Run::of(folder.command(&format!("render {arguments}")).env("PATH", "")).expect(2).err,
            &[cause],
        );
    }
    assert!(folder.names().is_empty());
}

#[test]
#[ignore = "needs ffmpeg; tests/run installs it"]
fn an_mp4_of_odd_size_has_every_frame() {
    let folder = Folder::new();
    folder
        .run("render wave --size 65x37 --steps 0 --frames 7 --fps 24 --output=-a:b.mp4")
        .expect(0);
    let mut probe = std::process::Command::new("ffprobe");
    probe.args([
        "-v",
        "error",
        "-show_entries",
        "stream=width,height,nb_frames,r_frame_rate",
        "-of",
        "csv=p=0",
    ]);
    assert_eq!(Run::of(probe.arg(folder.path("-a:b.mp4"))).expect(0).out.trim(), "66,38,24/1,7");
    assert_eq!(folder.names(), ["-a:b.mp4"]);
}

#[test]
#[ignore = "needs ffmpeg; tests/run installs it"]
fn an_mp4_is_tagged_bt709_and_keeps_its_colours() {
    let folder = Folder::new();
    folder.write("a.toml", "background = '#d03080'\nobjects = [{ scale = 0.01 }]");
    folder.run("render a.toml --frames 2 --size 64x48 -o a.mp4").expect(0);
    let run = |program: &str, arguments: &str| {
        Run::of(
            std::process::Command::new(program)
                .args(arguments.split(' '))
                .current_dir(folder.path("")),
        )
        .expect(0)
        .out
    };
    let tags =
        ["color_space=bt709", "color_primaries=bt709", "color_transfer=bt709", "color_range=tv"];
    assert_says(&run("ffprobe", "-show_streams a.mp4"), &tags);
    run(
        "ffmpeg",
        "-i a.mp4 -frames:v 1 -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb24 -f rawvideo a.rgb",
    );
    assert!(apart(&folder.read("a.rgb")[..3], &[0xd0, 0x30, 0x80]) <= 2.0);
}
