//! A map that needs no network.

mod geojson;
mod places;
mod view;

pub use geojson::{GeoJsonError, Shapes};
pub use places::{Marker, Position};
pub use view::*;
