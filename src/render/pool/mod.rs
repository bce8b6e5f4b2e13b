//! The pool: the tank's water, ray traced, with caustics.

mod caustics;
mod renderer;

pub use caustics::Caustics;
pub use renderer::pool_uniforms;
