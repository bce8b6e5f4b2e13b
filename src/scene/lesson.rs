//! Lessons: steps that each change the scene, worked out beforehand into whole scenes, so that
//! going to a slide never depends on where the lecturer has been.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use toml::{Table, Value};

use super::assign::as_number;
use super::document::{Document, Sections};
use super::edit::Edit;
use super::file_cache::FileCache;
use super::layer::{Layer, take};
use super::layered::Layered;
use super::settings::Scene;
use super::slide::{Choice, MAX_CHOICES};
use super::study::CompareMode;
use super::sweep::Sweep;
use super::typed_key::Key;
use crate::core::{fold, nearest, tex};
use crate::scene::key;

pub const MAX_STEPS: usize = 500;

const STEP_KEYS: [&str; 14] = [
    "title", "caption", "question", "base", "set", "reveal", "inspect", "wipe", "sweep", "pause",
    "sliders", "choices", "answer", "notes",
];

#[derive(Debug)]
pub struct Lesson {
    pub title: String,
    pub description: String,
    /// One for each step, with another before it if the step has a question.
    pub slides: Vec<LessonSlide>,
    pub(super) cache: FileCache,
}

/// One press of the clicker.
#[derive(Debug)]
pub struct LessonSlide {
    /// Counted from 1.
    pub step: usize,
    pub is_question: bool,
    /// Its heading.
    pub title: String,
    /// Its caption, or its question.
    pub words: String,
    /// For the speaker. They are in no scene, and so in no picture.
    pub notes: String,
    /// With the seconds that it takes. The slide's own scene is where it ends.
    pub sweep: Option<(Sweep, f64)>,
    /// Whether the window holds the water at `render.steps`, and does not run it from the start.
    pub paused: bool,
    sections: Sections,
}

impl Lesson {
    /// `start` is the scene at the top of the file. The warnings are of formulas that cannot be typeset or worked out.
    pub(crate) fn read(
        layer: &Rc<Layer>,
        title: Option<Value>,
        steps: Value,
        start: Layered,
        cache: FileCache,
        edits: &[Edit],
    ) -> Result<(Self, Vec<String>)> {
        let steps = steps.as_array().filter(|steps| (1..=MAX_STEPS).contains(&steps.len()));
        let steps = steps.ok_or_else(|| {
            layer.error(
                &["steps"],
                &format!("a lesson has from 1 to {MAX_STEPS} steps, each under [[steps]]"),
            )
        })?;
        let stem = layer.path.as_deref().and_then(Path::file_stem).unwrap_or_default();
        let title = match title {
            None => stem.to_string_lossy().into(),
            Some(Value::String(title)) => title,
            Some(_) => return Err(layer.error(&["title"], "title must be text in quotes")),
        };
        let description = start.tree.get("description").and_then(Value::as_str).unwrap_or_default();
        let warnings = tex::faults(&title)
            .into_iter()
            .map(|fault| layer.error(&["title"], &fault).to_string());
        let warnings = warnings.chain(start.formula_faults()).collect();
        let lesson = Self { title, description: description.into(), slides: Vec::new(), cache };
        let mut reader = Reader {
            layer,
            edits,
            count: steps.len(),
            heading: lesson.title.clone(),
            lesson,
            scene: start,
            index: 0,
            warnings,
            notes: String::new(),
        };
        for (index, step) in steps.iter().enumerate() {
            reader.index = index;
            reader.step(step)?;
        }
        Ok((reader.lesson, reader.warnings))
    }

    pub fn document(&self, slide: usize) -> Result<Document> {
        Document::from_sections(self.slides[slide].sections.clone(), &self.cache)
    }

    pub fn steps(&self) -> usize {
        self.slides.last().map_or(0, |slide| slide.step)
    }

    /// The first slide of a step, counted from 1, and its last.
    pub fn slides_of(&self, step: usize) -> Result<[usize; 2]> {
        let first = self.slides.iter().position(|slide| slide.step == step);
        let first = first.ok_or_else(|| {
            anyhow!("there is no step {step}: the lesson has 1 to {}", self.steps())
        })?;
        Ok([first, first + usize::from(self.slides[first].is_question)])
    }
}

struct Reader<'a> {
    layer: &'a Rc<Layer>,
    edits: &'a [Edit],
    count: usize,
    lesson: Lesson,
    warnings: Vec<String>,
    /// What the next step starts from, and the title that it keeps unless it has its own.
    scene: Layered,
    heading: String,
    notes: String,
    index: usize,
}

