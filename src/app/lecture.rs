//! A lesson that is open, and the place in it.

use std::path::PathBuf;

use super::open_scene::OpenScene;
use crate::io::Inputs;
use crate::scene::{Edit, Lesson, Slide};

pub struct Lecture {
    pub source: PathBuf,
    pub sets: Vec<Edit>,
    pub lesson: Lesson,
    pub slide: usize,
    /// Its files, as they were when it was read.
    pub watched: Inputs,
    /// The slide's heading, by which it is known.
    pub heading: Slide,
    /// While a sweep runs: how far it has got, from 0 to 1.
    pub swept: Option<f64>,
}

impl Lecture {
    pub fn new(open_scene: &OpenScene, lesson: Lesson, slide: usize) -> Self {
        let slide = slide.min(lesson.slides.len() - 1);
        Self {
            watched: Inputs::clone(&open_scene.inputs),
            source: open_scene.source.clone(),
            sets: open_scene.sets.clone(),
            lesson,
            slide,
            heading: Slide::default(),
            swept: None,
        }
    }
}
