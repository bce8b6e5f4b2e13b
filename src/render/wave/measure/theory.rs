//! Picks the law that a scene asks for.

use anyhow::Result;

use super::findings::{Experiment, TheoryCheck};
use super::{conditions, fringes, motion, refraction, tones};
use crate::scene::Theory;

impl Experiment<'_> {
    pub async fn check_theory(&self) -> Result<Option<TheoryCheck>> {
        let theory_check = match self.wave().theory {
            Theory::Off => return Ok(None),
            Theory::Fringes => fringes::check(self).await,
            Theory::Snell => refraction::check(self).await,
            Theory::Doppler => motion::check(self).await,
            Theory::Drum => tones::check(self).await,
        };
        theory_check.map(Some).or_else(|error| {
            let unmet = error.downcast::<conditions::Unmet>()?;
            Ok(Some(TheoryCheck { law: unmet.to_string(), ..TheoryCheck::default() }))
        })
    }
}
