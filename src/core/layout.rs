//! Structs that shaders read as runs of `vec4` texels. Each is declared once, with `packed!`, and
//! `render/generated.rs` writes the GLSL functions that read its fields.

pub trait Packed: bytemuck::Pod {
    /// Each field's name, and how many floats it has.
    const FIELDS: &[(&str, usize)];
    const TEXELS: usize = size_of::<Self>() / 16;
}

/// Fields are floats or arrays of them. One of up to four floats must not cross from one texel to the next.
macro_rules! packed {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)+
        }

        impl $crate::core::Packed for $name {
            const FIELDS: &[(&str, usize)] = &[$((stringify!($field), size_of::<$type>() / 4),)+];
        }

        const _: () = assert!(size_of::<$name>() % 16 == 0, "pad it to a multiple of four floats");
    };
}

pub(crate) use packed;

pub fn texels_of<T: Packed>(entries: &[T]) -> &[[f32; 4]] {
    bytemuck::cast_slice(entries)
}

pub fn narrow<const N: usize>(numbers: impl Into<[f64; N]>) -> [f32; N] {
    numbers.into().map(|number| number as f32)
}
