//! A scene's own laws, set against the water.

use anyhow::Result;

use super::findings::{Experiment, Finding};
use crate::scene::{Law, LawPlot, Quantity};

impl Experiment<'_> {
    /// A row for each law that is not only drawn. One that cannot be worked out has no numbers.
    pub async fn check_own_laws(&self) -> Result<Vec<Finding>> {
        let (scene, mut findings) = (&self.tank.resolved().scene, Vec::new());
        for law in scene.laws.iter().filter(|law| law.plot == LawPlot::None) {
            let value = async |formula: &str| match Quantity::of(scene, formula, None) {
                Ok(quantity) => self.evaluate_in(&quantity, &law.unit).await,
                Err(_) => Ok(None),
            };
            findings.push(Finding {
                what: law.name.clone().unwrap_or_else(|| law.theory.clone()),
                theory: value(&law.theory).await?.unwrap_or(f64::NAN),
                measured: value(law.measured.as_deref().unwrap_or_default()).await?,
                unit: law.unit.clone(),
            });
        }
        Ok(findings)
    }

    /// The law at the same places as the `measured` curve.
    pub async fn curve_of(&self, law: &Law, measured: &[[f64; 2]]) -> Result<Vec<[f64; 2]>> {
        let Ok(quantity) = Quantity::of(&self.tank.resolved().scene, &law.theory, law.variable())
        else {
            return Ok(Vec::new());
        };
        let readings = self.readings_for(&quantity).await?;
        let curve =
            Vec::from_iter(measured.iter().map(|&[x, _]| [x, quantity.value(&readings, x)]));
        let total = |curve: &[[f64; 2]]| {
            curve.iter().map(|[_, y]| y.abs()).filter(|y| y.is_finite()).sum::<f64>()
        };
        let scale = if law.fit { total(measured) / total(&curve) } else { 1.0 };
        Ok(curve.into_iter().map(|[x, y]| [x, scale * y]).collect())
    }
}
