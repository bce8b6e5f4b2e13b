//! The pool: the tank's water, ray traced, with caustics.

mod caustics;
mod renderer;

pub use renderer::PoolRenderer;
