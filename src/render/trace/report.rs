//! A tree of rays in words.

use super::explanation::{RayTree, TracedRay};
use crate::core::{Vec3, short};
use crate::render::explain::{Line, Section, color_line, number_line, section, vector_line};
use crate::render::layouts::RayKind;
use crate::scene::{Inspect, Scene, Stage};

pub fn describe_rays(tree: &RayTree, scene: &Scene, focus: Option<&Inspect>) -> Vec<Section> {
    let (shown, folded): (Vec<&TracedRay>, Vec<&TracedRay>) =
        tree.rays.iter().partition(|ray| focus.is_none_or(|focus| ray.is_unfolded(focus)));
    let mut lines: Vec<_> = shown.iter().map(|ray| ray_line(ray, scene)).collect();
    if !folded.is_empty() {
        let rest: Vec3 = folded.iter().map(|ray| Vec3::from(ray.contribution)).sum();
        lines.push(color_line(&format!("{} fainter or deeper", folded.len()), rest.into(), ""));
    }
    lines.insert(
        0,
        color_line(if scene.is_path_traced() { "sample" } else { "pixel" }, tree.color, ""),
    );

    let quadratic = |ray: &TracedRay| {
        let sphere = ray.sphere.as_ref().filter(|sphere| {
            let near_miss = sphere.roots.is_none()
                && ray.pool.is_none()
                && (ray.t.is_none() || sphere.discriminant > -4.0 * sphere.abc[0]);
            ray.object == Some(sphere.object) || near_miss
        })?;
        let [a, b, c] = sphere.abc.map(short);
        let equation = format!(r"${a}\,t^2 + {b}\,t + {c} = 0$").replace("+ -", "- ");
        let discriminant = Line {
            label: "discriminant $b^2 - 4ac$".into(),
            value: short(sphere.discriminant),
            note: equation,
            ..Line::default()
        };
        let roots = sphere.roots.map_or("none, so it misses".into(), |[near, far]| {
            format!("{} and {}", short(near), short(far))
        });
        let title =
            format!("Intersection of ray {} with {}", ray.id, scene.object_name(sphere.object));
        Some(section(
            title,
            [discriminant, Line { label: "roots".into(), value: roots, ..Line::default() }],
        ))
    };
    let all = section(
        if scene.is_path_traced() {
            "One sample is the sum of its path"
        } else {
            "The pixel is the sum of its rays"
        },
        lines,
    );
    let surface = tree.rays.iter().find_map(|ray| {
        let lines =
            [number_line("height", ray.pool.as_ref()?.height?, ""), vector_line("N", ray.normal?)];
        Some(section(format!("The water where ray {} meets it", ray.id), lines))
    });
    let facets =
        |ray: &TracedRay| {
            let sections = ray.microfacets.iter().flat_map(|facets| facets.sections(scene, focus));
            Vec::from_iter(sections.map(|of_ray| Section {
                title: format!("Ray {}. {}", ray.id, of_ray.title),
                ..of_ray
            }))
        };
    let texture =
        |ray: &TracedRay| {
            let sections = ray.texture.iter().flat_map(|lookup| lookup.sections(focus.is_none()));
            Vec::from_iter(sections.map(|of_ray| Section {
                title: format!("Ray {}. {}", ray.id, of_ray.title),
                ..of_ray
            }))
        };
    let shows_texture = focus.is_some_and(|focus| focus.stage.covers(Stage::Texture));
    let rest: Vec<_> = match focus.map(|focus| tree.rays.get(focus.ray as usize)) {
        Some(Some(ray)) if shows_texture && ray.texture.is_some() => {
            texture(ray).into_iter().chain([all]).collect()
        }
        Some(Some(ray)) if ray.microfacets.is_some() => {
            facets(ray).into_iter().chain([all]).collect()
        }
        Some(ray) => ray.and_then(quadratic).into_iter().chain([all]).collect(),
        None => [all]
            .into_iter()
            .chain(tree.rays.iter().filter_map(quadratic))
            .chain(tree.rays.iter().flat_map(facets))
            .chain(tree.rays.iter().flat_map(texture))
            .collect(),
    };
    surface.into_iter().chain(rest).collect()
}

fn ray_line(ray: &TracedRay, scene: &Scene) -> Line {
    let degrees = |angle: f64| format!("{angle:.1}°");
    let hit = ray.target(scene).zip(ray.t).map(|(name, t)| format!("{name} at $t = {}$", short(t)));
    let mut facts = Vec::new();
    if let Some(light) = ray.light {
        facts.push(hit.map_or(
            format!(
                "reaches {}",
                if light < scene.lights.len() {
                    scene.light_name(light)
                } else if ray.t_max.is_none() {
                    "the sky".into()
                } else {
                    "an area light".into()
                }
            ),
            |hit| format!("blocked by {hit}"),
        ));
    } else {
        facts.extend(ray.angle_out.map(|angle| {
            let name = match ray.kind {
                RayKind::Reflect => "reflection",
                RayKind::Refract => "refraction",
                _ => "scattering",
            };
            format!("weight {}, {name} {}", short(ray.weight), degrees(angle))
        }));
        facts.push(hit.unwrap_or("misses".into()));
        facts.extend(ray.triangle.map(|triangle| format!("triangle {triangle}")));
        facts.extend(ray.angle_in.map(|angle| format!("incidence {}", degrees(angle))));
        facts.extend(ray.fresnel.map(|share| {
            if share >= 1.0 {
                "total internal reflection".into()
            } else {
                format!("reflectance $F = {}$", short(share))
            }
        }));
    }
    facts.extend(ray.alpha.map(|alpha| format!("alpha {}", short(alpha))));
    facts.extend(ray.transmittance.map(|left| {
        format!("transmittance {}", left.map(|share| format!("{share:.2}")).join(" "))
    }));
    facts.extend(
        ray.pool
            .as_ref()
            .and_then(|pool| pool.caustic_gain)
            .map(|gain| format!("caustic gain {gain:.2}")),
    );
    let label = format!("{} {}", ray.id, ray.kind.word());
    let indent = ray.bounce + u32::from(ray.kind == RayKind::Shadow);
    Line { indent, ray: Some(ray.id), ..color_line(&label, ray.contribution, facts.join(", ")) }
}
