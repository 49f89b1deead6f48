//! Which part of the flow is in view.

use flow_contract::{Point, Rect};
use serde::{Deserialize, Serialize};

const MIN_ZOOM: f64 = 0.2;
const MAX_ZOOM: f64 = 3.0;
/// The margin around a flow that is fitted into the view, in screen pixels.
const MARGIN: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// The point of the flow that is in the middle of the view.
    pub centre: Point,
    /// Pixels of the screen for each pixel of the flow.
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: Point::default(), zoom: 1.0 }
    }
}

impl Camera {
    /// Fits all of `bounds` into a view of `size`, without zooming in past 100%.
    pub fn fitting(bounds: Rect, size: Point) -> Self {
        let room = size - Point::new(MARGIN, MARGIN) * 2.0;
        let zoom = (room.x / bounds.size.x.max(1.0)).min(room.y / bounds.size.y.max(1.0));
        Self { centre: bounds.centre, zoom: zoom.clamp(MIN_ZOOM, 1.0) }
    }

    /// The part of the flow that a view of `size` shows.
    pub fn view(self, size: Point) -> Rect {
        Rect { centre: self.centre, size: size * (1.0 / self.zoom) }
    }

    /// The point of the flow that is `offset` from the middle of the view.
    pub fn point_at(self, offset: Point) -> Point {
        self.centre + offset * (1.0 / self.zoom)
    }

    /// Returns the camera after the flow has been dragged by `by` screen pixels.
    pub fn panned(self, by: Point) -> Self {
        Self { centre: self.point_at(by * -1.0), ..self }
    }

    /// Zooms by `factor` around the point at `offset` from the middle of the view.
    pub fn zoomed(self, factor: f64, offset: Point) -> Self {
        let zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        Self { centre: self.point_at(offset) - offset * (1.0 / zoom), zoom }
    }

    /// Pans just far enough to show `bounds`.
    pub fn revealing(self, bounds: Rect, size: Point) -> Self {
        let slack = (self.view(size).size - bounds.size) * 0.5;
        let near = |own: f64, target: f64, slack: f64| own.max(target - slack).min(target + slack);
        let x = near(self.centre.x, bounds.centre.x, slack.x.max(0.0));
        let y = near(self.centre.y, bounds.centre.y, slack.y.max(0.0));
        Self { centre: Point::new(x, y), ..self }
    }
}
