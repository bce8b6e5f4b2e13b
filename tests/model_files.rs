//! Reading OBJ, glTF, STL and PLY files, whole and damaged.

use base64::Engine;
use raywave::io::Picture;
use raywave::io::model::Model;
use serde_json::{Value, json};

use crate::models::CUBE;
use crate::support::*;

const SQUARE: [[f32; 3]; 4] =
    [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
const CORNERS: [u16; 6] = [0, 1, 2, 0, 2, 3];

fn binary_stl() -> Vec<u8> {
    let mut bytes = [&[b' '; 80][..], &2u32.to_le_bytes()].concat();
    bytes[..7].copy_from_slice(b"solid \n");
    for three in CORNERS.chunks(3) {
        bytes.extend([0; 12]);
        bytes.extend(
            three.iter().flat_map(|&corner| SQUARE[corner as usize]).flat_map(f32::to_le_bytes),
        );
        bytes.extend([0; 2]);
    }
    bytes
}

fn text_stl() -> String {
    let vertex = |&corner: &u16| {
        format!("  VERTEX {}\r\n", SQUARE[corner as usize].map(|along| along.to_string()).join(" "))
    };
    CORNERS.chunks(3).map(|three| format!("solid\r\nfacet normal 0 0 0\r\nouter loop\r\n{}endloop\r\nendfacet\r\nendsolid\r\n", three.iter().map(vertex).collect::<String>())).collect()
}

/// Red on the left and blue on the right.
fn ply(binary: bool) -> Vec<u8> {
    let format = if binary { "binary_big_endian" } else { "ascii" };
    let mut bytes = format!(
        "ply\nformat {format} 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\n\
         property uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n"
    )
    .into_bytes();
    for [x, y, z] in SQUARE {
        let [r, g, b] = if x < 0.0 { [255, 0, 0] } else { [0, 0, 255] };
        bytes.extend(if binary {
            [[x, y, z].map(f32::to_be_bytes).as_flattened(), &[r, g, b]].concat()
        } else {
            format!("{x} {y} {z} {r} {g} {b}\n").into()
        });
    }
    bytes.extend(if binary { &[4, 0, 1, 2, 3][..] } else { b"4 0 1 2 3\n" });
    bytes
}

/// The square with normals and texture coordinates, and the bytes that the JSON describes.
fn gltf_parts() -> (Value, Vec<u8>) {
    let uvs = SQUARE.map(|[x, y, _]| [(x + 1.0) / 2.0, (1.0 - y) / 2.0]);
    let floats =
        [SQUARE.as_flattened(), [[0.0, 0.0, 1.0]; 4].as_flattened(), uvs.as_flattened()].concat();
    let bytes: Vec<u8> = floats
        .iter()
        .flat_map(|float| float.to_le_bytes())
        .chain(CORNERS.iter().flat_map(|corner| corner.to_le_bytes()))
        .collect();
    let accessor = |offset, kind, number, count| json!({"bufferView": 0, "byteOffset": offset, "type": kind, "componentType": number, "count": count});
    let mut json = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}]}],
        "accessors": [accessor(0, "VEC3", 5126, 4), accessor(48, "VEC3", 5126, 4), accessor(96, "VEC2", 5126, 4), accessor(128, "SCALAR", 5123, 6)],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"byteLength": bytes.len()}],
    });
    (json["accessors"][0]["min"], json["accessors"][0]["max"]) =
        (json!([-1, -1, 0]), json!([1, 1, 0]));
    (json, bytes)
}

pub fn gltf(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let (mut json, bytes) = gltf_parts();
    json["buffers"][0]["uri"] = format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
    .into();
    change(&mut json);
    json.to_string().into()
}

fn glb() -> Vec<u8> {
    let (json, bytes) = gltf_parts();
    let mut text = json.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |length: usize| (length as u32).to_le_bytes();
    [
        b"glTF",
        &length(2)[..],
        &length(28 + text.len() + bytes.len()),
        &length(text.len()),
        b"JSON",
        &text,
        &length(bytes.len()),
        b"BIN\0",
        &bytes,
    ]
    .concat()
}

