//! What decides a program's text.

pub const FULL_SCREEN: &str = "passes/screen.vert";
pub const VERTEX_RECORDS: &str = "passes/vertex_records.frag";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProgramKey {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub defines: Vec<(&'static str, String)>,
    /// Folders of `glsl/mistakes`, whose files stand in for their namesakes in `glsl/lib`.
    pub mistakes: Vec<&'static str>,
    /// Whether `RECORD` keeps values (see `glsl/engine/record.glsl`) or compiles to nothing.
    pub recording: bool,
}

impl ProgramKey {
    /// A fragment shader that runs over the whole framebuffer.
    pub fn new(fragment: &'static str) -> Self {
        Self {
            vertex: FULL_SCREEN,
            fragment,
            defines: Vec::new(),
            mistakes: Vec::new(),
            recording: false,
        }
    }

    /// A `bool` becomes 0 or 1.
    pub fn define(self, name: &'static str, value: impl TryInto<i64>) -> Self {
        self.define_as(name, value.try_into().unwrap_or(i64::MAX).to_string())
    }

    pub fn define_as(mut self, name: &'static str, text: String) -> Self {
        self.defines.retain(|(earlier, _)| *earlier != name);
        self.defines.push((name, text));
        self
    }

    pub fn recording(&self) -> Self {
        Self { recording: true, ..self.clone() }
    }

    /// The same vertex shader, which then keeps the records.
    pub fn recording_vertices(&self) -> Self {
        Self { fragment: VERTEX_RECORDS, ..self.recording() }
    }
}

/// What all of a cache's programs are given.
#[derive(Clone)]
pub struct Environment {
    pub defines: Vec<(&'static str, String)>,
    /// The text of `generated/NAME.glsl`.
    pub generate: fn(&str) -> Option<String>,
}
