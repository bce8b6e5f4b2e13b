//! An explanation in words, line by line. The terminal and the inspector's card print the same lines.

use super::pixel::{Detail, Explanation, Triple};
use super::shading::{LightTerm, LightingTerms};
use crate::core::{Vec3, short};
use crate::render::phong::{Corner, Fragment};
use crate::render::trace::{RayKind, RayTree, TracedRay};
use crate::render::wave::CellStep;
use crate::scene::{Inspect, LightingModel, Scene};

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub indent: u32,
    pub label: String,
    /// Numbers, in columns.
    pub value: String,
    /// Where they came from.
    pub note: String,
    /// The value as a colour.
    pub swatch: Option<Triple>,
    /// The ray that the line is about.
    pub ray: Option<usize>,
}

/// Lines under a heading.
pub struct Section {
    pub title: String,
    pub lines: Vec<Line>,
}

fn section(title: impl Into<String>, lines: impl IntoIterator<Item = Line>) -> Section {
    Section { title: title.into(), lines: lines.into_iter().collect() }
}

/// Three decimals, and never "-0.000".
pub fn fixed(number: f64) -> String {
    if number.abs() < 1000.0 {
        format!("{:.3}", (number * 1000.0).round() / 1000.0 + 0.0)
    } else {
        format!("{number:.1e}")
    }
}

fn vector(label: &str, value: Triple) -> Line {
    Line {
        label: label.into(),
        value: value.map(|part| format!("{:>6}", fixed(part))).join(" "),
        ..Line::default()
    }
}

fn color(label: &str, value: Triple, note: impl Into<String>) -> Line {
    Line { swatch: Some(value), note: note.into(), ..vector(label, value) }
}

fn number(label: &str, value: f64, note: impl Into<String>) -> Line {
    Line { label: label.into(), value: figures(value), note: note.into(), ..Line::default() }
}

/// Enough figures to see one wave step's change.
pub fn figures(number: f64) -> String {
    if number == 0.0 || (1e-3..1e4).contains(&number.abs()) {
        format!("{number:.5}")
    } else {
        format!("{number:.3e}")
    }
}

pub fn title(explanation: &Explanation, scene: &Scene) -> String {
    let [x, y] = explanation.place;
    let of =
        scene.show.pixels.map_or(String::new(), |[columns, rows]| format!(" of {columns}×{rows}"));
    let side = of + explanation.side.map_or("", |side| [" (A)", " (B)"][side]);
    let on = match &explanation.detail {
        Detail::Trace(tree) => tree.rays.first().and_then(|ray| ray.target(scene)),
        _ => explanation.object().map(|index| scene.object_name(index)),
    };
    let on = on.unwrap_or("background".into());
    match &explanation.detail {
        Detail::Phong(_) | Detail::Trace(_) => format!("Pixel {x},{y}{side}: {on}"),
        Detail::Wave(cell) => {
            format!("Cell {},{}{side} at step {}", cell.cell[0], cell.cell[1], cell.step)
        }
    }
}

/// `scene` is the explained side's. With `focus`, only its light and its bounces are spelled out.
pub fn sections(explanation: &Explanation, scene: &Scene, focus: Option<&Inspect>) -> Vec<Section> {
    let mut sections = match &explanation.detail {
        Detail::Phong(surface) => phong(surface, scene, focus),
        Detail::Trace(tree) => trace(tree, scene, focus),
        Detail::Wave(cell) => wave(cell, focus.is_none()),
    };
    if let Some(shown) = &explanation.shown {
        sections.insert(0, section("What the picture shows", [vector(shown.what, shown.value)]));
    }
    sections.push(section(
        "Marked in the shader",
        explanation.marked.iter().map(|(name, value)| vector(name, *value)),
    ));
    sections.retain(|section| !section.lines.is_empty());
    sections
}

/// The whole explanation, for a terminal.
pub fn text(explanation: &Explanation, scene: &Scene) -> String {
    let mut text = title(explanation, scene) + "\n";
    if explanation.samples > 1 && !matches!(explanation.detail, Detail::Wave(_)) {
        text += &format!(
            "This is the pixel's centre, as `render --samples 1` draws it; the scene averages {}.\n",
            explanation.samples
        );
    }
    let sections = sections(explanation, scene, None);
    let label = |line: &Line| format!("{}{}", "  ".repeat(line.indent as usize), line.label);
    let width = sections
        .iter()
        .flat_map(|section| &section.lines)
        .map(|line| label(line).chars().count())
        .max()
        .unwrap_or(0);
    for section in &sections {
        text += &format!("\n{}\n", section.title);
        for line in &section.lines {
            text +=
                format!("  {:width$}  {:>10}   {}", label(line), line.value, line.note).trim_end();
            text.push('\n');
        }
    }
    text
}

