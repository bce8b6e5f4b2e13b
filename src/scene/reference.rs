//! Writes the reference page of scene keys from their definitions.

use super::schema::{Field, Kind};
use super::settings::Scene;

/// The text of `docs/scene-keys.md`.
pub fn markdown() -> String {
    let mut page = String::from(
        "# Scene keys\n\nEvery key of a [scene file](scenes.md). This page is made from the definitions in \
         `src/scene/`:\n`UPDATE_DOCS=1 cargo test docs` rewrites it.\n",
    );
    section(&mut page, "## Top level", "", Scene::fields());
    page
}

fn section(page: &mut String, heading: &str, prefix: &str, fields: &[Field]) {
    let cell = |text: String| text.replace('|', "\\|").replace('*', "\\*");
    *page +=
        &format!("\n{heading}\n\n| Key | Default | Takes | Meaning |\n| --- | --- | --- | --- |\n");
    for field in fields.iter().filter(|field| !matches!(field.kind, Kind::Table(_) | Kind::List(_)))
    {
        let default = field.default.as_ref().map_or("unset".into(), |value| format!("`{value}`"));
        let (takes, meaning) = (cell(field.kind.to_string()), cell(field.doc.into()));
        *page += &format!("| `{}` | {default} | {takes} | {meaning} |\n", field.name);
    }
    for field in fields {
        let key = format!("{prefix}{}", field.name);
        let (title, inner) = match field.kind {
            Kind::Table(inner) => (format!("[{key}]"), inner),
            Kind::List(inner) => (format!("[[{key}]]"), inner),
            _ => continue,
        };
        section(
            page,
            &format!("## `{title}`\n\n{}", cell(field.doc.into())),
            &format!("{key}."),
            inner,
        );
    }
}
