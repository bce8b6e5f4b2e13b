//! The MTL files that give an OBJ model its materials.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::files::{find, statements};
use super::images::{Origin, Wrap};
use super::mesh::{Material, Texturing};
use crate::core::HostPath;
use crate::io;
use crate::io::input::Inputs;

/// A material as its file states it.
#[derive(Default)]
struct Stated {
    name: String,
    diffuse: Option<[f32; 3]>,
    specular: Option<[f32; 3]>,
    emission: Option<[f32; 3]>,
    shininess: Option<f32>,
    ior: Option<f32>,
    illum: Option<f32>,
    diffuse_map: Option<String>,
    emission_map: Option<String>,
}

/// Reads what the `mtllib` lines name, and returns the materials' numbers by name.
pub fn read_all(lines: &[String], builder: &mut Builder) -> HashMap<String, usize> {
    let (folder, mut paths) = (builder.folder().to_owned(), Vec::<PathBuf>::new());
    for line in lines {
        // A line is one name that may hold spaces, or several with theirs escaped.
        let several = line
            .replace("\\ ", "\0")
            .split_whitespace()
            .map(|name| name.replace('\0', " "))
            .collect::<Vec<_>>();
        let is_list =
            find(&folder, line).is_none() && several.iter().all(|name| name.contains('.'));
        for name in if is_list { several } else { vec![line.clone()] } {
            match find(&folder, &name) {
                Some(path) => paths.extend((!paths.contains(&path)).then_some(path)),
                None => {
                    Inputs::note(&io::locate(&folder, &name));
                    builder.warnings.push(format!(
                        "the material file {name} is missing; put it beside the model"
                    ))
                }
            }
        }
    }
    // A renamed model often still names its old MTL file.
    if paths.is_empty() && !lines.is_empty() {
        paths.extend(Some(builder.path.with_extension("mtl")).filter(|path| path.names_file()));
    }
    let mut named = HashMap::new();
    for path in paths {
        match builder.companions.read_at(&path) {
            Ok(bytes) => {
                let text = encoding_rs::UTF_8.decode(&bytes).0;
                for stated in parse(&text, &path, &mut builder.warnings) {
                    let material = convert(stated, io::folder_of(&path), builder);
                    named.insert(material.name.clone(), builder.add_material(material));
                }
            }
            Err(error) => builder
                .warnings
                .push(format!("the material file {} is left out: {error:#}", path.display())),
        }
    }
    named
}

/// A line that cannot be read is left out by itself, and the first few such are named.
fn parse(text: &str, path: &Path, warnings: &mut Vec<String>) -> Vec<Stated> {
    let (mut materials, mut odd) = (Vec::<Stated>::new(), Vec::new());
    for (line, keyword, rest) in statements(text) {
        if keyword == "newmtl" {
            materials.push(Stated { name: rest, ..Stated::default() });
        } else if let Some(material) = materials.last_mut().filter(|_| !rest.is_empty()) {
            odd.extend(material.take(&keyword, &rest).is_none().then_some(line));
        }
    }
    warnings.extend(odd.iter().take(3).map(|line| {
        format!("{}:{line} is left out, as raywave reads only plain numbers there", path.display())
    }));
    materials
}

impl Stated {
    fn take(&mut self, keyword: &str, rest: &str) -> Option<()> {
        // Some exporters write the decimal comma of their system's language.
        let number = |word: &str| {
            let number: f32 = word.trim_end_matches(',').replace(',', ".").parse().ok()?;
            number.is_finite().then_some(number.max(0.0))
        };
        // One number stands for all three.
        let mut numbers = rest.split_whitespace().cycle().map(number);
        let mut next = || numbers.next().flatten();
        match keyword {
            "kd" => self.diffuse = Some([next()?, next()?, next()?]),
            "ks" => self.specular = Some([next()?, next()?, next()?]),
            "ke" => self.emission = Some([next()?, next()?, next()?]),
            "ns" => self.shininess = Some(next()?),
            "ni" => self.ior = Some(next()?),
            "illum" => self.illum = Some(next()?),
            "map_kd" => self.diffuse_map = Some(rest.into()),
            "map_ke" => self.emission_map = Some(rest.into()),
            _ => {}
        }
        Some(())
    }
}

fn convert(stated: Stated, folder: &Path, builder: &mut Builder) -> Material {
    let mut texture = |statement: &str| {
        // Options such as "-s 1 1 1" come first, so the name is the longest ending that is a file.
        let starts = statement.match_indices(' ').map(|(at, _)| at + 1).take(32);
        let mut endings = [0].into_iter().chain(starts).map(|start| &statement[start..]);
        let name = endings.find(|name| find(folder, name).is_some()).unwrap_or(statement);
        let wrap = if statement.contains("-clamp on") { Wrap::Clamp } else { Wrap::Repeat };
        Texturing {
            image: builder.images.name(name, || Origin::File(folder.into())),
            wrap: [wrap; 2],
        }
    };
    let color_texture = stated.diffuse_map.as_deref().map(&mut texture);
    let specular = stated.specular.map(|color| color.into_iter().fold(0.0, f32::max));
    let finish = match stated.illum.map(|model| model as u32) {
        Some(3 | 5) => Some([specular.unwrap_or(1.0).min(1.0), 0.0, 1.5]),
        Some(6 | 7) => Some([0.0, 1.0, stated.ior.unwrap_or(1.5).clamp(0.1, 10.0)]),
        _ => None,
    };
    Material {
        name: stated.name,
        // Under a texture, a mirror or glass, a black Kd only means "not matte".
        color: stated.diffuse.filter(|color| {
            color.iter().any(|&part| part > 0.02) || color_texture.is_none() && finish.is_none()
        }),
        emission: stated.emission.unwrap_or_default(),
        specular,
        shininess: stated.shininess,
        finish,
        color_texture,
        emission_texture: stated.emission_map.as_deref().map(texture),
    }
}
