//! Finds the first quantity in which two explanations of one pixel differ.

use crate::explain::report::fixed;
use crate::explain::{Cell, Detail, Explanation, Ray, RayKind, Surface};

/// Well above the rounding of two right ways to write one formula.
pub const TOLERANCE: f64 = 2e-3;

/// True also where either is NaN.
pub fn differ(right: f64, theirs: f64) -> bool {
    let is_near = (right - theirs).abs() <= TOLERANCE * right.abs().max(1.0);
    right != theirs && !is_near
}

/// A name, and its numbers; none for a miss.
type Quantity = (String, Vec<f64>);

pub struct Blame {
    pub what: String,
    pub expected: String,
    pub found: String,
}

impl Blame {
    pub fn of_numbers(what: &str, right: &[f64], theirs: &[f64]) -> Self {
        let text = |numbers: &[f64]| match numbers {
            [] => "a miss".into(),
            _ => numbers.iter().map(|&number| fixed(number)).collect::<Vec<_>>().join(" "),
        };
        Self { what: what.into(), expected: text(right), found: text(theirs) }
    }
}

/// Causes come before their effects in the lists, so the first that differs is the one to mend.
pub fn blame(right: &Explanation, theirs: &Explanation) -> Option<Blame> {
    let mut theirs = quantities(theirs).into_iter();
    for (name, numbers) in quantities(right) {
        let Some((_, found)) = theirs.next().filter(|(other, _)| *other == name) else {
            return Some(Blame {
                found: "missing".into(),
                ..Blame::of_numbers(&name, &numbers, &[])
            });
        };
        if found.len() != numbers.len() || numbers.iter().zip(&found).any(|(&a, &b)| differ(a, b)) {
            return Some(Blame::of_numbers(&name, &numbers, &found));
        }
    }
    None
}

fn quantities(explanation: &Explanation) -> Vec<Quantity> {
    match &explanation.detail {
        Detail::Phong(surface) => of_surface(surface),
        Detail::Trace(tree) => {
            let added = tree
                .rays
                .iter()
                .map(|ray| (of(ray, "the light added by"), ray.contribution.into()));
            tree.rays.iter().flat_map(of_ray).chain(added).collect()
        }
        Detail::Wave(_) => Vec::new(),
    }
}

fn of_surface(surface: &Surface) -> Vec<Quantity> {
    let terms = &surface.terms;
    let named = [
        ("the normal", surface.normal),
        ("the emission term", terms.emission),
        ("the ambient term", terms.ambient),
        ("the diffuse term", terms.diffuse),
        ("the specular term", terms.specular),
        ("what is added to the four terms", terms.other.unwrap_or_default()),
    ];
    named.map(|(name, value)| (name.into(), value.into())).into()
}

fn of(ray: &Ray, quantity: &str) -> String {
    format!("{quantity} ray {} ({})", ray.id, format!("{:?}", ray.kind).to_lowercase())
}

fn of_ray(ray: &Ray) -> Vec<Quantity> {
    let mut quantities = vec![
        (of(ray, "the direction of"), ray.direction.into()),
        (of(ray, "the distance t of"), ray.t.into_iter().collect()),
    ];
    if ray.kind != RayKind::Shadow {
        quantities.extend(ray.normal.map(|normal| (of(ray, "the normal met by"), normal.into())));
        quantities.extend(ray.fresnel.map(|share| (of(ray, "the Fresnel weight of"), vec![share])));
    }
    quantities
}

/// What the step that went wrong was given.
pub fn stencil(cell: &Cell) -> String {
    let named = [
        ("h", cell.height),
        ("previous", cell.previous),
        ("left", cell.left),
        ("right", cell.right),
        ("up", cell.up),
        ("down", cell.down),
        ("courant2", cell.courant2),
        ("drag", cell.drag),
    ];
    named
        .map(|(name, value)| format!("{name} = {}", crate::explain::report::figures(value)))
        .join(", ")
}
