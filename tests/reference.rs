//! Against other programs' output, which lies outside this repository.

use std::path::PathBuf;

use raywave::io::Array;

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

#[test]
#[ignore = "needs the reference files in RAYWAVE_MATERIAL"]
fn both_cornell_boxes_and_the_metals_match_mitsuba() {
    let headless = Headless::usual();
    for name in ["cornell", "cornell-spheres", "metals"] {
        let sets = edits(&["render.size=[96,96]", "render.samples=1024"]);
        let ours = headless.array(
            raywave::scene::load(&material(&format!("reference/{name}.toml")), &sets).unwrap(),
        );
        let theirs = Array::read(&material(&format!("reference/{name}.npy"))).unwrap();
        let mut worst: f64 = 0.0;
        for (column, row) in pixels([8, 8]) {
            let mean = |array: &Array| {
                crate::explain::sum(
                    pixels([12, 12]).map(|(x, y)| rgb(array, 12 * column + x, 12 * row + y)),
                )
                .map(|sum| sum / 144.0)
            };
            for (ours, theirs) in mean(&ours).into_iter().zip(mean(&theirs)) {
                assert_near(ours, theirs, 0.04 * (theirs + 0.02));
                worst = worst.max((ours - theirs).abs() / (theirs + 0.02));
            }
        }
        println!("{name}: the worst block is {:.1}% off", 100.0 * worst);
    }
}

#[test]
#[ignore = "needs the reference files in RAYWAVE_MATERIAL"]
fn public_models_have_their_known_measures_and_one_outline_in_both_views() {
    let expected: serde_json::Value =
        serde_json::from_slice(&std::fs::read(material("models/expected.json")).unwrap()).unwrap();
    let (folder, headless) = (Folder::new(), Headless::usual());
    for (name, wanted) in expected.as_object().unwrap() {
        let path = material("models").join(name);
        let run = Run::of(folder.command("info --json").arg(&path));
        if wanted["bounds"].is_null() {
            assert_says(&run.expect(2).err, &["point cloud"]);
            continue;
        }
        let found = run.expect(0).json();
        let bounds = |facts: &serde_json::Value| {
            serde_json::from_value::<[[f64; 3]; 2]>(facts["bounds"].clone()).unwrap()
        };
        assert!(
            found["triangles"] == wanted["triangles"]
                && apart(bounds(&found).as_flattened(), bounds(wanted).as_flattened()) < 1e-4,
            "{name}"
        );
        if let Some(area) = wanted["area"].as_f64() {
            assert_near(found["area"].as_f64().unwrap(), area, 1e-5 * area);
        }
        let sets = edits(&[
            "render.size=[80,60]",
            "render.samples=1",
            "trace.shadows=false",
            "show.mirror=false",
            "show.glass=false",
        ]);
        let document = raywave::scene::load(&path, &sets).unwrap();
        let (traced, rasterised) = (
            headless.array(document.with(&edits(&["view=trace"])).unwrap()),
            headless.array(document),
        );
        assert!(share_apart(&traced, &rasterised, 0.02) < 0.01, "{name}");
    }
}
