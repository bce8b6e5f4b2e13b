//! glTF and GLB: the default scene's meshes, placed by their nodes.

mod data;
mod materials;

use anyhow::{Context, Result, bail, ensure};
use cgmath::{Matrix, Matrix3, Matrix4, SquareMatrix};
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Primitive, Semantic};

use super::builder::{Builder, Vertex};
use super::check_count;
use super::normals::Smoothing;
use crate::formats::color;
use crate::geometry::Vec3;

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    let Gltf { document, blob } = data::parse(bytes)?;
    let placed = placed_primitives(&document)?;
    check_count(placed.iter().map(|(primitive, _)| triangle_count(primitive)).sum())?;
    let buffers = data::buffers(&document, blob, builder.folder())?;
    for material in document.materials() {
        let material = materials::convert(&material, &buffers, builder);
        builder.add_material(material);
    }
    placed.iter().try_for_each(|(primitive, to_world)| add(primitive, *to_world, &buffers, builder))
}

fn placed_primitives(document: &Document) -> Result<Vec<(Primitive<'_>, Matrix4<f64>)>> {
    let Some(scene) = document.default_scene().or_else(|| document.scenes().next()) else {
        bail!("it has no scene to show")
    };
    let mut waiting: Vec<_> = scene.nodes().map(|node| (node, Matrix4::identity())).collect();
    let (mut placed, mut seen) = (Vec::new(), std::collections::HashSet::new());
    while let Some((node, parent)) = waiting.pop() {
        ensure!(
            seen.insert(node.index()),
            "node {} has two parents, or is its own ancestor",
            node.index()
        );
        let to_world =
            parent * Matrix4::from(node.transform().matrix().map(|column| column.map(f64::from)));
        let drawn = node
            .mesh()
            .into_iter()
            .flat_map(|mesh| mesh.primitives())
            .filter(|primitive| triangle_count(primitive) > 0);
        placed.extend(drawn.map(|primitive| (primitive, to_world)));
        check_count(placed.len())?;
        waiting.extend(node.children().map(|child| (child, to_world)));
    }
    Ok(placed)
}

fn triangle_count(primitive: &Primitive) -> usize {
    let corners = primitive
        .indices()
        .or(primitive.get(&Semantic::Positions))
        .map_or(0, |accessor| accessor.count().min(u32::MAX as usize));
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

fn add(
    primitive: &Primitive,
    to_world: Matrix4<f64>,
    buffers: &[Vec<u8>],
    builder: &mut Builder,
) -> Result<()> {
    data::check_accessors(primitive, buffers)?;
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let linear =
        Matrix3::from_cols(to_world.x.truncate(), to_world.y.truncate(), to_world.z.truncate());
    let widen = |three: [f32; 3]| Vec3::from(three.map(f64::from));

    let place = |position| Vertex {
        position: (to_world * widen(position).extend(1.0)).truncate().into(),
        ..Vertex::default()
    };
    let mut vertices: Vec<Vertex> =
        reader.read_positions().context("a mesh has no positions")?.map(place).collect();
    if let Some((normals, inverse)) = reader.read_normals().zip(linear.invert()) {
        vertices.iter_mut().zip(normals).for_each(|(vertex, normal)| {
            vertex.normal = (inverse.transpose() * widen(normal)).into()
        });
    }
    let (set, place_uv) = materials::uv_mapping(&primitive.material());
    if let Some(uvs) = reader.read_tex_coords(set) {
        vertices.iter_mut().zip(uvs.into_f32()).for_each(|(vertex, uv)| vertex.uv = place_uv(uv));
    }
    if let Some(colors) = reader.read_colors(0) {
        vertices.iter_mut().zip(colors.into_rgb_f32()).for_each(|(vertex, rgb)| {
            vertex.color = Some(rgb.map(|part| color::level(part.into())))
        });
    }

    let indices: Vec<u32> = reader.read_indices().map_or_else(
        || (0..vertices.len() as u32).collect(),
        |indices| indices.into_u32().collect(),
    );
    let material = primitive.material().index().map_or(0, |index| index + 1);
    for triangle in 0..triangle_count(primitive) {
        let mut corners = match primitive.mode() {
            Mode::TriangleStrip => {
                [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2]
            }
            Mode::TriangleFan => [0, triangle + 1, triangle + 2],
            _ => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
        };
        // A mirroring node turns each triangle's corners the other way round.
        if linear.determinant() < 0.0 {
            corners.reverse();
        }
        let [Some(a), Some(b), Some(c)] =
            corners.map(|corner| vertices.get(*indices.get(corner)? as usize).copied())
        else {
            bail!("a triangle names a vertex that is not there")
        };
        // The format asks for flat faces where it gives no normals.
        builder.face(&[a, b, c], material, Smoothing::Flat)?;
    }
    Ok(())
}
