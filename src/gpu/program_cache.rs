//! Keeps programs for reuse, and replaces them when their files change.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;

use super::data_texture::data_width_bits;
use super::glsl::{Environment, Files, ProgramKey, Shaders, check_replaced_names, preprocess};
use super::program::Program;
use super::queue::Gpu;

/// Programs are specialised for each scene, so without a limit a long lecture would hoard them.
const MAX_KEPT: usize = 256;

/// By the scene's own files, and then by key.
type Kept = HashMap<Files, HashMap<ProgramKey, Rc<Program>>>;

#[derive(Clone)]
pub struct ProgramCache {
    shaders: Rc<RefCell<Shaders>>,
    /// A scene's own shader files.
    own: Files,
    environment: Environment,
    kept: Rc<RefCell<Kept>>,
}

impl ProgramCache {
    pub fn new(gpu: &Gpu, shaders: Shaders, generate: fn(&str) -> Option<String>) -> Self {
        let defines = vec![
            ("BUFFER_TEXTURES", u8::from(gpu.quirks.buffer_textures).to_string()),
            ("DATA_WIDTH_BITS", data_width_bits(&gpu.context.driver).to_string()),
        ];
        Self {
            shaders: Rc::new(shaders.into()),
            own: Files::new(),
            environment: Environment { defines, generate },
            kept: Rc::default(),
        }
    }

    /// The same programs, but for those that a scene's own files change.
    pub fn with_own(&self, own: Files) -> Result<Self> {
        check_replaced_names(&own)?;
        Ok(Self { own, ..self.clone() })
    }

    pub fn get(&self, key: &ProgramKey) -> Result<Rc<Program>> {
        let mut kept = self.kept.borrow_mut();
        if let Some(program) = kept.get(&self.own).and_then(|kept| kept.get(key)) {
            return Ok(program.clone());
        }
        if kept.values().map(HashMap::len).sum::<usize>() >= MAX_KEPT {
            kept.values_mut()
                .for_each(|kept| kept.retain(|_, program| Rc::strong_count(program) > 1));
        }
        let program = self.build(&self.shaders(), key, &kept)?;
        kept.entry(self.own.clone()).or_default().insert(key.clone(), program.clone());
        Ok(program)
    }

    pub fn is_compiled(&self, key: &ProgramKey) -> bool {
        self.get(key).is_ok_and(|program| program.is_compiled())
    }

    /// Keys that differ only in what a shader does not mention share one program.
    fn build(&self, shaders: &Shaders, key: &ProgramKey, kept: &Kept) -> Result<Rc<Program>> {
        let sources = preprocess(shaders, key, &self.environment)?;
        let is_same =
            |program: &&Rc<Program>| [&program.vertex, &program.fragment] == sources.each_ref();
        let same = kept.values().flat_map(HashMap::values).find(is_same).cloned();
        Ok(same.unwrap_or_else(|| Program::new(key, sources).into()))
    }

    /// Reads the user's shader folder again, and says whether it has changed. Unless every program
    /// in use compiles with the new files, the old ones stay.
    pub async fn reload(&self, gpu: &Gpu) -> Result<bool> {
        let shaders = Shaders::from_folder(self.shaders().folder)?;
        if shaders == *self.shaders.borrow() {
            return Ok(false);
        }
        let (old, mut new) = (self.kept.borrow().clone(), self.kept.borrow().clone());
        for (own, programs) in &old {
            for (key, was) in programs {
                let program = self.build(&shaders.over(own), key, &new)?;
                if was.is_compiled() && !program.is_compiled() {
                    gpu.compile(&program).await?;
                }
                new.entry(own.clone()).or_default().insert(key.clone(), program);
            }
        }
        self.kept.replace(new);
        self.shaders.replace(shaders);
        Ok(true)
    }

    /// The user's folder, over the scene's own files.
    pub fn shaders(&self) -> Shaders {
        self.shaders.borrow().over(&self.own)
    }

    pub fn compiled(&self) -> Vec<Rc<Program>> {
        let kept = self.kept.borrow();
        let mut programs = Vec::from_iter(
            kept.values()
                .flat_map(HashMap::values)
                .filter(|program| program.is_compiled())
                .cloned(),
        );
        programs.sort_by_key(Rc::as_ptr);
        programs.dedup_by_key(|program| Rc::as_ptr(program));
        programs
    }
}
