//! A glTF file's JSON. The `gltf` crate trusts lengths and numbers, so they are checked here first.

use anyhow::{Context, Result, bail, ensure};
use gltf::json::validation::{Checked, Error, Validate};
use gltf::{Document, Gltf, Semantic};

/// The extensions that change a model's shape, and that are read.
const GEOMETRY: [&str; 6] = [
    "KHR_mesh_quantization",
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
];

pub fn parse(bytes: &[u8]) -> Result<Gltf> {
    if let Some(header) = bytes.strip_prefix(b"glTF") {
        let claimed = header
            .get(4..)
            .and_then(|rest| rest.first_chunk())
            .map_or(u32::MAX, |&length| u32::from_le_bytes(length));
        ensure!(
            (20..=bytes.len()).contains(&(claimed as usize)),
            "it is cut short: it has {} of its {claimed} bytes",
            bytes.len()
        );
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes)
        .context("it is not glTF 2, or is damaged or cut short")?;
    let mut json = document.into_json();
    for extension in std::mem::take(&mut json.extensions_required) {
        match &*extension {
            name if GEOMETRY.contains(&name) => {}
            // Without these a model only looks plainer.
            name if ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_"]
                .iter()
                .any(|kind| name.starts_with(kind)) => {}
            name => bail!(
                "it needs the extension {name}, which raywave does not read; export it without that"
            ),
        }
    }
    let accessors = json
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|primitive| primitive.attributes.values());
    ensure!(
        accessors.into_iter().all(|accessor| accessor.value() < json.accessors.len()),
        "a mesh names data that is not there"
    );
    let has_data = |image: &gltf::json::Image| {
        if image.buffer_view.is_some() { image.mime_type.is_some() } else { image.uri.is_some() }
    };
    ensure!(json.images.iter().all(has_data), "an image has no data or no type");
    // The specification has a primitive with no positions passed over.
    for mesh in &mut json.meshes {
        mesh.primitives.retain(|primitive| {
            primitive.attributes.contains_key(&Checked::Valid(Semantic::Positions))
        });
    }
    let mut faults = Vec::new();
    json.validate(&json, gltf::json::Path::new, &mut |path, error| {
        // An accessor with no view holds zeros or compressed data, and bounds are worked out here.
        let path = path();
        let is_optional =
            [".bufferView", ".min", ".max"].iter().any(|key| path.as_str().ends_with(key));
        faults
            .extend((error != Error::Missing || !is_optional).then(|| format!("{path}: {error}")));
    });
    if let Some(fault) = faults.first() {
        bail!("it is not valid glTF: {fault}");
    }
    Ok(Gltf { document: Document::from_json_without_validation(json), blob })
}
