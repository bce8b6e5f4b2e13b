//! What the web page needs and can be tested without a browser. `web/test` runs the rest.

use std::f64::consts::PI;
use std::path::Path;

use raywave::app::Link;
use raywave::core::Vec3;
use raywave::gpu::{Quirks, Waiting};
use raywave::io::{Array, Bundle};
use raywave::scene::{Edit, Scene};
use serde_json::json;

use crate::microfacets::brdf;
use crate::support::*;

fn by_formulas(scene: &Scene) -> Array {
    array_from(scene.render.size, |x, y| oracle::color(scene, x, y))
}

fn even(shape: [usize; 2], color: [f64; 3]) -> Array {
    Array::new(
        vec![shape[0], shape[1], 3],
        color.map(|part| part as f32).repeat(shape[0] * shape[1]),
    )
}

/// The scenes and tolerances are those of `lighting.rs`, `trace.rs`, `wave.rs`, `path.rs`, `microfacets.rs` and `pool.rs`.
#[test]
#[ignore = "writes to target/web, for web/test"]
fn the_desktop_meets_the_cases_that_it_writes_for_the_browser() {
    let (headless, mut cases) = (Headless::new(), Vec::new());
    for seed in 0..4 {
        // SwiftShader moves a vertex by up to a 32nd of a pixel, as GL allows, which shows where pixels are large.
        let rasterised = ["view=phong", "phong.segments=256", "render.size=[256,192]"];
        for (sets, tolerance) in [(&["view=trace"][..], 1e-3), (&rasterised, 3e-3)] {
            let document = scene(&random::world(seed, 1.0, 0.0), sets);
            cases.push((by_formulas(document.scene()), document, tolerance, 0.004));
        }
    }
    let nested = scene(&crate::trace::nested_glass(), &[]);
    cases.push((by_formulas(nested.scene()), nested, 2e-3, 0.0));
    for seed in 0..12 {
        let document = scene(&random::tank(seed), &[]);
        let ([columns, rows], heights) =
            (document.scene().wave.size, oracle::heights(document.scene(), None, None));
        let heights = Array::new(
            vec![rows as usize, columns as usize],
            heights.iter().map(|&h| h as f32).collect(),
        );
        cases.push((heights, document, 5e-4, 0.0));
    }
    let furnace = "view = 'trace'\nbackground = [1, 1, 1]\ntrace = { method = 'path', bounces = 8 }
        render = { size = [24, 24], samples = 8 }\nobjects = [{ color = [1, 1, 1], specular = 0.6, shininess = 5 }]";
    cases.push((even([24, 24], [1.0; 3]), scene(furnace, &[]), 1e-3, 0.0));
    for view in crate::skies::METHODS {
        let metal = "render.size = [1, 1]\nlights = [{ direction = [0, 0, 1] }]\nsky = { show = true, preset = 'white', strength = 0 }
            objects = [{ shape = 'quad', color = [0.9, 0.5, 0.1], ambient = 0, roughness = 0.5, metallic = 0.7 }]";
        let wanted = [0.9, 0.5, 0.1].map(|color| PI * brdf(color, 0.5, 0.7, [Vec3::unit_z(); 3]));
        cases.push((even([1, 1], wanted), scene(metal, view), 5e-3, 0.0));
    }
    let (sin, cos) = 25f64.to_radians().sin_cos();
    let sunlit = [
        &crate::pool::AT_FLOOR[..],
        &["render.size=[100,100]", &format!("pool.sun=[{sin},{cos},0]")],
    ]
    .concat()
    .join("\n");
    let level = cos * (1.0 - oracle::fresnel(25f64.to_radians(), 1.333));
    cases.push((
        even([100, 100], [level; 3]),
        scene(crate::pool::PLAIN, &Vec::from_iter(sunlit.lines())),
        2e-3,
        0.0,
    ));
    cases.extend([crate::pipeline::cases(), crate::textures::cases()].into_iter().flatten());
    // These have no closed form, so the desktop, which its own tests hold to theory, stands for one.
    for (name, tolerance, share) in [
        ("double-slit", 5e-4, 0.0),
        ("duct", 5e-4, 0.0),
        ("moving-wall", 5e-4, 0.0),
        ("shaken-string", 5e-6, 0.0),
        ("pool", 0.02, 0.004),
        ("glass-knot", 0.02, 0.004),
        ("shadow-maps", 0.02, 0.01),
        ("spaces", 0.02, 0.01),
    ] {
        let document = preset(name, &["render={size=[96,54],samples=1,steps=60}"]);
        cases.push((headless.array(document.with(&[]).unwrap()), document, tolerance, share));
    }

    let (folder, mut listed) =
        (Path::new(env!("CARGO_TARGET_TMPDIR")).join("../web/cases"), Vec::new());
    std::fs::create_dir_all(&folder).unwrap();
    for (name, (wanted, document, tolerance, share)) in cases.into_iter().enumerate() {
        let (view, text) = (document.scene().view, document.to_toml(&folder).unwrap());
        let found = headless.array(document);
        match view.shows_cells() {
            true => assert!(apart(found.values(), wanted.values()) <= tolerance, "{text}"),
            false => assert!(share_apart(&found, &wanted, tolerance) <= share, "{text}"),
        }
        wanted.write(&folder.join(format!("{name}.npy"))).unwrap();
        listed.push(json!({"name": name, "view": view, "scene": text, "tolerance": tolerance, "share": share}));
    }
    std::fs::write(folder.join("cases.json"), json!(listed).to_string()).unwrap();
}

