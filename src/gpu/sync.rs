//! Fences and occlusion queries: ways to learn what the GPU has done, without blocking until it has.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use glow::HasContext;

use super::context::GlContext;
use crate::core::IN_BROWSER;

/// Marks the end of all that has been submitted so far.
pub struct Fence(Rc<GlContext>, glow::Fence);

impl Fence {
    pub fn new(context: &Rc<GlContext>) -> Result<Self> {
        context.ensure_alive()?;
        let fence = unsafe { context.gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0) };
        Ok(Self(context.clone(), fence.map_err(anyhow::Error::msg)?))
    }

    /// Blocks for at most `patience`, which must be under two seconds.
    pub fn is_reached(&self, patience: Duration) -> bool {
        let (gl, nanoseconds) = (&self.0.gl, patience.as_nanos() as i32);
        let status =
            unsafe { gl.client_wait_sync(self.1, glow::SYNC_FLUSH_COMMANDS_BIT, nanoseconds) };
        status != glow::TIMEOUT_EXPIRED
    }
}

impl Drop for Fence {
    fn drop(&mut self) {
        unsafe { self.0.gl.delete_sync(self.1) }
    }
}

/// Asks whether any fragments of some draws pass the depth test and are not discarded, or how many.
pub struct OcclusionQuery(Rc<GlContext>, glow::Query);

impl OcclusionQuery {
    pub fn of(
        context: &Rc<GlContext>,
        counts: bool,
        draw: impl FnOnce() -> Result<()>,
    ) -> Result<Self> {
        let target = if counts { glow::SAMPLES_PASSED } else { glow::ANY_SAMPLES_PASSED };
        let gl = &context.gl;
        let query =
            Self(context.clone(), unsafe { gl.create_query() }.map_err(anyhow::Error::msg)?);
        unsafe { gl.begin_query(target, query.1) };
        let drawn = draw();
        unsafe { gl.end_query(target) };
        drawn.map(|()| query)
    }

    /// Asked after a later fence has been reached. Only a browser may still hold the result back then.
    pub fn is_ready(&self) -> bool {
        let is_available = || unsafe {
            self.0.gl.get_query_parameter_u32(self.1, glow::QUERY_RESULT_AVAILABLE) != 0
        };
        !IN_BROWSER || is_available() || self.0.is_lost()
    }

    /// Unless it counts, this is 0 or 1.
    pub fn passed(&self) -> u32 {
        unsafe { self.0.gl.get_query_parameter_u32(self.1, glow::QUERY_RESULT) }
    }
}

impl Drop for OcclusionQuery {
    fn drop(&mut self) {
        unsafe { self.0.gl.delete_query(self.1) }
    }
}
