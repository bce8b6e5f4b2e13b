//! Compiles programs, and keeps them for reuse.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use glow::HasContext;

use super::context::Gpu;
use super::glsl::{
    BUILT_IN_RECORDS, Files, GIVEN, ProgramKey, Shaders, Source, UniformsAsVaryings, in_use,
    loop_guard,
};

/// Programs are specialised for each scene, so without a limit a long lecture would hoard them.
const MAX_KEPT: usize = 96;

/// A program as the driver holds it.
pub struct Linked {
    pub gpu: Rc<Gpu>,
    pub handle: glow::Program,
    pub uniforms: HashMap<String, glow::UniformLocation>,
    /// Each sampler has a texture unit of its own, since two kinds may not share one even if unused.
    pub units: HashMap<String, u32>,
}

pub struct Program {
    pub(crate) linked: Linked,
    pub name: &'static str,
    pub vertex: Source,
    pub fragment: Source,
    /// The places of the loops in the user's own code, in each of the two stages.
    pub(crate) user_loops: [Vec<String>; 2],
}

/// A vertex shader cannot keep records.
fn sources(shaders: &Shaders, key: &ProgramKey) -> Result<[Source; 2]> {
    let plain = ProgramKey { recording: false, ..key.clone() };
    Ok([shaders.gather(key.vertex, &plain)?, shaders.gather(key.fragment, key)?])
}

impl Program {
    fn new(gpu: &Rc<Gpu>, shaders: &Shaders, key: &ProgramKey) -> Result<Self> {
        let [vertex, fragment] = sources(shaders, key)?;
        let link = |stages: [&Source; 2]| Linked::new(gpu, key, stages);
        let relayed = || {
            let varyings = UniformsAsVaryings::new(&fragment, key);
            let trial = link([&vertex, &varyings.trial()]).ok()?;
            link(varyings.stages(&vertex, |name| trial.uniforms.contains_key(name)).each_ref()).ok()
        };
        // With many vertices, relaying would cost more than it saves.
        let pays = gpu.driver.is_slow_at_uniforms()
            && key.vertex == "screen.vert"
            && !shaders.replaces("screen.vert");
        let user_loops = [vertex.user_loops(), fragment.user_loops()];
        let linked = if user_loops.iter().any(|loops| !loops.is_empty()) {
            link(loop_guard::with_probes([vertex.clone(), fragment.clone()]).each_ref())?
        } else {
            // An error is reported from the text as it was written.
            pays.then(relayed).flatten().map_or_else(|| link([&vertex, &fragment]), Ok)?
        };
        Ok(Self { linked, name: key.fragment, vertex, fragment, user_loops })
    }
}

impl Linked {
    fn new(gpu: &Rc<Gpu>, key: &ProgramKey, stages: [&Source; 2]) -> Result<Self> {
        let gl = &gpu.gl;
        let handle = unsafe { gl.create_program() }.map_err(anyhow::Error::msg)?;
        let mut linked =
            Self { gpu: gpu.clone(), handle, uniforms: HashMap::new(), units: HashMap::new() };
        unsafe {
            for (stage, source) in
                [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(stages)
            {
                let shader = gl.create_shader(stage).map_err(anyhow::Error::msg)?;
                gl.attach_shader(handle, shader);
                // It lives on for as long as the program holds it.
                gl.delete_shader(shader);
                gl.shader_source(shader, &source.text);
                gl.compile_shader(shader);
                ensure!(
                    gl.get_shader_compile_status(shader),
                    "a shader does not compile:\n{}",
                    source.locate(&gl.get_shader_info_log(shader))
                );
            }
            gl.link_program(handle);
            ensure!(
                gl.get_program_link_status(handle),
                "{} and {} do not link:\n{}",
                key.vertex,
                key.fragment,
                gl.get_program_info_log(handle).trim()
            );
            gl.use_program(Some(handle));
            for uniform in (0..gl.get_active_uniforms(handle))
                .filter_map(|index| gl.get_active_uniform(handle, index))
            {
                let name = uniform.name.trim_end_matches("[0]");
                let place = gl.get_uniform_location(handle, name);
                if matches!(uniform.utype, glow::SAMPLER_2D | glow::SAMPLER_BUFFER) {
                    gl.uniform_1_i32(place.as_ref(), linked.units.len() as i32);
                    linked.units.insert(name.into(), linked.units.len() as u32);
                }
                linked
                    .uniforms
                    .extend(place.map(|place| (name.trim_end_matches(GIVEN).into(), place)));
            }
        }
        Ok(linked)
    }
}

impl Drop for Linked {
    fn drop(&mut self) {
        unsafe { self.gpu.gl.delete_program(self.handle) }
    }
}

/// The programs compiled so far.
#[derive(Clone)]
pub struct Programs {
    gpu: Rc<Gpu>,
    shaders: Rc<RefCell<Shaders>>,
    /// A scene's own shader files.
    own: Files,
    kept: Rc<RefCell<Kept>>,
}

/// By the scene's own files, and then by recipe.
type Kept = HashMap<Files, HashMap<ProgramKey, Rc<Program>>>;

impl Programs {
    pub fn new(gpu: Rc<Gpu>, shaders: Shaders) -> Self {
        Self { gpu, shaders: Rc::new(shaders.into()), own: Files::new(), kept: Rc::default() }
    }

