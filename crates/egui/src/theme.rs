//! Makes egui's style from the host's theme.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};
use mcp_widget::canvas::Frame;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Palette {
    text: Color32,
    weak_text: Color32,
    /// From the page's own background to the one that differs most from it.
    backgrounds: [Color32; 3],
    border: Color32,
    faint_border: Color32,
    accent: Color32,
    accent_background: Color32,
    warning: Color32,
    danger: Color32,
}

impl Palette {
    pub fn of(frame: &Frame<'_>) -> Self {
        let color = |name| {
            let color = frame.color(name);
            Color32::from_rgba_unmultiplied(color.red, color.green, color.blue, color.alpha)
        };
        Self {
            text: color("--color-text-primary"),
            weak_text: color("--color-text-secondary"),
            backgrounds: ["--color-background-primary", "--color-background-secondary", "--color-background-tertiary"]
                .map(color),
            border: color("--color-border-secondary"),
            faint_border: color("--color-border-tertiary"),
            accent: color("--color-text-info"),
            accent_background: color("--color-background-info"),
            warning: color("--color-text-warning"),
            danger: color("--color-text-danger"),
        }
    }

    pub fn apply(&self, context: &egui::Context) {
        let theme = Theme::from_dark_mode(self.text.intensity() > 0.5);
        context.set_theme(theme);
        context.style_mut_of(theme, |style| self.color(&mut style.visuals));
    }

    fn color(&self, visuals: &mut egui::Visuals) {
        let [page, raised, highest] = self.backgrounds;
        visuals.weak_text_color = Some(self.weak_text);
        visuals.hyperlink_color = self.accent;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.danger;
        visuals.panel_fill = Color32::TRANSPARENT;
        visuals.window_fill = page;
        visuals.window_stroke = Stroke::new(1.0, self.border);
        visuals.extreme_bg_color = page;
        visuals.faint_bg_color = raised;
        visuals.selection.bg_fill = self.accent_background;
        visuals.selection.stroke.color = self.accent;
        visuals.text_cursor.stroke.color = self.text;

        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, page, self.faint_border),
            (&mut widgets.inactive, raised, self.border),
            (&mut widgets.hovered, highest, self.weak_text),
            (&mut widgets.active, highest, self.accent),
            (&mut widgets.open, highest, self.border),
        ];
        for (state, fill, border) in states {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.bg_stroke = Stroke::new(1.0, border);
            state.fg_stroke.color = self.text;
            state.corner_radius = CornerRadius::same(6);
        }
        // This is also the rail of a slider, which has no border.
        widgets.inactive.bg_fill = self.faint_border;
    }
}

/// Sets the sizes of the other widgets in a chat, which are larger than egui's. A view may change them.
pub(crate) fn set_sizes(context: &egui::Context) {
    context.all_styles_mut(|style| {
        for (kind, size) in [(TextStyle::Small, 12.0), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0)] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 26.0;
    });
}