fn phong(surface: &Fragment, scene: &Scene, focus: Option<&Inspect>) -> Vec<Section> {
    let (terms, total) = (&surface.terms, color("pixel", surface.color, ""));
    let Some(shading) = &surface.shading else { return vec![section("Nothing is hit", [total])] };
    let blended = surface.is_blended();
    let sum = |factor: &dyn Fn(&LightTerm) -> String| {
        let lit = shading.lights.iter().filter(|light| light.lit);
        let parts: Vec<_> = lit
            .map(|light| format!("{} × {}", scene.light_name(light.light), factor(light)))
            .collect();
        match parts.len() {
            _ if blended => "the vertices' light, blended".into(),
            0 => "0, as no light is in front".into(),
            1 => parts.join(""),
            _ => format!("({})", parts.join(" + ")),
        }
    };
    let power = |light: &LightTerm| {
        light.cosine.map_or(fixed(light.highlight), |cosine| {
            format!("{}^{}", fixed(cosine), short(shading.shininess))
        })
    };
    let mut equation = vec![
        color("ambient", terms.ambient, format!("colour × {}", short(shading.ambient))),
        color(
            "diffuse",
            terms.diffuse,
            format!("colour × {} × {}", short(shading.diffuse), sum(&|light| fixed(light.n_dot_l))),
        ),
        color("specular", terms.specular, format!("{} × {}", short(shading.specular), sum(&power))),
    ];
    if terms.emission != [0.0; 3] {
        equation.insert(0, color("emission", terms.emission, ""));
    }
    equation.extend(
        terms.other.map(|other| {
            color(if scene.show.wireframe { "wireframe" } else { "other" }, other, "")
        }),
    );
    equation.push(total);

    let corner = |(number, corner): (u32, &Corner)| {
        Some(color(&format!("{} × vertex {number}", fixed(corner.weight)), corner.color?, ""))
    };
    let place = match surface.corners.first().and_then(|corner| corner.color) {
        _ if blended => "At the vertex with the most weight",
        Some(_) => "At the triangle's centre",
        None => "At this point",
    };
    let mut sections = vec![
        section("The terms add up", equation),
        section(
            "Gouraud blends three vertex colours",
            (1..).zip(&surface.corners).filter(|_| blended).filter_map(corner),
        ),
        section(
            place,
            [
                color("colour", shading.surface_color, ""),
                vector("N", shading.n),
                vector("V", shading.v),
            ],
        ),
    ];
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
    let mut title = format!("From {name}: N·L = {}", fixed(light.n_dot_l));
    title += &match light.cosine {
        _ if !light.lit => ", so it is behind".into(),
        Some(value) => format!(", {cosine} = {}", fixed(value)),
        None => format!(
            ", highlight {} at shininess {}",
            fixed(light.highlight),
            short(shading.shininess)
        ),
    };
    let vectors = [("L", Some(light.l)), ("R", light.r), ("H", light.h)]
        .into_iter()
        .filter_map(|(label, value)| Some(vector(label, value?)));
    section(title, [color(&name, light.color, "")].into_iter().chain(vectors))
}

fn trace(tree: &RayTree, scene: &Scene, focus: Option<&Inspect>) -> Vec<Section> {
    let (shown, folded): (Vec<&TracedRay>, Vec<&TracedRay>) =
        tree.rays.iter().partition(|ray| focus.is_none_or(|focus| ray.is_unfolded(focus)));
    let mut lines: Vec<_> = shown.iter().map(|ray| ray_line(ray, scene)).collect();
    if !folded.is_empty() {
        let rest: Vec3 = folded.iter().map(|ray| Vec3::from(ray.contribution)).sum();
        lines.push(color(&format!("{} fainter or deeper", folded.len()), rest.into(), ""));
    }
    lines.insert(0, color(if scene.is_path_traced() { "sample" } else { "pixel" }, tree.color, ""));

    let quadratic = |ray: &TracedRay| {
        let sphere = ray.sphere.as_ref().filter(|sphere| {
            let near_miss = sphere.roots.is_none()
                && ray.pool.is_none()
                && (ray.t.is_none() || sphere.discriminant > -4.0 * sphere.abc[0]);
            ray.object == Some(sphere.object) || near_miss
        })?;
        let [a, b, c] = sphere.abc.map(short);
        let equation = format!("{a} t² + {b} t + {c} = 0").replace("+ -", "- ");
        let discriminant = Line {
            label: "b² - 4ac".into(),
            value: short(sphere.discriminant),
            note: equation,
            ..Line::default()
        };
        let roots = sphere.roots.map_or("none, so it misses".into(), |[near, far]| {
            format!("{} and {}", short(near), short(far))
        });
        let title = format!("Ray {} against {}", ray.id, scene.object_name(sphere.object));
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
        let lines = [number("height", ray.pool.as_ref()?.height?, ""), vector("N", ray.normal?)];
        Some(section(format!("The water where ray {} meets it", ray.id), lines))
    });
    let rest: Vec<_> = match focus {
        Some(focus) => {
            tree.rays.get(focus.ray as usize).and_then(quadratic).into_iter().chain([all]).collect()
        }
        None => [all].into_iter().chain(tree.rays.iter().filter_map(quadratic)).collect(),
    };
    surface.into_iter().chain(rest).collect()
}

