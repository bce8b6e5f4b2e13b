//! What makes a scene a slide: its words, and shader code of its own.

use super::schema::Kind;
use crate::scene::schema::settings;

settings! {
    pub struct Slide {
        /// A heading. With one, the `description` stands under it in a band across the picture.
        title: String = String::new() => Kind::Text,
        /// Stands at the right of the heading, as in "3 of 12".
        place: String = String::new() => Kind::Text,
        /// Marks the `description` as a question for the class.
        question: bool = false => Kind::Switch,
    }
}

settings! {
    pub struct Shader {
        /// The file of `glsl/` that this stands in for, such as "lib/phong.glsl".
        replaces: String = String::new() => Kind::Text,
        /// Its GLSL.
        code: String = String::new() => Kind::Text,
        /// Shows the code over the picture. In the window it can be edited there.
        show: bool = false => Kind::Switch,
    }
}
