//! Points and rectangles, in the pixels of a flow that is not zoomed.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A position or a distance. `x` grows to the right, and `y` downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its middle.
    pub centre: Point,
    /// Its width and height.
    pub size: Point,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Its distance from the origin.
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

impl Rect {
    /// Its top left corner.
    pub fn start(self) -> Point {
        self.centre - self.size * 0.5
    }

    /// Its bottom right corner.
    pub fn end(self) -> Point {
        self.centre + self.size * 0.5
    }

    /// Returns the rectangle with `margin` added on each side.
    pub fn grown(self, margin: f64) -> Self {
        Self { size: self.size + Point::new(margin, margin) * 2.0, ..self }
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        let start = Point::new(self.start().x.min(other.start().x), self.start().y.min(other.start().y));
        let end = Point::new(self.end().x.max(other.end().x), self.end().y.max(other.end().y));
        Self { centre: (start + end) * 0.5, size: end - start }
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Self) -> bool {
        let distance = self.centre - other.centre;
        let reach = (self.size + other.size) * 0.5;
        distance.x.abs() < reach.x && distance.y.abs() < reach.y
    }

    /// Whether all of `other` is inside.
    pub fn contains(self, other: Self) -> bool {
        let distance = self.centre - other.centre;
        let room = (self.size - other.size) * 0.5;
        distance.x.abs() <= room.x && distance.y.abs() <= room.y
    }
}

/// A rectangle with no area.
impl From<Point> for Rect {
    fn from(centre: Point) -> Self {
        Self { centre, size: Point::default() }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
