//! The scene graph: each object's matrix, with those of its parents.

use std::collections::HashMap;

use cgmath::{InnerSpace, Matrix, Matrix4, SquareMatrix};

use super::rules::{RuleViolation, require};
use super::transforms::{Factor, TransformStep};
use super::world::Object;
use crate::core::{fold, linear_part, nearest};
use crate::scene::key;

const MAX_GENERATIONS: usize = 256;
const MAX_TRANSFORMS: usize = 32;

/// What acts on an object after its own `scale`, `rotation` and `position`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub outer: Matrix4<f64>,
    pub parent: Option<usize>,
}

fn product(factors: impl Iterator<Item = Factor>) -> Matrix4<f64> {
    factors.fold(Matrix4::identity(), |so_far, (_, next)| next * so_far)
}

impl Object {
    /// The factors of its own matrix, in the order in which they act. Those keys that do nothing are left out.
    pub fn factors(&self) -> impl Iterator<Item = Factor> {
        self.inner_factors().chain(self.outer_factors())
    }

    fn inner_factors(&self) -> impl Iterator<Item = Factor> {
        let unless = |value: [f64; 3], neutral: f64| (value != [neutral; 3]).then_some(value);
        let (scale, rotate) = (unless(self.scale, 1.0), unless(self.rotation, 0.0));
        TransformStep { scale, rotate, translate: unless(self.position, 0.0) }.factors()
    }

    fn outer_factors(&self) -> impl Iterator<Item = Factor> {
        let matrix = self.matrix.map(|rows| ("A", Matrix4::from(rows).transpose()));
        self.transforms.iter().flat_map(TransformStep::factors).chain(matrix)
    }

    /// From its own space to its parent's.
    pub fn local_matrix(&self) -> Matrix4<f64> {
        product(self.factors())
    }

    /// The part of that which comes after `position`.
    pub fn outer_matrix(&self) -> Matrix4<f64> {
        product(self.outer_factors())
    }
}

pub fn frames_of(objects: &[Object]) -> Result<Vec<Frame>, RuleViolation> {
    let parents = parents_of(objects)?;
    let mut frames: Vec<Option<Frame>> = vec![None; objects.len()];
    for index in 0..objects.len() {
        let unknown = std::iter::successors(Some(index), |&child| parents[child]);
        let line = Vec::from_iter(
            unknown.take_while(|&one| frames[one].is_none()).take(MAX_GENERATIONS + 1),
        );
        let key = || key!(objects[index].parent);
        if line.len() > MAX_GENERATIONS {
            let message = format!(
                "{} leads round in a circle, or past {MAX_GENERATIONS} parents; remove one `parent`",
                key()
            );
            return Err(RuleViolation::new(&[&key()], message));
        }
        for one in line.into_iter().rev() {
            let above = parents[one].and_then(|parent| {
                Some(frames[parent]?.outer * product(objects[parent].inner_factors()))
            });
            let outer = above.unwrap_or(Matrix4::identity()) * objects[one].outer_matrix();
            check(one, &objects[one], &outer)?;
            frames[one] = Some(Frame { outer, parent: parents[one] });
        }
    }
    Ok(frames.into_iter().flatten().collect())
}

fn parents_of(objects: &[Object]) -> Result<Vec<Option<usize>>, RuleViolation> {
    if objects.iter().all(|object| object.parent.is_none()) {
        return Ok(vec![None; objects.len()]);
    }
    let named = objects
        .iter()
        .zip(0..)
        .filter_map(|(object, index)| Some((fold(object.name.as_ref()?), index)));
    let places = HashMap::<String, usize>::from_iter(named);
    let parent_of = |(index, object): (usize, &Object)| {
        let Some(name) = &object.parent else { return Ok(None) };
        places.get(&fold(name)).map(|&place| Some(place)).ok_or_else(|| {
            let key = key!(objects[index].parent);
            let near = nearest(name, objects.iter().filter_map(|other| other.name.as_deref()));
            let mend = near.map_or("give the parent a `name`".into(), |near| {
                format!("did you mean \"{near}\"?")
            });
            RuleViolation::new(
                &[&key],
                format!("{key} is \"{name}\", and no object has that name; {mend}"),
            )
        })
    };
    objects.iter().enumerate().map(parent_of).collect()
}

fn check(index: usize, object: &Object, outer: &Matrix4<f64>) -> Result<(), RuleViolation> {
    if object.transforms.is_empty() && object.matrix.is_none() && object.parent.is_none() {
        return Ok(());
    }
    let key = key!(objects[index]);
    let keys: [&str; 3] = [&key.transforms(), &key.matrix(), &key.parent()];
    require(object.transforms.len() <= MAX_TRANSFORMS, &keys[..1], || {
        format!("{key} has more than the limit of {MAX_TRANSFORMS} transforms; remove some")
    })?;
    for (number, step) in object.transforms.iter().enumerate() {
        let key = key.transforms().entry(number);
        require(
            step.factors().count() == 1,
            &[&key, &key.translate(), &key.rotate(), &key.scale()],
            || {
                format!(
                    "{key} must have just one of translate, rotate and scale; give each its own entry"
                )
            },
        )?;
    }
    require(object.transforms.is_empty() || object.matrix.is_none(), &keys[..2], || {
        format!("{key} has both transforms and a matrix; remove one")
    })?;
    require(object.matrix.is_none_or(|rows| rows[3] == [0.0, 0.0, 0.0, 1.0]), &keys[1..2], || {
        format!(
            "{key}.matrix must end with the row [0, 0, 0, 1]; the translation goes in the last column"
        )
    })?;
    let (axes, whole) = (linear_part(outer), outer * product(object.inner_factors()));
    let lengths = [0, 1, 2].map(|axis| axes[axis].magnitude());
    require(axes.determinant().abs() > 1e-9 * lengths.iter().product::<f64>(), &keys, || {
        format!("the matrix of {key} flattens it, and so has no inverse; keep its three axes apart")
    })?;
    let fits = (0..3)
        .all(|axis| (1e-9..=1e9).contains(&whole[axis].magnitude()) && whole.w[axis].abs() <= 1e9);
    require(fits, &keys, || {
        format!(
            "the matrix of {key} takes it past the limits, which are a scale from 1e-9 to 1e9 and a position within 1e9"
        )
    })
}
