//! Puts a program's text together: its defines, its includes, and the inspector's records.

use std::collections::HashSet;

use anyhow::{Context, Result};

use super::include::Includer;
use super::program_key::{Environment, ProgramKey, VERTEX_RECORDS};
use super::shaders::Shaders;
use super::source::ShaderSource;
use super::tokens::tokens;
use super::{exact_maths, expansion, records};

/// The vertex shader and the fragment shader. Only one of them can keep records.
pub fn preprocess(
    shaders: &Shaders,
    key: &ProgramKey,
    environment: &Environment,
) -> Result<[ShaderSource; 2]> {
    let of_stage = |entry, is_vertex: bool| {
        let recording = key.recording && is_vertex == (key.fragment == VERTEX_RECORDS);
        let key = ProgramKey { recording, ..key.clone() }.define("IN_VERTEX_STAGE", is_vertex);
        stage(shaders, entry, &key, environment)
    };
    Ok([of_stage(key.vertex, true)?, of_stage(key.fragment, false)?])
}

fn stage(
    shaders: &Shaders,
    entry: &str,
    key: &ProgramKey,
    environment: &Environment,
) -> Result<ShaderSource> {
    let included = |shaders: &Shaders| {
        let mut includer = Includer::new(shaders, key, environment);
        includer.include("engine/record.glsl")?;
        includer.include(entry)?;
        anyhow::Ok((includer.source, includer.user_files))
    };
    let (mut body, user_files) = included(shaders)?;
    let mut source = ShaderSource::default();
    source.has_users_code = !user_files.is_empty();
    if source.has_users_code {
        let too_large = || {
            format!(
                "{} would be too much for the driver to compile",
                Vec::from_iter(user_files).join(" or ")
            )
        };
        let (built_in, _) = included(&Shaders::default())?;
        expansion::check_size(&body.text, &built_in.text).with_context(too_large)?;
    }
    if shaders.has_exact_maths {
        body = body.with_declarations(exact_maths::FUNCTIONS);
    }
    if key.recording {
        (body, source.record_names) = records::numbered(&body);
    }

    source.push("#version 330 core", entry, 1);
    source.push(&format!("#define RECORDING {}", u8::from(key.recording)), entry, 1);
    let mentioned: HashSet<&str> = tokens(&body.text).map(|(_, token)| token).collect();
    for (name, value) in key.defines.iter().chain(&environment.defines) {
        if mentioned.contains(name) {
            source.push(&format!("#define {name} {value}"), entry, 1);
        }
    }
    source.append(body);
    Ok(source)
}