    /// The same programs, but for those that a scene's own files change.
    pub fn with_own(&self, own: Files) -> Result<Self> {
        let in_use = in_use(&own);
        if let Some(name) = own.keys().find(|name| !in_use.contains_key(*name)) {
            let near = Shaders::nearest_name(name);
            bail!(
                "[[shaders]] replaces \"{name}\", but there is no such file; did you mean \"{near}\"?"
            );
        }
        Ok(Self { own, ..self.clone() })
    }

    pub fn get(&self, key: &ProgramKey) -> Result<Rc<Program>> {
        let mut kept = self.kept.borrow_mut();
        if let Some(program) = kept.get(&self.own).and_then(|kept| kept.get(key)) {
            return Ok(program.clone());
        }
        if kept.values().map(HashMap::len).sum::<usize>() >= MAX_KEPT {
            kept.clear();
        }
        let program =
            Rc::new(Program::new(&self.gpu, &self.shaders.borrow().over(&self.own), key)?);
        kept.entry(self.own.clone()).or_default().insert(key.clone(), program.clone());
        Ok(program)
    }

    /// Reads the user's shader folder again, and says whether it has changed. Unless every program
    /// in use compiles with the new files, the old ones stay.
    pub fn reload(&self) -> Result<bool> {
        let shaders = Shaders::from_folder(self.folder())?;
        if shaders == *self.shaders.borrow() {
            return Ok(false);
        }
        let mut kept = self.kept.borrow().clone();
        for (own, programs) in &mut kept {
            let shaders = shaders.over(own);
            for (key, program) in programs {
                let [vertex, fragment] = sources(&shaders, key)?;
                if vertex.text != program.vertex.text || fragment.text != program.fragment.text {
                    *program = Program::new(&self.gpu, &shaders, key)?.into();
                }
            }
        }
        self.kept.replace(kept);
        self.shaders.replace(shaders);
        Ok(true)
    }

    pub fn folder(&self) -> Option<std::path::PathBuf> {
        self.shaders.borrow().folder.clone()
    }

    pub fn shaders(&self) -> Shaders {
        self.shaders.borrow().clone()
    }

    pub fn are_built_in(&self) -> bool {
        self.own.is_empty() && self.shaders.borrow().files.is_empty()
    }

    /// Whether the user has a version of the built-in file `name` that never says `word`. It is then
    /// older than what that word stands for.
    pub fn has_replaced_without(&self, name: &str, word: &str) -> bool {
        let shaders = self.shaders.borrow();
        shaders.files.get(name).or(self.own.get(name)).is_some_and(|text| !text.contains(word))
    }

    /// The files of the user's folder that take part.
    pub fn replaced(&self) -> Files {
        in_use(&self.shaders.borrow().files)
    }

    /// Whether a built-in shader marks a value by this name.
    pub fn is_built_in_record(&self, name: &str) -> bool {
        BUILT_IN_RECORDS.iter().any(|known| known == name)
    }

    pub fn compiled(&self) -> Vec<Rc<Program>> {
        self.kept.borrow().values().flat_map(HashMap::values).cloned().collect()
    }
}
