//! A rasterised pixel in words.

use cgmath::{ElementWise, InnerSpace};

use super::explanation::{Fragment, ShadedVertex};
use super::stage_report::describe_stage;
use crate::core::{Vec3, short, tex};
use crate::render::explain::{
    LightTerm, LightingTerms, Section, color_line, fixed, section, vector_line,
};
use crate::scene::{Factor, Inspect, LightingModel, Scene, Stage};

pub fn describe_fragment(
    surface: &Fragment,
    scene: &Scene,
    focus: Option<&Inspect>,
) -> Vec<Section> {
    let stages = [
        Stage::Lighting,
        Stage::Vertex,
        Stage::Triangle,
        Stage::Depth,
        Stage::Texture,
        Stage::Shadow,
    ];
    let of_stage = |stage| match stage {
        Stage::Lighting => describe_lighting(surface, scene, focus),
        stage => describe_stage(stage, surface, scene, focus),
    };
    stages
        .into_iter()
        .filter(|&stage| focus.is_none_or(|focus| focus.stage.covers(stage)))
        .flat_map(of_stage)
        .collect()
}

fn describe_lighting(surface: &Fragment, scene: &Scene, focus: Option<&Inspect>) -> Vec<Section> {
    let (terms, total) = (&surface.terms, color_line("pixel", surface.color, ""));
    let Some(shading) = &surface.shading else { return vec![section("Nothing is hit", [total])] };
    let blended = surface.is_blended();
    let [sky_diffuse, sky_specular] = terms.of_sky.unwrap_or_default();
    let [diffuse, specular] = [(terms.diffuse, sky_diffuse), (terms.specular, sky_specular)]
        .map(|(whole, of_sky)| (Vec3::from(whole) - Vec3::from(of_sky)).into());
    let alpha = surface.alpha.unwrap_or(1.0);
    let sum = |factor: &dyn Fn(&LightTerm) -> String| {
        let lit = shading.lights.iter().filter(|light| light.lit);
        let parts: Vec<_> = lit
            .map(|light| {
                let share = light
                    .unshadowed
                    .filter(|&share| share < 1.0)
                    .map(|share| format!(" × {}", fixed(share)));
                format!(
                    "${}{} × {}$",
                    tex::name(&scene.light_name(light.light)),
                    share.unwrap_or_default(),
                    factor(light)
                )
            })
            .collect();
        match parts.len() {
            _ if blended => "interpolated from the vertices".into(),
            0 if scene.phong.shadows => "0, as no light reaches it".into(),
            0 => "0, as no light is in front".into(),
            1 => parts.join(""),
            _ => format!("({})", parts.join(" + ")),
        }
    };
    let power = |light: &LightTerm| {
        light.cosine.map_or(fixed(light.highlight), |cosine| {
            format!("{}^{{{}}}", fixed(cosine), short(shading.shininess))
        })
    };
    // An edited shader may follow another formula, and a wrong one would mislead.
    let total_of = |factor: fn(&LightTerm) -> f64| -> Vec3 {
        shading
            .lights
            .iter()
            .filter(|light| light.lit)
            .map(|light| Vec3::from(light.color) * factor(light) * light.unshadowed.unwrap_or(1.0))
            .sum()
    };
    let term = |name, term: [f64; 3], by_formula: Vec3, formula: String| {
        if surface.microfacets.is_some() {
            let note = [
                ("diffuse", r"$\pi$ × light × body × $N·L$"),
                ("specular", r"$\pi$ × light × lobe × $N·L$"),
            ];
            return color_line(
                name,
                term,
                note.iter().find(|(of, _)| *of == name).map_or("", |(_, note)| note),
            );
        }
        let holds = blended
            || (by_formula * alpha - Vec3::from(term)).magnitude()
                <= 1e-4 * (1.0 + by_formula.magnitude());
        color_line(name, term, if holds { formula } else { "by the shader's own formula".into() })
    };
    let color = Vec3::from(shading.surface_color) * shading.matte;
    let mut equation = vec![
        term(
            "ambient",
            terms.ambient,
            color * shading.ambient,
            format!(r"$\text{{colour}} × {}$", short(shading.ambient)),
        ),
        term(
            "diffuse",
            diffuse,
            total_of(|light| light.n_dot_l).mul_element_wise(color) * shading.diffuse,
            format!(
                r"$\text{{colour}} × {}$ × {}",
                short(shading.diffuse),
                sum(&|light| fixed(light.n_dot_l))
            ),
        ),
        term(
            "specular",
            specular,
            total_of(|light| light.highlight) * shading.specular,
            format!("${}$ × {}", short(shading.specular), sum(&power)),
        ),
    ];
    if surface.microfacets.is_some() {
        equation.retain(|line| line.swatch != Some([0.0; 3]));
    }
    if terms.of_sky.is_some() {
        equation.push(color_line("sky, diffuse", sky_diffuse, ""));
        equation.push(color_line("sky, specular", sky_specular, ""));
    }
    if terms.emission != [0.0; 3] {
        equation.insert(0, color_line("emission", terms.emission, ""));
    }
    equation.extend(terms.other.map(|other| match surface.alpha {
        _ if scene.show.wireframe => color_line("wireframe", other, ""),
        _ if scene.show.factor != Factor::All => {
            color_line(scene.show.factor.word(), other, "in place of the terms")
        }
        Some(alpha) => color_line("from behind", other, format!("alpha {}", short(alpha))),
        None => color_line("other", other, ""),
    }));
    equation.push(total);

    let corner = |(number, corner): (u32, &ShadedVertex)| {
        Some(color_line(&format!("{} × vertex {number}", fixed(corner.weight)), corner.color?, ""))
    };
    let place = match surface.corners.first().and_then(|corner| corner.color) {
        _ if blended => "At the vertex with the most weight",
        Some(_) => "At the triangle's centre",
        None => "At this point",
    };
    let model = match scene.phong.model {
        _ if surface.microfacets.is_some() => "microfacet",
        LightingModel::Blinn => "Blinn-Phong",
        LightingModel::Phong => "Phong",
    };
    let mut sections = vec![
        section(format!("The {model} reflection model's terms add up"), equation),
        section(
            "Gouraud shading interpolates three vertex colours",
            (1..).zip(&surface.corners).filter(|_| blended).filter_map(corner),
        ),
        section(
            place,
            [
                color_line(
                    "colour",
                    surface
                        .microfacets
                        .as_ref()
                        .map_or(shading.surface_color, |facets| facets.color),
                    "",
                ),
                vector_line("N", shading.n),
                vector_line("V", shading.v),
            ],
        ),
    ];
    if let Some(facets) = &surface.microfacets {
        // The card needs the room for its plots.
        sections.truncate(if focus.is_some() { 2 } else { 3 });
        return sections.into_iter().chain(facets.sections(scene, focus)).collect();
    }
    let chosen = focus.map(|focus| shading.chosen_light(focus.light).map(|light| light.light));
    let spelled_out = shading
        .lights
        .iter()
        .filter(|light| chosen.is_none_or(|chosen| chosen == Some(light.light)));
    sections.extend(spelled_out.map(|light| light_section(shading, light, scene)));
    sections
}

fn light_section(shading: &LightingTerms, light: &LightTerm, scene: &Scene) -> Section {
    let name = scene.light_name(light.light);
    let cosine = if scene.phong.model == LightingModel::Blinn { "N·H" } else { "R·V" };
    let mut title = format!("From {name}: $N·L = {}$", fixed(light.n_dot_l));
    title += &match light.cosine {
        _ if light.unshadowed == Some(0.0) => ", but it is in shadow".into(),
        _ if !light.lit => ", so it is behind the surface".into(),
        Some(value) => format!(", ${cosine} = {}$", fixed(value)),
        None => format!(
            ", highlight {} at shininess {}",
            fixed(light.highlight),
            short(shading.shininess)
        ),
    };
    let vectors = [("L", Some(light.l)), ("R", light.r), ("H", light.h)]
        .into_iter()
        .filter_map(|(label, value)| Some(vector_line(label, value?)));
    section(title, [color_line(&name, light.color, "")].into_iter().chain(vectors))
}
