//! Gamewright's views, and the plain data that they make.
//!
//! A [`Frame`] says all that one picture shows, and knows nothing of the GPU that will draw it.
//! Nothing here opens a file or a device, and no asset can cause a panic.

mod atmosphere;
mod bounds;
mod camera;
mod color;
mod draw;
mod frame;
mod mesh;
mod model;
mod quality;
mod ui;

pub use atmosphere::Atmosphere;
pub use bounds::{Bounds, Frustum};
pub use camera::Camera;
pub use color::{Color, ParseColorError};
pub use draw::{Batch, Instance, Meshes, Mote};
pub use frame::Frame;
pub use mesh::{Mesh, MeshError, ResourceId, Texture, Vertex};
pub use model::{Clip, ClipId, Model, ModelError, Pose};
pub use quality::{ParseQualityError, Quality};
pub use ui::{
    Align, Anchor, Font, FontError, FontId, Length, NodeId, PaintedPanel, PaintedText, Panel,
    Parent, Rect, Text, Ui, UiLayer, UiLayout,
};
