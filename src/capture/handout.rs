//! A lesson as an HTML page that needs no other file: for the students, for the class to fill in, or for the speaker.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::{encode_double_quoted_attribute, encode_text};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

use crate::core::tex::{
    Formula, Span, {self},
};
use crate::core::{NewFile, host};
use crate::io;
use crate::scene::{Lesson, LessonSlide, Scene};

const STYLE: &str = "\
body { font: 17px/1.5 system-ui, sans-serif; color: #1b2230; background: #fff; max-width: 46em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.2em; color: #17559b; margin: 2em 0 0; break-after: avoid }
figure { margin: 1em 0; break-inside: avoid }
img { display: block; width: 100%; height: auto; border-radius: 6px }
figcaption { margin: .5em 0; white-space: pre-line; overflow-wrap: anywhere }
.question { border-left: 4px solid #d98a00; padding-left: .8em }
.question img { width: 55% }
ol { list-style: upper-alpha; margin: .3em 0 }
.room { height: 6.6em; background: repeating-linear-gradient(#fff 0 2.1em, #9aa3b2 2.1em 2.2em); print-color-adjust: exact }
aside { background: #fff6e0; padding: .5em .8em; white-space: pre-line }
pre { background: #f1f3f7; padding: .8em; white-space: pre-wrap; font-size: .8em }";

#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    Handout,
    /// Only the questions, with room to answer.
    Worksheet,
    /// The handout with the speaker's notes.
    Notes,
}

impl Sheet {
    /// Those that the lesson has anything for.
    pub fn all_of(lesson: &Lesson) -> Vec<Self> {
        let any = |has: fn(&LessonSlide) -> bool| lesson.slides.iter().any(has);
        let others = [
            any(|slide| slide.is_question).then_some(Self::Worksheet),
            any(|slide| !slide.notes.is_empty()).then_some(Self::Notes),
        ];
        [Self::Handout].into_iter().chain(others.into_iter().flatten()).collect()
    }

    pub fn path(self, folder: &Path) -> PathBuf {
        folder.join(["handout.html", "worksheet.html", "notes.html"][self as usize])
    }
}

/// It is written as it goes, since a long lesson's pictures would fill the memory.
pub struct Page {
    sheet: Sheet,
    path: PathBuf,
    file: Box<dyn NewFile>,
    heading: String,
}

impl Page {
    pub fn start(sheet: Sheet, lesson: &Lesson, folder: &Path) -> Result<Self> {
        let path = sheet.path(folder);
        let mut file = host().create(&path).with_context(|| io::cannot("write", &path))?;
        writeln!(file, "<!doctype html>\n<meta charset=\"utf-8\">")?;
        writeln!(file, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
        writeln!(
            file,
            "<title>{}</title>\n<style>\n{STYLE}\n</style>",
            encode_text(&tex::plain(&lesson.title))
        )?;
        let lead = if sheet == Sheet::Worksheet {
            format!("Name: {}", "_".repeat(40))
        } else {
            html(&lesson.description)
        };
        writeln!(file, "<h1>{}</h1>\n<p>{lead}</p>", html(&lesson.title))?;
        Ok(Self { sheet, path, file, heading: lesson.title.clone() })
    }

    /// `png` is the slide's picture with no words on it.
    pub fn add(&mut self, slide: &LessonSlide, scene: &Scene, png: &[u8]) -> Result<()> {
        if self.sheet == Sheet::Worksheet && !slide.is_question {
            return Ok(());
        }
        let mut text = String::new();
        if std::mem::replace(&mut self.heading, slide.title.clone()) != slide.title {
            writeln!(text, "<h2>{}</h2>", html(&slide.title))?;
        }
        let (class, label) =
            if slide.is_question { ("question", "Predict.") } else { ("answer", "") };
        let right = ('A'..).zip(&scene.slide.choices).find(|(_, choice)| choice.right);
        writeln!(
            text,
            "<figure class=\"{class}\">\n<img alt=\"{}\" src=\"data:image/png;base64,{}\">\n<figcaption><b>{}. {label}{}</b> {}</figcaption>",
            encode_double_quoted_attribute(&tex::plain(&slide.title)),
            BASE64_STANDARD.encode(png),
            slide.step,
            right.map_or(String::new(), |(letter, _)| format!("{letter} is right.")),
            html(&scene.description),
        )?;
        if slide.is_question && !scene.slide.choices.is_empty() {
            let items =
                scene.slide.choices.iter().map(|choice| format!("<li>{}</li>", html(&choice.text)));
            writeln!(text, "<ol>{}</ol>", String::from_iter(items))?;
        }
        for shader in scene.shaders.iter().filter(|shader| shader.show) {
            writeln!(text, "<pre>{}</pre>", encode_text(shader.code.trim_end()))?;
        }
        match self.sheet {
            Sheet::Worksheet => text += "<div class=\"room\"></div>\n",
            Sheet::Notes if !slide.is_question && !slide.notes.is_empty() => {
                writeln!(text, "<aside>{}</aside>", html(&slide.notes))?
            }
            _ => {}
        }
        Ok(writeln!(self.file, "{text}</figure>")?)
    }

    pub fn finish(self) -> Result<()> {
        self.file.commit(true).with_context(|| io::cannot("write", &self.path))
    }
}

/// Words, with their formulas as MathML.
fn html(text: &str) -> String {
    let part = |span| match span {
        Span::Text(text) => encode_text(text).into_owned(),
        Span::Formula(formula) => {
            mathml(formula).unwrap_or_else(|| encode_text(formula.typed).into())
        }
    };
    tex::spans(text).into_iter().map(part).collect()
}

/// The converter leaves some `<` as they are, so its output is taken only if every tag in it is MathML's.
fn mathml(formula: Formula) -> Option<String> {
    formula.parse().ok()?;
    let (storage, mut mathml) = (Storage::new(), String::new());
    let events = Parser::new(formula.tex(), &storage).collect::<Result<Vec<_>, _>>().ok()?;
    let display_mode = if formula.is_display() { DisplayMode::Block } else { DisplayMode::Inline };
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    push_mathml(&mut mathml, events.into_iter().map(Ok::<_, std::fmt::Error>), config).ok()?;
    let mathml = mathml.replace("><</mo>", ">&lt;</mo>");
    let tag = r#"</?m(ath|row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|under|over|underover|table|tr|td|padded|phantom)( (?:display|displaystyle|scriptlevel|style|class|width|height|depth|mathvariant|stretchy|symmetric|movablelimits|minsize|maxsize|lspace|rspace|accent|linethickness|largeop|form)="[^"<>&]*")* ?/?>"#;
    let rest =
        regex_lite::Regex::new(tag).expect("it is valid").replace_all(&mathml, "").into_owned();
    (!rest.contains('<')).then_some(mathml)
}
