//! A pair of shaders, which is compiled when it is first drawn with.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use anyhow::{Result, ensure};
use glow::HasContext;

use super::context::GlContext;
use super::glsl::{
    FULL_SCREEN, GIVEN, ProgramKey, ShaderSource, UniformsAsVaryings, es, loop_guard,
};
use super::quirks::Quirks;
use crate::core::{IN_BROWSER, poll_until, yield_now};

pub struct Program {
    pub key: ProgramKey,
    pub vertex: ShaderSource,
    pub fragment: ShaderSource,
    /// The places of the loops in the user's own code, in each of the two stages.
    pub(super) user_loops: [Vec<String>; 2],
    pub(super) has_drawn: Cell<bool>,
    linked: OnceCell<LinkedProgram>,
}

impl Program {
    pub fn new(key: &ProgramKey, [vertex, fragment]: [ShaderSource; 2]) -> Self {
        let user_loops = [vertex.user_loops(), fragment.user_loops()];
        Self {
            key: key.clone(),
            vertex,
            fragment,
            user_loops,
            has_drawn: false.into(),
            linked: OnceCell::new(),
        }
    }

    pub fn has_users_code(&self) -> bool {
        self.vertex.has_users_code || self.fragment.has_users_code
    }

    /// Those of whichever stage keeps records.
    pub fn record_names(&self) -> impl Iterator<Item = &String> {
        self.vertex.record_names.iter().chain(&self.fragment.record_names)
    }

    pub fn is_compiled(&self) -> bool {
        self.linked().is_some()
    }

    pub(super) fn linked(&self) -> Option<&LinkedProgram> {
        self.linked.get()
    }

    pub(super) async fn link(
        &self,
        context: &Rc<GlContext>,
        quirks: Quirks,
        must_yield: bool,
    ) -> Result<&LinkedProgram> {
        if let Some(linked) = self.linked() {
            return Ok(linked);
        }
        let (vertex, fragment) = (&self.vertex, &self.fragment);
        let link = async |stages: [&ShaderSource; 2]| {
            let stages = stages.map(|stage| es::adapted(stage, IN_BROWSER, quirks.filters_by_hand));
            LinkedProgram::new(context, must_yield, &self.key, stages.each_ref()).await
        };
        let with_varyings = async {
            let varyings = UniformsAsVaryings::new(fragment, &self.key);
            let trial = link([vertex, &varyings.trial()]).await?;
            let is_read = |name: &str| trial.uniforms.iter().any(|(read, _)| read == name);
            link(varyings.stages(vertex, is_read).each_ref()).await
        };
        // With many vertices, or the few pixels that keep records, varyings would cost more than they save.
        let wants_varyings = quirks.uniforms_as_varyings
            && self.key.vertex == FULL_SCREEN
            && !vertex.has_users_code
            && !self.key.recording;
        let linked = if self.user_loops.iter().any(|loops| !loops.is_empty()) {
            link(loop_guard::with_probes([vertex.clone(), fragment.clone()]).each_ref()).await?
        } else if wants_varyings && let Ok(linked) = with_varyings.await {
            linked
        } else {
            // So an error is reported from the text as it was written.
            let linked = link([vertex, fragment]).await?;
            debug_assert!(
                !wants_varyings || self.has_users_code(),
                "no varyings in {:?}",
                self.key
            );
            linked
        };
        Ok(self.linked.get_or_init(|| linked))
    }
}

pub struct UniformSlot {
    pub location: glow::UniformLocation,
    /// Each sampler has a texture unit of its own, since two kinds may not share one even if unused.
    pub unit: u32,
}

/// A program as the driver holds it.
pub struct LinkedProgram {
    pub(super) context: Rc<GlContext>,
    pub(super) handle: glow::Program,
    pub(super) uniforms: Vec<(String, UniformSlot)>,
    shaders: Vec<glow::Shader>,
}

impl LinkedProgram {
    async fn new(
        context: &Rc<GlContext>,
        must_yield: bool,
        key: &ProgramKey,
        stages: [&ShaderSource; 2],
    ) -> Result<Self> {
        let gl = &context.gl;
        let handle = unsafe { gl.create_program() }.map_err(anyhow::Error::msg)?;
        let mut linked =
            Self { context: context.clone(), handle, uniforms: Vec::new(), shaders: Vec::new() };
        unsafe {
            for (stage, source) in
                [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(stages)
            {
                let shader = gl.create_shader(stage).map_err(anyhow::Error::msg)?;
                linked.shaders.push(shader);
                gl.attach_shader(handle, shader);
                gl.shader_source(shader, &source.text);
                gl.compile_shader(shader);
            }
            gl.link_program(handle);
        }
        // Asking for anything else would block until the driver's own threads are done.
        let is_parallel =
            gl.supported_extensions().iter().any(|name| name.ends_with("_parallel_shader_compile"));
        if must_yield && is_parallel {
            yield_now().await;
            poll_until(|| unsafe { gl.get_program_completion_status(handle) } || context.is_lost())
                .await;
        }
        context.ensure_alive()?;
        unsafe {
            for (&shader, source) in linked.shaders.iter().zip(stages) {
                ensure!(
                    gl.get_shader_compile_status(shader),
                    "a shader does not compile:\n{}",
                    es::with_advice(source.locate(&gl.get_shader_info_log(shader)))
                );
            }
            ensure!(
                gl.get_program_link_status(handle),
                "{} and {} do not link:\n{}",
                key.vertex,
                key.fragment,
                gl.get_program_info_log(handle).trim()
            );
            gl.use_program(Some(handle));
            let mut units = 0..;
            for uniform in (0..gl.get_active_uniforms(handle))
                .filter_map(|index| gl.get_active_uniform(handle, index))
            {
                let name = uniform.name.trim_end_matches("[0]");
                let Some(location) = gl.get_uniform_location(handle, name) else { continue };
                let is_sampler = matches!(uniform.utype, glow::SAMPLER_2D | glow::SAMPLER_BUFFER);
                let unit = is_sampler.then(|| units.next()).flatten();
                unit.into_iter().for_each(|unit| gl.uniform_1_i32(Some(&location), unit as i32));
                linked.uniforms.push((
                    name.trim_end_matches(GIVEN).into(),
                    UniformSlot { location, unit: unit.unwrap_or(0) },
                ));
            }
        }
        Ok(linked)
    }
}

impl Drop for LinkedProgram {
    fn drop(&mut self) {
        unsafe {
            self.context.gl.delete_program(self.handle);
            self.shaders.iter().for_each(|&shader| self.context.gl.delete_shader(shader));
        }
    }
}
