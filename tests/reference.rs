//! Against other programs' output, which lies outside this repository.

use std::path::PathBuf;

use crate::support::*;

pub fn material(name: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("RAYWAVE_MATERIAL")
            .expect("RAYWAVE_MATERIAL names the folder of reference files"),
    )
    .join(name)
}

#[test]
#[ignore = "needs the reference files in RAYWAVE_MATERIAL"]
fn the_tutorial_presets_match_the_tutorials() {
    let folder = Folder::new();
    for (render, file, leeway) in [
        ("tutorial-phong", "tutorial-phong.png", ""),
        ("tutorial-trace", "tutorial-trace.png", "--tolerance 1 --allow 2"),
        ("tutorial-wave --steps 100", "tutorial-wave-100.npy", "--tolerance 1e-3"),
        ("tutorial-wave --steps 100 --size 200x200", "tutorial-wave-100.png", "--tolerance 4"),
    ] {
        folder.run(&format!("render {render} -o {file}")).expect(0);
        Run::of(
            folder
                .command(&format!("compare {leeway} {file}"))
                .arg(material("reference").join(file)),
        )
        .expect(0);
    }
}