pub const SQUARE_OBJ: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl Mat #1\nf 1/1 2/2 3/3 4/4\n";

fn squares() -> [(&'static str, Vec<u8>); 8] {
    let messy = "\u{feff}# größe\r\nV  -1. -1 0 # first\r\nv\t1 -1 \\\r\n 0\r\nv 1 1 .0 1 0 0\r\nv -1 1 0\r\nl 1 2\r\ns off\r\nF -4// -3// -2// -1//";
    [
        ("a.obj", SQUARE_OBJ.into()),
        ("b ü.OBJ", messy.into()),
        ("a.stl", binary_stl()),
        ("b.STL", text_stl().into()),
        ("a.ply", ply(false)),
        ("b.ply", ply(true)),
        ("a.gltf", gltf(|_| ())),
        ("a.glb", glb()),
    ]
}

#[test]
fn every_format_gives_the_same_square() {
    let folder = Folder::new();
    for (name, bytes) in squares() {
        let info =
            Run::of(folder.command("info --json").arg(folder.write(name, bytes))).expect(0).json();
        assert_eq!(
            [&info["triangles"], &info["area"], &info["bounds"]],
            [&json!(2), &json!(4.0), &json!([[-1.0, -1.0, 0.0], [1.0, 1.0, 0.0]])],
            "{name}"
        );
    }
    assert_says(&folder.run("info a.obj").out, &["Triangles  2", "Area       4"]);
}

#[test]
fn a_concave_face_keeps_its_area_and_its_front() {
    let folder = Folder::new();
    let model = Model::read(&folder.write(
        "a.obj",
        "v 3 0 0\nv 3 0 3\nv 2 0 3\nv 2 0 1\nv 1 0 1\nv 1 0 3\nv 0 0 3\nv 0 0 0\nf 8 7 6 5 4 3 2 1",
    ))
    .unwrap();
    assert_near(model.facts.area, 7.0, 1e-12);
    assert!(model.triangles.iter().all(|triangle| triangle.facing().y > 0.0));
}

/// The colours at the square's top left, top right, bottom left and bottom right, in both views.
pub fn quarters(headless: &Headless, folder: &Folder, name: &str, extra: &str) -> [[f64; 3]; 4] {
    let text = format!(
        "render.size = [4, 4]\ncamera = {{ eye = [0, 0, 1], fov = 90 }}\n[[objects]]\nshape = 'model'\nfile = '{name}'\nambient = 1\n{extra}"
    );
    let [rasterised, traced] = VIEWS.map(|view| {
        headless
            .array(raywave::scene::load(&folder.write("s.toml", &text), &edits(&[view])).unwrap())
    });
    assert!(apart(rasterised.values(), traced.values()) < 1e-3, "{name}");
    [(0, 0), (3, 0), (0, 3), (3, 3)].map(|(x, y)| rgb(&traced, x, y))
}

#[test]
fn colours_textures_and_emission_show_the_right_way_up() {
    let (folder, headless) = (Folder::new(), Headless::new());
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [188, 188, 188, 255]];
    folder.write("Maps/keep", "");
    let texels = pixels([8, 8]).map(|(x, y)| colors[(x / 4 + 2 * (y / 4)) as usize]).collect();
    Picture { size: [8, 8], pixels: texels }.write(&folder.path("Maps/My Map.png")).unwrap();
    folder.write("my lib.mtl", "newmtl Mat #1 # a comment\r\n  KD 0.5 # grey\r\nKe 0 0 1\r\nNs 0\r\nmap_Kd -s 1 1 1 .\\maps\\my map.PNG\r\n");
    folder.write("a.obj", format!("{SQUARE_OBJ}mtllib my lib.mtl"));
    folder.write("a.gltf", gltf(|json| {
        json["meshes"][0]["primitives"][0]["material"] = 0.into();
        json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "baseColorTexture": {"index": 0}}, "emissiveFactor": [0, 0, 1]}]);
        (json["textures"], json["images"]) = (json!([{"source": 0}]), json!([{"uri": "Maps/My%20Map.png"}]));
    }));
    let wanted = [[0.5, 0.0, 1.0], [0.0, 0.5, 1.0], [0.0, 0.0, 1.5], [0.2515, 0.2515, 1.2515]];
    for name in ["a.obj", "a.gltf"] {
        assert!(
            apart(quarters(&headless, &folder, name, "").as_flattened(), wanted.as_flattened())
                < 1e-3,
            "{name}"
        );
        assert!(
            apart(
                quarters(&headless, &folder, name, "materials = false").as_flattened(),
                &[0.8; 12]
            ) < 1e-6
        );
    }
    // With shininess 0 the whole face has the highlight, and no NaN.
    assert_near(quarters(&headless, &folder, "a.obj", "diffuse = 0\n[[lights]]")[0][1], 0.5, 1e-5);
    folder.write("a.ply", ply(true));
    assert!(
        apart(
            quarters(&headless, &folder, "a.ply", "")[..2].as_flattened(),
            &[0.875, 0.0, 0.125, 0.125, 0.0, 0.875]
        ) < 1e-3
    );
}

