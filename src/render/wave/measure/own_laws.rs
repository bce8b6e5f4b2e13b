//! A scene's own laws, set against the water.

use anyhow::Result;

use super::findings::{Experiment, Finding};
use crate::scene::rays::Imaging;
use crate::scene::{Law, LawPlot, Quantity, RayShape, RaySource};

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
        findings.extend(self.check_lens_equation());
        Ok(findings)
    }

    /// Sets the place where each object's principal rays meet against the lens equation. That holds near
    /// the axis, so the same is done for an object of a thousandth of the height.
    fn check_lens_equation(&self) -> Vec<Finding> {
        let wave = self.wave();
        let finding = |rays: &RaySource, what: &str, share: f64| {
            let axis = Imaging::of(wave, rays.position)?.lens.axis;
            let [along, across] = axis.to_own(rays.position);
            let rays =
                RaySource { position: axis.to_tank([along, share * across]), ..rays.clone() };
            let bundle = &self.tank.rays(&[rays]).bundles[0];
            let imaging = bundle.imaging?;
            Some(Finding {
                what: format!("$v$, {what}"),
                theory: imaging.image_distance(),
                measured: bundle
                    .focus
                    .as_ref()
                    .map(|focus| imaging.lens.distance_of_image(focus.at)),
                unit: wave.length_unit.clone(),
            })
        };
        let objects = wave.rays.iter().filter(|rays| rays.shape == RayShape::Principal);
        objects
            .flat_map(|rays| [finding(rays, "paraxial", 1e-3), finding(rays, "as drawn", 1.0)])
            .flatten()
            .collect()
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