fn ray_line(ray: &TracedRay, scene: &Scene) -> Line {
    let degrees = |angle: f64| format!("{angle:.1}°");
    let hit = ray.target(scene).zip(ray.t).map(|(name, t)| format!("{name} at t = {}", short(t)));
    let mut facts = Vec::new();
    if let Some(light) = ray.light {
        facts.push(hit.map_or(
            format!(
                "reaches {}",
                if light < scene.lights.len() { scene.light_name(light) } else { "a lamp".into() }
            ),
            |hit| format!("blocked by {hit}"),
        ));
    } else {
        facts.extend(
            ray.angle_out
                .map(|angle| format!("weight {}, out {}", short(ray.weight), degrees(angle))),
        );
        facts.push(hit.unwrap_or("misses".into()));
        facts.extend(ray.triangle.map(|triangle| format!("triangle {triangle}")));
        facts.extend(ray.angle_in.map(|angle| format!("in {}", degrees(angle))));
        facts.extend(ray.fresnel.map(|share| {
            if share >= 1.0 {
                "total internal reflection".into()
            } else {
                format!("F = {}", short(share))
            }
        }));
    }
    if let Some(pool) = &ray.pool {
        facts.extend(pool.transmittance.map(|left| {
            format!("absorption leaves {}", left.map(|share| format!("{share:.2}")).join(" "))
        }));
        facts.extend(pool.caustic_gain.map(|gain| format!("caustic gain {gain:.2}")));
    }
    let label = format!("{} {}", ray.id, format!("{:?}", ray.kind).to_lowercase());
    let indent = ray.bounce + u32::from(ray.kind == RayKind::Shadow);
    Line { indent, ray: Some(ray.id), ..color(&label, ray.contribution, facts.join(", ")) }
}

/// The card draws the stencil as a cross, so only a terminal needs it listed.
fn wave(cell: &CellStep, list_stencil: bool) -> Vec<Section> {
    let stencil = [
        ("h", cell.height),
        ("left", cell.left),
        ("right", cell.right),
        ("up", cell.up),
        ("down", cell.down),
    ];
    let laplacian = cell.left + cell.right + cell.up + cell.down - 4.0 * cell.height;
    let formula = match cell.drag {
        0.0 => "2h - previous + C² × laplacian",
        _ => "(2h - (1 - drag) previous + C² × laplacian) / (1 + drag)",
    };
    let mut step = vec![
        number("previous", cell.previous, ""),
        number("laplacian", laplacian, "left + right + up + down - 4h"),
        number("C²", cell.courant2, "(c dt / dx)²"),
    ];
    step.extend((cell.drag != 0.0).then(|| number("drag", cell.drag, "damping × dt / 2")));
    let why = match cell.substeps {
        _ if cell.held => "a wall or fixed edge holds it at 0".into(),
        1 if cell.next == cell.stencil_result => String::new(),
        1 => "with what a source or a raindrop adds".into(),
        substeps => format!("after the whole step, which is split in {substeps}"),
    };
    step.extend((!why.is_empty()).then(|| number("stencil gives", cell.stencil_result, formula)));
    step.push(number("next", cell.next, if why.is_empty() { formula.into() } else { why }));
    let [reads, writes] = [cell.reads, 1 - cell.reads].map(|half| ["ping", "pong"][half]);
    vec![
        section(
            "The stencil",
            stencil
                .into_iter()
                .filter(|_| list_stencil)
                .map(|(label, value)| number(label, value, "")),
        ),
        section(format!("One step reads {reads} and writes {writes}"), step),
    ]
}
