use std::f64::consts::PI;
use std::fmt::Write;

use js_sys::Math;

use crate::components::viewport::Point;

/// The width and height of the projected world. One unit is about 10 m at the equator, and SVG's floats still hold it
/// exactly.
pub(super) const WORLD: f64 = 4_194_304.0;

/// A place on Earth, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// Degrees north of the equator.
    pub latitude: f64,
    /// Degrees east of Greenwich.
    pub longitude: f64,
}

impl Position {
    /// Projects the position to Web Mercator, which ends at 85° from the equator.
    pub(super) fn project(self) -> Option<Point> {
        let sine = Math::sin(self.latitude.clamp(-85.05, 85.05).to_radians());
        let y = 0.5 - Math::log((1.0 + sine) / (1.0 - sine)) / (4.0 * PI);
        Some(((self.longitude / 360.0 + 0.5) * WORLD, y * WORLD)).filter(|(x, y)| (x + y).is_finite())
    }
}

/// A labelled point on a [`Map`](crate::Map).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// The marker's position.
    pub position: Position,
    /// The text shown at the marker.
    pub label: String,
}

impl Marker {
    /// Creates a marker with a label.
    pub fn new(position: Position, label: impl Into<String>) -> Self {
        Self { position, label: label.into() }
    }
}

/// The corners of the box around some points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bounds(pub Option<(Point, Point)>);

impl Bounds {
    pub fn include(&mut self, (x, y): Point) {
        let (low, high) = self.0.unwrap_or(((x, y), (x, y)));
        self.0 = Some(((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))));
    }
}

pub(super) fn command(path: &mut String, letter: char, (x, y): Point) {
    let _ = write!(path, "{letter}{} {}", x.round() as i32, y.round() as i32);
}

/// Returns a route's SVG path. Each leg takes the shorter way, which may cross the edge of the map.
pub(super) fn route_path(route: &[Position]) -> String {
    let points: Vec<_> = route.iter().filter_map(|stop| stop.project()).collect();
    let mut path = String::new();
    for leg in points.windows(2) {
        let from = leg[0];
        let to = leg[1];
        let wrap = ((to.0 - from.0) / WORLD).round() * WORLD;
        command(&mut path, 'M', from);
        command(&mut path, 'L', (to.0 - wrap, to.1));
        if wrap != 0.0 {
            command(&mut path, 'M', (from.0 + wrap, from.1));
            command(&mut path, 'L', to);
        }
    }
    path
}