#[test]
fn a_mirrored_node_is_lit_and_glows_like_its_twin() {
    let (folder, headless) = (Folder::new(), Headless::new());
    for (name, scale) in [("plain.gltf", 1), ("mirrored.gltf", -1)] {
        folder.write(name, gltf(|json| json["nodes"] = json!([{"children": [1], "scale": [scale, 1, 1]}, {"mesh": 0, "translation": [0, 0, -1], "scale": [2, 2, 2]}])));
        assert_eq!(
            Model::read(&folder.path(name)).unwrap().facts.bounds,
            [[-2.0, -2.0, -1.0], [2.0, 2.0, -1.0]]
        );
        let lit = quarters(
            &headless,
            &folder,
            name,
            "emission = [1, 0, 0]\nspecular = 0\n[[lights]]\ndirection = [0, 3, 4]",
        );
        assert!(apart(&lit[0], &[2.44, 1.44, 1.44]) < 1e-4, "{name}: {lit:?}");
    }
}

#[test]
fn a_missing_mtl_or_texture_is_named_and_the_model_still_shows() {
    let folder = Folder::new();
    folder.write("a.obj", format!("mtllib lost.mtl here.mtl\nusemtl m\n{CUBE}"));
    folder.write("here.mtl", "newmtl m\nKd 1 0 0\nmap_Kd gone.png");
    assert_says(
        &folder.run("render a.obj --size 9x9 -o a.png").expect(0).err,
        &["lost.mtl", "gone.png"],
    );
    let [r, g, ..] = Picture::read(&folder.path("a.png")).unwrap().at(4, 4);
    assert!(r > 150 && g < 100);
}