impl Reader<'_> {
    fn error(&self, trail: &[&str], message: &str) -> anyhow::Error {
        let (index, step) = (self.index.to_string(), self.index + 1);
        self.layer
            .error(&[&["steps", &index], trail].concat(), &format!("in step {step}, {message}"))
    }

    /// Merges changes that the step has under `key`.
    fn merge(&self, scene: &mut Layered, key: &str, changes: &Value) -> Result<()> {
        scene.merge(self.layer, &["steps", &self.index.to_string(), key], changes)
    }

    fn apply(
        &self,
        scene: &mut Layered,
        key: &str,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Result<()> {
        let changes: Table = edits.into_iter().map(|edit| (edit.key, edit.value)).collect();
        self.merge(scene, key, &changes.into())
    }

    fn refuse_others(&self, table: &Table, within: &[&str], known: &[&str]) -> Result<()> {
        let Some(key) = table.keys().find(|key| !known.contains(&&*fold(key))) else {
            return Ok(());
        };
        let is_of_scene = Scene::fields().iter().any(|field| field.name == fold(key));
        let mend = match is_of_scene && within.is_empty() {
            true => format!("a change to the scene goes in `set`, as in set.{key}"),
            false => format!(
                "did you mean `{}`?",
                nearest(key, known.iter().copied()).unwrap_or_default()
            ),
        };
        Err(self.error(&[within, &[key]].concat(), &format!("unknown key `{key}`; {mend}")))
    }

    fn text(&mut self, key: &str, value: Option<Value>) -> Result<Option<String>> {
        let Some(value) = value else { return Ok(None) };
        let text = value
            .as_str()
            .ok_or_else(|| self.error(&[key], &format!("{key} must be text in quotes")))?;
        let faults = Vec::from_iter(
            tex::faults(text).iter().map(|fault| self.error(&[key], fault).to_string()),
        );
        self.warnings.extend(faults);
        Ok(Some(text.trim().into()))
    }

    /// The right one is given by its letter.
    fn choices(
        &mut self,
        choices: Option<Value>,
        answer: Option<Value>,
        is_asked: bool,
    ) -> Result<Vec<Choice>> {
        let texts = match (choices, &answer) {
            (None, None) => return Ok(Vec::new()),
            (Some(Value::Array(texts)), _)
                if is_asked && (2..=MAX_CHOICES).contains(&texts.len()) =>
            {
                texts
            }
            _ => {
                return Err(self.error(
                    &["choices"],
                    &format!("write a question, and from 2 to {MAX_CHOICES} choices, as in choices = [\"Up\", \"Down\"]"),
                ));
            }
        };
        let letters = || ('a'..).take(texts.len()).map(String::from);
        let right = answer
            .as_ref()
            .and_then(Value::as_str)
            .and_then(|answer| letters().position(|letter| letter == fold(answer)));
        let at = if answer.is_some() { "answer" } else { "choices" };
        let right = right.ok_or_else(|| {
            self.error(&[at], "give the letter of the right choice, as in answer = \"B\"")
        })?;
        let choice = |(index, text)| {
            Ok(Choice {
                text: self.text("choices", Some(text))?.unwrap_or_default(),
                right: index == right,
            })
        };
        texts.into_iter().enumerate().map(choice).collect()
    }

    fn step(&mut self, step: &Value) -> Result<()> {
        let step =
            step.as_table().ok_or_else(|| self.error(&[], "write the step under [[steps]]"))?;
        self.refuse_others(step, &[], &STEP_KEYS)?;
        let mut step = step.clone();
        let [
            title,
            caption,
            question,
            base,
            set,
            reveal,
            inspect,
            wipe,
            sweep,
            pause,
            sliders,
            choices,
            answer,
            notes,
        ] = STEP_KEYS.map(|key| take(&mut step, key));
        if let Some(twin) = step.keys().next() {
            return Err(self.error(&[twin], &format!("`{twin}` is given twice; remove one")));
        }
        let caption = self.text("caption", caption)?;
        let caption =
            caption.ok_or_else(|| self.error(&[], "there is no caption; add caption = \"...\""))?;
        let paused = pause.map_or(Some(false), |pause| pause.as_bool());
        let paused = paused.ok_or_else(|| self.error(&["pause"], "pause must be true or false"))?;
        let sweep = sweep.map(|sweep| self.sweep(&sweep)).transpose()?;
        self.heading = self.text("title", title)?.unwrap_or(self.heading.clone());

        self.notes = self.text("notes", notes)?.unwrap_or_default();
        let choices = self.choices(choices, answer, question.is_some())?;

        let mut scene = self.scene.clone();
        if let Some(base) = base {
            scene = Layered::new(self.layer.name.as_ref());
            let trail = ["steps", &self.index.to_string(), "base"];
            scene.read_base(self.layer, &trail, &base, &mut self.lesson.cache, &mut Vec::new())?;
        }
        set.map_or(Ok(()), |set| self.merge(&mut scene, "set", &set))?;
        self.apply(&mut scene, "sweep", sweep.iter().map(|(sweep, _)| sweep.at(0.0)))?;

        if let Some(question) = self.text("question", question)? {
            // Running water would give the answer away.
            let mut asked = scene.clone();
            self.apply(&mut asked, "question", (!paused).then(|| key!(render.steps).to(0)))?;
            let open = choices.iter().map(|choice| Choice { right: false, ..choice.clone() });
            self.apply(&mut asked, "choices", [key!(slide.choices).to(open.collect())])?;
            self.add(asked, question, true, None, true)?;
        }
        reveal.map_or(Ok(()), |reveal| self.merge(&mut scene, "reveal", &reveal))?;
        if let Some((sweep, _)) = &sweep {
            scene.finish(&self.lesson.cache)?;
            self.apply(&mut scene, "sweep", [sweep.at(1.0)])?;
        }
        self.scene = scene.clone();

        // Like the inspector and the wipe, they are this step's alone, and would give an answer away.
        self.apply(&mut scene, "sliders", sliders.map(|list| key!(sliders).cast().to(list)))?;
        if let Some(spot) = inspect {
            let is_tank = scene.tree.get("view").and_then(Value::as_str) == Some("wave");
            let reach = spot.as_array().into_iter().flatten().filter_map(as_number).zip([4.0, 1.0]);
            if !is_tank && reach.into_iter().any(|(along, most)| along.abs() > most) {
                return Err(self.error(
                    &["inspect"],
                    "inspect lies outside the picture; [0, 0] is the centre, and [0, 1] the top",
                ));
            }
            let key: Key =
                if is_tank { key!(inspect.cell).cast() } else { key!(inspect.at).cast() };
            self.apply(&mut scene, "inspect", [key.to(spot), key!(inspect.show).to(true)])?;
        }
        if let Some(changes) = wipe {
            self.apply(&mut scene, "wipe", [key!(compare.set).to(Table::new())])?;
            self.apply(
                &mut scene,
                "wipe",
                [key!(compare.set).cast().to(changes), key!(compare.mode).to(CompareMode::Wipe)],
            )?;
        }
        self.apply(&mut scene, "choices", [key!(slide.choices).to(choices)])?;
        self.add(scene, caption, false, sweep, paused)
    }

    fn sweep(&self, sweep: &Value) -> Result<(Sweep, f64)> {
        const KEYS: [&str; 5] = ["key", "from", "to", "seconds", "geometric"];
        let wrong = |message: &str| self.error(&["sweep"], message);
        let form = || wrong("write sweep = { key = \"camera.fov\", from = 20, to = 60 }");
        let mut table = sweep.as_table().ok_or_else(form)?.clone();
        self.refuse_others(&table, &["sweep"], &KEYS)?;
        let [Some(Value::String(key)), Some(from), Some(to), seconds, geometric] =
            KEYS.map(|key| take(&mut table, key))
        else {
            return Err(form());
        };
        let seconds = seconds.as_ref().map_or(Some(5.0), as_number);
        let seconds = seconds.filter(|seconds| (0.1..=3600.0).contains(seconds));
        let geometric = geometric.map_or(Some(false), |switch| switch.as_bool());
        let geometric = geometric.ok_or_else(|| wrong("geometric must be true or false"))?;
        Ok((
            Sweep::new(&key, &from, &to, geometric).map_err(wrong)?,
            seconds.ok_or_else(|| wrong("seconds must be a number from 0.1 to 3600"))?,
        ))
    }

    fn add(
        &mut self,
        mut scene: Layered,
        words: String,
        is_question: bool,
        sweep: Option<(Sweep, f64)>,
        paused: bool,
    ) -> Result<()> {
        let step = self.index + 1;
        let heading = [
            key!(description).to(words.clone()),
            key!(slide.title).to(self.heading.clone()),
            key!(slide.place).to(format!("{step} of {}", self.count)),
            key!(slide.question).to(is_question),
            key!(display.overlays).to(true),
        ];
        self.apply(&mut scene, "caption", heading)?;
        let scene =
            scene.with(self.edits).map_err(|error| error.context(format!("in step {step}")))?;
        let document = scene.finish(&self.lesson.cache)?;
        self.lesson.cache.add(document.cache());
        let faults = Vec::from_iter(
            scene.law_faults(&document).into_iter().filter(|fault| !self.warnings.contains(fault)),
        );
        self.warnings.extend(faults);
        let sections = document.sections(self.lesson.slides.last().map(|before| &before.sections));
        self.lesson.slides.push(LessonSlide {
            step,
            is_question,
            title: self.heading.clone(),
            notes: self.notes.clone(),
            words,
            sweep,
            paused,
            sections,
        });
        Ok(())
    }
}
