//! glTF's geometry: number types, sparse data, instances, morph targets, skins and compression.

use base64::Engine;
use raywave::io::model::Model;
use serde_json::{Value, json};

use crate::model_files::gltf;
use crate::support::*;

/// Adds a buffer and a view of it, and returns the view's number.
pub fn add_view(json: &mut Value, bytes: &[u8]) -> usize {
    let uri = format!("data:;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes));
    let buffer = push(json, "buffers", json!({"uri": uri, "byteLength": bytes.len()}));
    push(json, "bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))
}

fn push(json: &mut Value, list: &str, entry: Value) -> usize {
    let list = json[list].as_array_mut().unwrap();
    list.push(entry);
    list.len() - 1
}

/// Adds an accessor of `N` numbers a value, with glTF's code for their type.
pub fn add<T: bytemuck::Pod, const N: usize>(
    json: &mut Value,
    code: u32,
    values: &[[T; N]],
) -> usize {
    let view = add_view(json, bytemuck::cast_slice(values.as_flattened()));
    let kind = if N == 16 { "MAT4".into() } else { format!("VEC{N}") };
    push(
        json,
        "accessors",
        json!({"bufferView": view, "type": kind, "componentType": code, "count": values.len()}),
    )
}

fn floats<const N: usize>(json: &mut Value, values: &[[f32; N]]) -> usize {
    add(json, 5126, values)
}

fn primitive(json: &mut Value) -> &mut Value {
    &mut json["meshes"][0]["primitives"][0]
}

/// The square from -1 to 1, changed.
#[track_caller]
fn assert_shape(
    triangles: usize,
    area: f64,
    bounds: [[f64; 3]; 2],
    change: impl FnOnce(&mut Value),
) {
    let facts = Model::read(&Folder::new().write("a.gltf", gltf(change))).unwrap().facts.clone();
    assert_eq!(facts.triangles, triangles);
    assert_near(facts.area, area, 1e-4);
    assert!(apart(facts.bounds.as_flattened(), bounds.as_flattened()) < 1e-4, "{:?}", facts.bounds);
}

const SQUARE: [[f64; 3]; 2] = [[-1.0, -1.0, 0.0], [1.0, 1.0, 0.0]];

#[test]
fn instances_are_scaled_turned_and_moved_within_their_node() {
    assert_shape(4, 4.0 + 24.0, [[-1.0, -2.0, 5.0], [13.0, 2.0, 5.0]], |json| {
        let turn = 0.5f32.sqrt();
        let attributes = json!({
            "TRANSLATION": floats(json, &[[0.0; 3], [10.0, 0.0, 0.0]]),
            "ROTATION": floats(json, &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, turn, turn]]),
            "SCALE": floats(json, &[[1.0; 3], [2.0, 3.0, 1.0]]),
        });
        json["nodes"][0]["translation"] = json!([0, 0, 5]);
        json["nodes"][0]["extensions"] =
            json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    });
}

#[test]
fn morph_targets_take_the_nodes_weights_or_else_the_meshs() {
    for (of_node, right) in [(Value::Null, 2.0), (json!([1.0]), 3.0), (json!([0.0]), 1.0)] {
        assert_shape(2, 2.0 * (right + 1.0), [SQUARE[0], [right, 1.0, 0.0]], |json| {
            // Sparse, with no view of its own: only the two right corners move.
            let (places, moves) = (
                add_view(json, &[1, 2]),
                add_view(json, bytemuck::cast_slice(&[2f32, 0.0, 0.0, 2.0, 0.0, 0.0])),
            );
            let sparse = json!({"count": 2, "indices": {"bufferView": places, "componentType": 5121}, "values": {"bufferView": moves}});
            let target = push(
                json,
                "accessors",
                json!({"type": "VEC3", "componentType": 5126, "count": 4, "sparse": sparse}),
            );
            primitive(json)["targets"] = json!([{"POSITION": target}]);
            json["meshes"][0]["weights"] = json!([0.5]);
            json["nodes"][0]["weights"] = of_node;
        });
    }
}

#[test]
fn a_skin_stands_as_its_joints_do_wherever_its_node_is() {
    // The right corners follow a joint that is bound at x = 1 and stands at x = 5, one of them by half.
    assert_shape(2, 10.0, [SQUARE[0], [5.0, 1.0, 0.0]], |json| {
        let shifted =
            |x: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, 0.0, 0.0, 1.0];
        let inverses = floats(json, &[shifted(0.0), shifted(-1.0)]);
        let joints = add(json, 5121, &[[0u8, 1, 0, 0]; 4]);
        let weights = floats(
            json,
            &[
                [1.0, 0.0, 0.0, 0.0],
                [0.0, 1.0, 0.0, 0.0],
                [0.5, 0.5, 0.0, 0.0],
                [1.0, 0.0, 0.0, 0.0],
            ],
        );
        primitive(json)["attributes"]["JOINTS_0"] = joints.into();
        primitive(json)["attributes"]["WEIGHTS_0"] = weights.into();
        json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": inverses}]);
        json["nodes"] = json!([{"mesh": 0, "skin": 0, "translation": [0, 90, 0]}, {"children": [2]}, {"translation": [5, 0, 0]}]);
        json["scenes"][0]["nodes"] = json!([0, 1]);
    });
}