#[test]
fn files_that_cannot_be_drawn_name_the_cause() {
    let folder = Folder::new();
    let swap = |bytes: Vec<u8>, from: &str, to: &str| {
        String::from_utf8(bytes).unwrap().replace(from, to).into_bytes()
    };
    let mut huge_stl = binary_stl();
    huge_stl[80..84].copy_from_slice(&u32::MAX.to_le_bytes());
    for (name, bytes, cause) in [
        ("a.ply", swap(ply(false), "face 1", "face 0"), "point cloud"),
        ("a.obj", "v 0 0 0\nv 1 0 0\n".into(), "point cloud"),
        (
            "a.gltf",
            gltf(|json| json["extensionsRequired"] = json!(["EXT_unheard_of"])),
            "EXT_unheard_of",
        ),
        ("a.stl", binary_stl()[..150].into(), "cut short"),
        ("a.stl", text_stl()[..200].into(), "cut short"),
        ("a.glb", glb()[..300].into(), "cut short"),
        ("a.ply", ply(true)[..250].into(), "cut short"),
        ("a.obj", CUBE[..CUBE.len() - 5].into(), "line 14"),
        ("a.obj", "v 0 0 0\n\nv 1 zero 0\n".into(), "line 3"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3".into(), "NaN"),
        ("a.obj", "v 0 0 0\nf 1 2 3".into(), "not there"),
        ("a.obj", "v 0 0 0\nf 1 1 1".into(), "area"),
        ("a.stl", huge_stl, "4294967295"),
        ("a.ply", swap(ply(false), "face 1", "face 5000001"), "5 million"),
        ("a.ply", swap(ply(false), "vertex 4", "vertex 4000000000"), "4000000000"),
        ("a.gltf", gltf(|json| json["accessors"][3]["count"] = 60_000_000.into()), "5 million"),
        ("a.gltf", gltf(|json| json["accessors"][0]["count"] = 4000.into()), "more data"),
        ("a.gltf", gltf(|json| json["nodes"][0]["children"] = json!([0])), "ancestor"),
        ("a.gltf", gltf(|json| json["buffers"][0]["uri"] = "lost.bin".into()), "lost.bin"),
    ] {
        assert_says(
            &format!("{:#}", Model::read(&folder.write(name, bytes)).unwrap_err()),
            &[name, cause],
        );
    }
}

#[test]
fn damaged_files_never_panic() {
    let (folder, mut rng, mut refused) = (Folder::new(), fastrand::Rng::with_seed(9), 0);
    for (name, whole) in squares() {
        for _ in 0..400 {
            let (mut bytes, at) = (whole.clone(), rng.usize(..whole.len()));
            match rng.u8(..4) {
                0 => bytes.truncate(at),
                1 => bytes[at] = rng.u8(..),
                _ => bytes[at] = b"0123456789- \n"[rng.usize(..13)],
            }
            refused += usize::from(
                Model::read(&folder.write(name, bytes)).map(|model| model.bvh().depth()).is_err(),
            );
        }
    }
    assert!((800..3000).contains(&refused), "{refused}");
}

#[test]
fn a_fourth_coordinate_moves_no_vertex() {
    let folder = Folder::new();
    let model =
        Model::read(&folder.write("a.obj", "v 0 0 0 3\nv 4 0 0 0.5\nv 0 3 0 0\nf 1 2 3")).unwrap();
    assert_eq!((model.facts.area, model.facts.bounds[1]), (6.0, [4.0, 3.0, 0.0]));
}

#[test]
fn float_colours_may_run_to_1_or_to_255() {
    let (folder, headless) = (Folder::new(), Headless::new());
    let floats = String::from_utf8(ply(false)).unwrap().replace("uchar red", "float red");
    let floats = floats.replace("uchar green", "float green").replace("uchar blue", "double blue");
    for level in ["188", "0.737"] {
        folder.write(
            "a.ply",
            floats
                .replace("255 0 0", &format!("{level} 0 0"))
                .replace("0 0 255", &format!("{level} 0 0")),
        );
        assert!(apart(&quarters(&headless, &folder, "a.ply", "")[0], &[0.503, 0.0, 0.0]) < 1e-3);
    }
}

#[test]
fn one_odd_line_costs_an_mtl_file_only_that_line() {
    let folder = Folder::new();
    let path = folder.write("a.obj", format!("mtllib a.mtl\n{SQUARE_OBJ}"));
    for (odd, warnings) in [
        ("illum 2.0", 0),
        ("Ns 10,5", 0),
        ("Ks spectral a.rfl", 1),
        ("Ni high", 1),
        ("newmtl\nKd 1", 0),
    ] {
        folder.write("a.mtl", format!("newmtl Mat #1\nKd 0 1 0\n{odd}\n"));
        let model = Model::read(&path).unwrap();
        assert_eq!(
            (model.materials[1].color, model.warnings.len()),
            (Some([0.0, 1.0, 0.0]), warnings),
            "{odd}"
        );
        model.warnings.iter().for_each(|warning| assert_says(warning, &["a.mtl:3"]));
    }
}