#[test]
fn blending_and_filtering_by_hand_give_the_same_numbers() {
    let by_hand = Quirks { blends_by_hand: true, filters_by_hand: true, ..Quirks::default() };
    let (usual, by_hand) = (Headless::new(), Headless::with_quirks(by_hand, Waiting::default()));
    // Caustics are summed in float16.
    for (name, tolerance) in
        [("trace", 1e-5), ("ripple-tank", 1e-5), ("double-slit", 1e-5), ("pool", 5e-3)]
    {
        let draw = |headless: &Headless| {
            headless.array(preset(name, &["render={size=[96,54],samples=3,steps=60}"]))
        };
        let share = share_apart(&draw(&usual), &draw(&by_hand), tolerance);
        assert!(share < 0.002, "{name}: {share}");
    }
}

#[test]
fn a_link_reads_back_as_it_was_written_and_no_damage_panics() {
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..200 * times() {
        let mut text =
            || {
                String::from_iter((0..random.usize(1..30)).map(|_| {
                    *random.choice(&['a', '&', '#', '%', '=', '+', '李', '"', '<']).unwrap()
                }))
            };
        let sets = vec![Edit::new("description", text()), Edit::new("camera.fov", 30)];
        let link = Link {
            scene: Some(text()),
            open: None,
            sets,
            step: Some(random.usize(..9)),
            embed: random.bool(),
        };
        let address = link.to_string();
        assert_eq!(Link::parse(&address).unwrap(), link);
        let cut = random.usize(8..address.find('&').unwrap() - 2);
        assert_says(&Link::parse(&address[..cut]).unwrap_err().to_string(), &["cut short"]);
    }
    let typed =
        Link::parse("#Open=trace&set=objects.0.color=[1,0,0]&set=view=phong&embed").unwrap();
    assert_eq!(
        (typed.open.as_deref(), typed.sets, typed.embed),
        (Some("trace"), edits(&["objects.0.color=[1,0,0]", "view=phong"]), true)
    );
}

#[test]
fn a_link_past_a_limit_is_refused() {
    let bomb = Link { scene: Some(" ".repeat(2 << 20)), ..Link::default() }.to_string();
    for (address, words) in [
        (bomb, "unpacks to more"),
        ("#open=".repeat(200_000), "longer than"),
        ("set=a=1&".repeat(201), "200 parts"),
        ("opne=x".into(), "`opne`"),
    ] {
        assert_says(&Link::parse(&address).unwrap_err().to_string(), &[words]);
    }
}

#[test]
fn a_player_holds_every_file_and_no_path_of_this_computer() {
    let folder = Folder::new();
    let [start, end] = [r#"<script id="bundle" type="application/json">"#, "</script>"];
    assert!(include_str!("../web/page.html").contains(&format!("{start}{end}")));
    folder.write("page.html", format!("<p>{start}{end}<hr>"));
    let model = folder.write("models/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    folder.write("models/a.mtl", "newmtl a");
    folder.write("talk/a.toml", "objects = [{ shape = 'model', file = '../models/a.obj' }]");
    folder
        .run("export talk/a.toml -o out --player page.html --set description=</script>")
        .expect(0);
    let page = String::from_utf8(folder.read("out/index.html")).unwrap();
    assert!(
        page.matches("</script>").count() == 1 && !page.contains(folder.path("").to_str().unwrap())
    );
    let bundle: Bundle =
        serde_json::from_str(page.split_once(start).unwrap().1.split_once(end).unwrap().0).unwrap();
    assert_eq!(bundle.source, "talk/a.toml");
    let names = Vec::from_iter(bundle.files().map(|file| file.unwrap().0));
    assert_eq!(names, ["models/a.mtl", "models/a.obj", "talk/a.toml"]);

    folder.write(
        "whole.toml",
        format!("objects = [{{ shape = 'model', file = '{}' }}]", model.display()),
    );
    for (arguments, words) in [
        ("whole.toml -o b --player page.html", "whole path"),
        ("phong -o b --player whole.toml", "not raywave's page"),
        ("phong -o out --player out/index.html", "overwritten"),
    ] {
        assert_says(&folder.run(&format!("export {arguments}")).expect(2).err, &[words]);
    }
    assert!(!folder.path("b").exists());
}

#[test]
fn an_upright_picture_keeps_its_sides_and_its_inspected_point() {
    let headless = Headless::new();
    for view in VIEWS {
        let sets = |size| [view, size, "camera.least_aspect=1.25", "inspect.at=[0.5,0.25]"];
        let [wide, upright] = ["render.size=[40,32]", "render.size=[40,90]"]
            .map(|size| scene(&random::world(1, 1.0, 0.0), &sets(size)));
        let [here, there] = [&wide, &upright]
            .map(|shown| raywave::scene::inspected(shown.scene(), shown.scene().render.size));
        assert_eq!([here[0], here[1] + 29], there);
        let middle = Array::new(
            vec![32, 40, 3],
            headless.array(upright).values()[29 * 120..][..32 * 120].to_vec(),
        );
        assert!(share_apart(&headless.array(wide), &middle, 1e-3) < 0.004);
    }
}
