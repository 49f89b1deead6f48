use std::fmt;

use js_sys::{Array, JSON, Reflect};
use wasm_bindgen::{JsCast, JsValue};

use super::Position;
use super::geometry::{Bounds, command};

const MAX_NESTING: usize = 32;

/// Polygons, lines and points for a [`Map`](crate::Map) to draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shapes {
    /// One path for each geometry, so that those which overlap do not cut holes in each other.
    pub(super) areas: Vec<String>,
    pub(super) lines: String,
    pub(super) points: String,
    pub(super) bounds: Bounds,
}

/// The error for text that is not valid GeoJSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeoJsonError(String);

impl fmt::Display for GeoJsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "This is not GeoJSON: {}.", self.0)
    }
}

impl std::error::Error for GeoJsonError {}

type Result<T> = std::result::Result<T, GeoJsonError>;

fn wrong<T>(cause: &str) -> Result<T> {
    Err(GeoJsonError(cause.into()))
}

fn member(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn list(value: &JsValue) -> Result<Vec<JsValue>> {
    value
        .dyn_ref::<Array>()
        .map_or_else(|| wrong("a list of features, geometries or coordinates is missing"), |list| Ok(list.to_vec()))
}

impl Shapes {
    /// Parses a GeoJSON geometry, feature or feature collection. Properties are ignored.
    pub fn from_geojson(text: &str) -> Result<Self> {
        let Ok(root) = JSON::parse(text.trim_start_matches('\u{feff}')) else { return wrong("it is not valid JSON") };
        let mut shapes = Self::default();
        shapes.add(&root, 0)?;
        Ok(shapes)
    }

    fn add(&mut self, object: &JsValue, depth: usize) -> Result<()> {
        let kind = member(object, "type").as_string().unwrap_or_default();
        let children = match &*kind {
            _ if depth > MAX_NESTING => return wrong("its collections are nested too deeply"),
            "FeatureCollection" => list(&member(object, "features"))?,
            "GeometryCollection" => list(&member(object, "geometries"))?,
            "Feature" => Vec::from_iter(Some(member(object, "geometry")).filter(JsValue::is_truthy)),
            _ => return self.add_geometry(&kind, member(object, "coordinates")),
        };
        children.iter().try_for_each(|child| self.add(child, depth + 1))
    }

    fn add_geometry(&mut self, kind: &str, coordinates: JsValue) -> Result<()> {
        let single = kind.strip_prefix("Multi").unwrap_or(kind);
        if !matches!(single, "Point" | "LineString" | "Polygon") {
            return wrong(&format!("its `type` is \"{kind}\", where a geometry, a feature or a collection is needed"));
        }
        let mut path = String::new();
        for part in if single == kind { vec![coordinates] } else { list(&coordinates)? } {
            match single {
                // RFC 7946 lets an empty list stand for no geometry.
                _ if list(&part)?.is_empty() => {}
                "Point" => self.trace(&mut path, &[part], "h0")?,
                "LineString" => self.trace(&mut path, &list(&part)?, "")?,
                _ => list(&part)?.iter().try_for_each(|ring| self.trace(&mut path, &list(ring)?, "z"))?,
            }
        }
        match single {
            "Point" => self.points += &path,
            "LineString" => self.lines += &path,
            _ if path.is_empty() => {}
            _ => self.areas.push(path),
        }
        Ok(())
    }

    fn trace(&mut self, path: &mut String, positions: &[JsValue], ending: &str) -> Result<()> {
        for (at, position) in positions.iter().enumerate() {
            let [longitude, latitude] = [0, 1].map(|axis| Reflect::get_u32(position, axis).ok()?.as_f64());
            let position = latitude
                .zip(longitude)
                .filter(|(latitude, longitude)| latitude.abs() <= 90.1 && longitude.abs() <= 360.0);
            let Some(point) = position.and_then(|(latitude, longitude)| Position { latitude, longitude }.project())
            else {
                return wrong("a position must be a longitude and then a latitude, in degrees");
            };
            self.bounds.include(point);
            command(path, if at == 0 { 'M' } else { 'L' }, point);
        }
        path.push_str(if positions.is_empty() { "" } else { ending });
        Ok(())
    }
}