#[test]
fn quantized_positions_are_whole_numbers_or_shares_of_the_largest() {
    for (is_normalized, side) in [(false, 127.0), (true, 1.0)] {
        assert_shape(
            2,
            4.0 * side * side,
            SQUARE.map(|corner| corner.map(|along| along * side)),
            |json| {
                let positions = add(
                    json,
                    5120,
                    &[[-127i8, -127, 0], [127, -127, 0], [127, 127, 0], [-127, 127, 0]],
                );
                json["accessors"][positions]["normalized"] = is_normalized.into();
                primitive(json)["attributes"]["POSITION"] = positions.into();
                json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
            },
        );
    }
}

#[test]
fn meshopt_views_are_unpacked_and_their_fallback_is_never_read() {
    use optimesh::{indexcodec, vertexcodec};
    assert_shape(2, 4.0, SQUARE, |json| {
        // The exponential filter holds 2 to the top byte's power times the other three bytes.
        let packed = |along: i32| 0xfe00_0000 | (4 * along) as u32 & 0xff_ffff;
        let corners =
            [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]].map(|corner| corner.map(packed));
        let [mut vertices, mut indices] = [vec![0; 4096], vec![0; 4096]];
        let length =
            vertexcodec::encode_vertex_buffer(&mut vertices, bytemuck::cast_slice(&corners), 4, 12);
        vertices.truncate(length);
        let length = indexcodec::encode_index_buffer(&mut indices, &[0, 1, 2, 0, 2, 3]);
        indices.truncate(length);
        let fallback = push(json, "buffers", json!({"byteLength": 48}));
        for (accessor, bytes, mode, filter, count, stride) in [
            (0, vertices, "ATTRIBUTES", "EXPONENTIAL", 4, 12),
            (3, indices, "TRIANGLES", "NONE", 6, 2),
        ] {
            let view = add_view(json, &bytes);
            let compressed = json!({
                "buffer": json["bufferViews"][view]["buffer"], "byteLength": bytes.len(),
                "byteStride": stride, "count": count, "mode": mode, "filter": filter,
            });
            json["bufferViews"][view] = json!({"buffer": fallback, "byteLength": count * stride, "extensions": {"EXT_meshopt_compression": compressed}});
            json["accessors"][accessor]["bufferView"] = view.into();
            json["accessors"][accessor]["byteOffset"] = 0.into();
        }
        json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    });
}

/// `tests/models` holds one cube of side 2, compressed by Google's Draco and by gltfpack.
#[test]
fn other_programs_compressed_files_are_read_and_damaged_ones_never_panic() {
    let (folder, mut rng) = (Folder::new(), fastrand::Rng::with_seed(4));
    for whole in [&include_bytes!("models/draco.glb")[..], include_bytes!("models/meshopt.glb")] {
        let model = Model::read(&folder.write("a.glb", whole)).unwrap();
        assert!(
            model.facts.triangles == 12
                && apart(model.facts.bounds.as_flattened(), &[-1.0, -1.0, -1.0, 1.0, 1.0, 1.0])
                    < 1e-3
        );
        assert_near(model.facts.area, 24.0, 0.02);
        for triangle in &model.triangles {
            let facing: [f64; 3] = (triangle.facing() / 4.0).into();
            assert!(triangle.corners.iter().all(|corner| apart(&corner.normal, &facing) < 0.02));
        }
        let damaged = (0..600).map(|_| {
            let mut bytes = whole.to_vec();
            bytes[whole.len() - 1 - rng.usize(..150)] = rng.u8(..);
            Model::read(&folder.write("a.glb", bytes))
        });
        assert!(damaged.filter(Result::is_err).count() > 20);
    }
}

#[test]
fn hidden_nodes_lines_and_primitives_with_no_positions_are_left_out() {
    assert_shape(2, 4.0, SQUARE, |json| {
        let hidden =
            json!({"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}});
        json["nodes"] = json!([{"mesh": 0}, hidden, {"mesh": 0, "translation": [9, 0, 0]}]);
        json["scenes"][0]["nodes"] = json!([0, 1]);
        let others = [
            json!({"attributes": {"NORMAL": 1}}),
            json!({"attributes": {"POSITION": 0}, "mode": 1}),
        ];
        json["meshes"][0]["primitives"].as_array_mut().unwrap().extend(others);
    });
}
