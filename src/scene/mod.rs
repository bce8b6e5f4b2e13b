//! Scenes: typed settings, the files they come from, and changes to them.

mod assign;
mod camera;
mod color_map;
mod document;
mod edit;
mod instance;
mod item_id;
mod layer;
mod layered;
mod lesson;
mod load;
mod mistakes;
mod model_viewer;
mod periodic;
mod picking;
mod pool;
mod pool_geometry;
pub mod presets;
pub mod reference;
mod rendering;
mod resolved;
mod rules;
mod save;
pub mod schema;
mod settings;
mod slide;
mod snapshot;
mod speeds;
pub mod study;
mod sweep;
mod tank_items;
mod tank_mapping;
mod typed_key;
mod view;
mod wave;
mod world;
mod wrong_settings;

pub use camera::{observer, orbit, orbited_camera, pan, zoom};
pub use color_map::ColorMap;
pub use document::{Document, FORMAT, is_linked};
pub use edit::Edit;
pub use instance::{Instance, object_tree};
pub use item_id::{ItemId, ItemKind, TankItem};
pub use lesson::Lesson;
pub use load::{Opened, load, open};
pub use mistakes::{Mistake, Mistakes};
pub use picking::{grid_of, inspected, inspected_pixel, place_at, place_in_picture};
pub use presets::{Preset, is_built_in};
pub use rendering::{Encoding, LightingModel, Method, Phong, Shading, ToneMap};
pub use resolved::ResolvedScene;
pub use schema::{Field, Kind, Range, field_at};
pub use settings::Scene;
pub use slide::{Shader, Slide};
pub use snapshot::Snapshot;
pub use study::{Channel, CompareMode, Inspect};
pub use sweep::Sweep;
pub use tank_items::{
    LineSegment, Medium, MediumShape, Outline, Probe, Source, SourceShape, Wall, WallShape,
};
pub use tank_mapping::{TANK_SIDE, TankMapping};
pub(crate) use typed_key::key;
pub use typed_key::{Key, is_within};
pub use view::View;
pub use wave::{
    Edges, Layout, MAX_PROBES, MAX_SUBSTEPS, Profile, Theory, WaterDrop, Wave, WaveView,
};
pub use world::{Camera, Light, MAX_LIGHTS, MAX_OBJECTS, Object, Place, Shape};
