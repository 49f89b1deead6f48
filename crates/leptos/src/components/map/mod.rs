//! A map that needs no network.

mod geojson;
mod geometry;
mod view;

pub use geojson::{GeoJsonError, Shapes};
pub use geometry::{Marker, Position};
pub use view::*;
