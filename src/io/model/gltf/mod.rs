//! glTF and GLB: the default scene's meshes, in their default pose.

mod buffers;
mod draco;
mod materials;
mod meshopt;
mod nodes;
mod parse;
mod primitive;
mod values;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use buffers::Buffers;
use gltf::{Gltf, Mesh, Primitive, Semantic};
use nodes::{Instances, Placed};
use primitive::{Geometry, Pose};

use super::builder::Builder;
use super::mesh::check_count;

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    let Gltf { document, blob } = parse::parse(bytes)?;
    let placed = Placed::of(&document)?;
    let mut buffers = Buffers::new(&document, blob, builder.folder().into());

    let (mut drawn, mut triangles) = (Vec::new(), 0usize);
    for (node, mesh) in placed.drawn.iter().filter_map(|node| Some((node, node.mesh()?))) {
        let instances = Instances::of(node, &mut buffers)?;
        let each = mesh.primitives().map(|primitive| claimed_triangles(&primitive)).sum::<usize>();
        triangles = triangles.saturating_add(each.saturating_mul(instances.count));
        check_count(triangles)?;
        drawn.push((node, mesh, instances));
    }
    if drawn.iter().any(|(_, mesh, _)| surfaces(mesh).count() < mesh.primitives().len()) {
        builder.warnings.push("its points and lines are left out; raywave draws triangles".into());
    }
    for material in document.materials() {
        let material = materials::convert(&material, &mut buffers, builder);
        builder.add_material(material);
    }

    let mut meshes = HashMap::new();
    for (node, mesh, instances) in drawn {
        let parts: &Vec<Geometry> = match meshes.entry(mesh.index()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(
                surfaces(&mesh)
                    .map(|primitive| Geometry::read(&primitive, &mut buffers))
                    .collect::<Result<_>>()?,
            ),
        };
        let joints = node.skin().map(|skin| placed.joints(&skin, &mut buffers)).transpose()?;
        let morphs =
            primitive::active_morphs(node.weights().or(mesh.weights()).unwrap_or_default())?;
        for instance in (0..instances.count).take_while(|_| !parts.is_empty()) {
            let to_world = placed.to_world(node) * instances.transform(instance);
            let pose = Pose { to_world, joints: joints.as_deref(), morphs: &morphs };
            parts.iter().try_for_each(|part| part.add_to(builder, &pose))?;
        }
    }
    builder.companions = buffers.companions;
    Ok(())
}

fn surfaces<'a>(mesh: &Mesh<'a>) -> impl Iterator<Item = Primitive<'a>> {
    mesh.primitives().filter(|primitive| claimed_triangles(primitive) > 0)
}

fn claimed_triangles(primitive: &Primitive) -> usize {
    let corners = primitive.indices().or(primitive.get(&Semantic::Positions));
    primitive::triangle_count(
        primitive.mode(),
        corners.map_or(0, |accessor| accessor.count().min(u32::MAX as usize)),
    )
}
