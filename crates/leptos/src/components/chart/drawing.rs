//! The elements that every kind of chart is drawn with.

use crate::components::parts::*;

const COLOURS: usize = 12;
/// From this colour on, a series is also hatched or dashed, since few people can tell twelve colours apart.
const FIRST_PATTERNED: usize = 6;

pub(super) fn coloured(element: El, series: usize) -> El {
    element.set("data-patterned", is_patterned(series).then_some(""));
    element.attr("data-series", &(series % COLOURS).to_string())
}

fn is_patterned(series: usize) -> bool {
    series % COLOURS >= FIRST_PATTERNED
}

pub(super) fn path(class: &str, commands: &str) -> El {
    svg("path").class(class).attr("d", commands)
}

/// A shape in its group's colour, under its hatching if the series has one.
pub(super) fn filled(class: &str, commands: &str, series: usize) -> impl Iterator<Item = El> {
    let hatching = is_patterned(series).then(|| path("mw-hatching", commands));
    std::iter::once(path(class, commands)).chain(hatching)
}

/// A group whose children are hatched unless they have a fill of their own.
pub(super) fn hatching_group() -> El {
    let id = unique_id();
    let pattern = svg("pattern")
        .attr("id", &id)
        .attr("width", "6")
        .attr("height", "6")
        .attr("patternUnits", "userSpaceOnUse")
        .attr("patternTransform", "rotate(45)")
        .child(svg("rect").attr("width", "1.5").attr("height", "6"));
    svg("g").attr("fill", &format!("url(#{id})")).child(pattern)
}

/// Creates a tooltip on whichever side of `x` has more room.
pub(super) fn tooltip_box(title: &str, x: f64, width: f64) -> El {
    let (side, offset) = if x < width / 2.0 { ("left", x + 12.0) } else { ("right", width - x + 12.0) };
    div("mw-tooltip").attr("style", &format!("{side}:{}px", offset as i32)).child(el("b").text(title))
}

pub(super) fn tooltip_line(name: &str, value: &str) -> El {
    el("div").child(el("bdi").text(name)).text(" ").child(el("b").text(value))
}
