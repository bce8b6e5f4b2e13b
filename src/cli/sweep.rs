//! `raywave sweep`.

use anyhow::{Result, ensure};
use pollster::FutureExt;
use serde_json::json;

use super::args::SweepOptions;
use super::output::{note, print_result};
use super::progress::Bar;
use crate::capture::{SweepTable, picture_of_plots};
use crate::io::{
    Inputs, {self},
};

pub fn run(SweepOptions { shot, over, count, reading, output, json }: SweepOptions) -> Result<()> {
    ensure!(
        io::extension(&output).as_deref() == Some("csv"),
        "the table is a .csv file, and {} is not",
        output.display()
    );
    ensure!(reading.len() <= 8, "a sweep takes at most 8 readings");
    let ((renderer, inputs), plot) =
        (Inputs::of(|| shot.renderer(None)), output.with_extension("png"));
    let renderer = renderer?;
    [&output, &plot].into_iter().try_for_each(|path| inputs.protect_from(path))?;
    let (mut table, mut bar) =
        (SweepTable::new(renderer.scene(), &over, &reading)?, Bar::default());
    table
        .fill(&renderer.resources, renderer.document(), &over, count, &mut |task, done| {
            bar.show(task, done)
        })
        .block_on()?;
    drop(bar);
    for column in table.0.iter().filter(|column| column.values.contains(&None)) {
        note(format_args!(
            "warning: {} has empty cells; the waves may not have arrived, so try more --steps",
            column.name
        ));
    }
    table.write_csv(&output)?;
    picture_of_plots(&renderer.resources.gpu, &table.plots()).block_on()?.write(&plot)?;
    let columns = table
        .0
        .iter()
        .map(|column| json!({"name": column.name, "unit": column.unit, "values": column.values}));
    let files = [output, plot].map(|path| path.display().to_string());
    print_result(json, &json!({"files": files, "columns": Vec::from_iter(columns)}), || {
        files.join("\n")
    })
}
