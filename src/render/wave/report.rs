//! One step of a cell in words.

use super::explanation::CellStep;
use crate::render::explain::{Section, number_line, section};

/// The card draws the stencil as a cross, so only a terminal needs it listed.
pub fn describe_step(cell: &CellStep, list_stencil: bool) -> Vec<Section> {
    let laplacian = cell.left + cell.right + cell.up + cell.down - 4.0 * cell.height;
    let pull = if cell.cutoff2 > 0.0 { " - K h" } else { "" };
    let formula = &*match cell.drag {
        0.0 => format!(r"$2h - \text{{previous}} + C^2 × \text{{difference}}{pull}$"),
        _ => format!(
            r"$(2h - (1 - g)\,\text{{previous}} + C^2 × \text{{difference}}{pull}) / (1 + g)$"
        ),
    };
    let [about_courant, about_drag] = match cell.absorbing_walls {
        0 => [
            r"the Courant number, squared: $(c\,dt / dx)^2$",
            r"the damping term: $\text{damping} × dt / 2$",
        ],
        _ => [
            r"$(c\,dt / dx)^2$ over the share of the cell that the wall leaves",
            "the damping term, with what the absorbing wall takes",
        ],
    };
    let mut step = vec![
        number_line("previous", cell.previous, ""),
        number_line(
            "difference",
            laplacian,
            match cell.is_on_string {
                true => r"$\text{left} + \text{right} - 2h$, the curvature times $dx^2$",
                false => {
                    r"$\text{left} + \text{right} + \text{up} + \text{down} - 4h$, the Laplacian times $dx^2$"
                }
            },
        ),
        number_line("$C^2$", cell.courant2, about_courant),
    ];
    step.extend((cell.drag != 0.0).then(|| number_line("$g$", cell.drag, about_drag)));
    step.extend(
        (cell.cutoff2 > 0.0)
            .then(|| number_line("$K$", cell.cutoff2, r"the cutoff's term: $(2\pi f_c\,dt)^2$")),
    );
    for (kind, count) in
        [("free walls", cell.free_walls), ("absorbing walls", cell.absorbing_walls)]
    {
        let why = "each stands in the stencil at the cell's own height, so no slope crosses it";
        step.extend((count > 0 && !cell.held).then(|| number_line(kind, count.into(), why)));
    }
    let why = match cell.substeps {
        _ if cell.held => "a wall or fixed edge holds it at 0".into(),
        1 if cell.next == cell.stencil_result => String::new(),
        1 => "with what a source or a raindrop adds".into(),
        substeps => format!("after the whole step, which is split in {substeps}"),
    };
    step.extend(
        (!why.is_empty()).then(|| number_line("stencil gives", cell.stencil_result, formula)),
    );
    step.push(number_line("next", cell.next, if why.is_empty() { formula.into() } else { why }));
    let [reads, writes] = [cell.reads, 1 - cell.reads].map(|half| ["ping", "pong"][half]);
    vec![
        section(
            "The stencil",
            cell.stencil()
                .filter(|_| list_stencil)
                .map(|(label, _, value)| number_line(label, value, "")),
        ),
        section(format!("One step reads {reads} and writes {writes}"), step),
    ]
}
