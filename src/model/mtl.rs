//! The MTL files that give an OBJ model its materials.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::builder::Builder;
use super::obj::statements;
use super::{Material, Texturing, Wrap};
use crate::formats;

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
            Builder::find(&folder, line).is_none() && several.iter().all(|name| name.contains('.'));
        for name in if is_list { several } else { vec![line.clone()] } {
            match Builder::find(&folder, &name) {
                Some(path) => paths.extend((!paths.contains(&path)).then_some(path)),
                None => builder
                    .warnings
                    .push(format!("the material file {name} is missing; put it beside the model")),
            }
        }
    }
    // A renamed model often still names its old MTL file.
    if paths.is_empty() && !lines.is_empty() {
        paths.extend(Some(builder.path.with_extension("mtl")).filter(|path| path.is_file()));
    }
    let mut named = HashMap::new();
    for path in paths {
        match parse(&path) {
            Ok(materials) => named.extend(materials.iter().map(|read| {
                let material = convert(read, formats::folder_of(&path), builder);
                (read.name.clone(), builder.add_material(material))
            })),
            Err(error) => builder
                .warnings
                .push(format!("the material file {} is left out: {error:#}", path.display())),
        }
    }
    named
}

/// Hands `tobj` only the statements that we use, spelled as it expects.
fn parse(path: &Path) -> Result<Vec<tobj::Material>> {
    const USED: [&str; 9] = ["newmtl", "Kd", "Ks", "Ke", "Ns", "Ni", "illum", "map_Kd", "map_Ke"];
    let mut text = String::new();
    for (number, keyword, rest) in statements(&formats::read_text(path)?) {
        let Some(keyword) =
            USED.iter().find(|used| used.eq_ignore_ascii_case(&keyword) && !rest.is_empty())
        else {
            continue;
        };
        if keyword.starts_with('K') {
            // One number stands for all three, and `tobj` panics on fewer.
            let numbers: Vec<_> = rest.split_whitespace().cycle().take(3).collect();
            anyhow::ensure!(
                numbers.iter().all(|word| word.parse::<f32>().is_ok_and(f32::is_finite)),
                "line {number}: {keyword} must be three numbers"
            );
            text += &format!("{keyword} {}\n", numbers.join(" "));
        } else {
            text += &format!("{keyword} {rest}\n");
        }
    }
    Ok(tobj::load_mtl_buf(&mut text.as_bytes())?.0)
}

fn convert(read: &tobj::Material, folder: &Path, builder: &mut Builder) -> Material {
    let mut texture = |statement: Option<&String>| {
        // Options such as "-s 1 1 1" come first, so the name is the longest ending that is a file.
        let statement = statement?;
        let mut endings = [statement.as_str()]
            .into_iter()
            .chain(statement.match_indices(' ').map(|(at, _)| &statement[at + 1..]));
        let name = endings.find(|name| Builder::find(folder, name).is_some()).unwrap_or(statement);
        let wrap = if statement.contains("-clamp on") { Wrap::Clamp } else { Wrap::Repeat };
        Some(Texturing {
            image: builder.image(name, || Builder::read_beside(folder, name))?,
            wrap: [wrap; 2],
        })
    };
    let (color_texture, emission_texture) =
        (texture(read.diffuse_texture.as_ref()), texture(read.unknown_param.get("map_Ke")));
    let rgb = |color: [f64; 3]| color.map(|part| part.max(0.0) as f32);
    let specular = read.specular.map(|color| rgb(color).into_iter().fold(0.0, f32::max));
    let finish = match read.illumination_model {
        Some(3 | 5) => Some([specular.unwrap_or(1.0).min(1.0), 0.0, 1.5]),
        Some(6 | 7) => {
            Some([0.0, 1.0, read.optical_density.unwrap_or(1.5).clamp(0.1, 10.0) as f32])
        }
        _ => None,
    };
    Material {
        name: read.name.clone(),
        // Under a texture, a mirror or glass, a black Kd only means "not matte".
        color: read.diffuse.map(rgb).filter(|color| {
            color.iter().any(|&part| part > 0.02)
                || read.diffuse_texture.is_none() && finish.is_none()
        }),
        emission: read.emissive.map_or([0.0; 3], rgb),
        specular,
        shininess: read.shininess.map(|exponent| exponent.max(0.0) as f32),
        finish,
        color_texture,
        emission_texture,
    }
}
