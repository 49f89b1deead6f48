//! Applies the host's theme, style variables, fonts, safe area and language to the page.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_utils::{document, head, window};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Element, MediaQueryList};

use super::{root, set_attribute, variables};
use crate::session::Session;
use crate::{Connection, DisplayMode, HostContext, Theme};

/// How long the page stays unpainted for a slow host, to avoid a flash of the wrong theme.
const THEME_PATIENCE_MS: u32 = 1500;

const RIGHT_TO_LEFT_SCRIPTS: [&str; 7] = ["adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"];
const RIGHT_TO_LEFT_LANGUAGES: [&str; 14] =
    ["ar", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "ps", "sd", "syr", "ug", "ur", "yi"];

struct Appearance {
    system_dark: Option<MediaQueryList>,
    fonts: Element,
    /// The variables that were set last, so that any the host stops sending return to their defaults.
    variables: RefCell<Vec<String>>,
}

pub(super) fn follow(session: &Rc<Session>) {
    set_attribute("data-connecting", Some(""));
    let reveal = || set_attribute("data-connecting", None);
    Timeout::new(THEME_PATIENCE_MS, reveal).forget();
    let reveal_when_open = move |connection: &Connection| {
        if *connection != Connection::Connecting {
            reveal();
        }
    };
    session.connection.subscribe(reveal_when_open).forget();

    let fonts = document().create_element("style").unwrap_throw();
    let _ = head().append_child(&fonts);
    let system_dark = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let appearance = Rc::new(Appearance { system_dark, fonts, variables: RefCell::default() });
    if let Some(query) = &appearance.system_dark {
        let appearance = appearance.clone();
        let context = session.context.clone();
        EventListener::new(query, "change", move |_| context.with(|context| appearance.apply(context))).forget();
    }
    session.context.subscribe(move |context| appearance.apply(context)).forget();
}

impl Appearance {
    fn apply(&self, context: &HostContext) {
        let is_dark = match context.theme {
            Some(theme) => theme == Theme::Dark,
            None => self.system_dark.as_ref().is_some_and(MediaQueryList::matches),
        };
        set_attribute("data-theme", Some(if is_dark { "dark" } else { "light" }));
        let mode = match context.display_mode {
            Some(DisplayMode::Fullscreen) => "fullscreen",
            Some(DisplayMode::Pip) => "pip",
            _ => "inline",
        };
        set_attribute("data-display-mode", Some(mode));
        if let Some(locale) = &context.locale {
            set_attribute("lang", Some(&locale.replace('_', "-")));
            set_attribute("dir", Some(if is_right_to_left(locale) { "rtl" } else { "ltr" }));
        }
        self.apply_variables(context);

        let fonts =
            context.styles.as_ref().and_then(|styles| styles.css.as_ref()?.fonts.as_deref()).unwrap_or_default();
        // Setting the same rules again would load the fonts again.
        if self.fonts.text_content().as_deref() != Some(fonts) {
            self.fonts.set_text_content(Some(fonts));
        }
    }

    fn apply_variables(&self, context: &HostContext) {
        let style = root().style();
        for name in self.variables.take() {
            let _ = style.remove_property(&name);
        }
        if let Some(variables) = context.styles.as_ref().and_then(|styles| styles.variables.as_ref()) {
            self.variables.replace(variables::apply(variables));
        }
        let limit = context.height_limit().map(|height| format!("{}px", height as u32));
        let _ = style.set_property("--height-limit", &limit.unwrap_or_default());
        if let Some(insets) = &context.safe_area_insets {
            let sides =
                [("top", insets.top), ("right", insets.right), ("bottom", insets.bottom), ("left", insets.left)];
            for (side, inset) in sides {
                let _ = style.set_property(&format!("--safe-area-{side}"), &format!("{}px", inset.ceil() as u32));
            }
        }
    }
}

/// Returns whether a locale is written right to left. `Intl.Locale` has this information, but not in Firefox.
fn is_right_to_left(locale: &str) -> bool {
    let locale = locale.to_ascii_lowercase();
    let mut subtags = locale.split(['-', '_']);
    let language = subtags.next().unwrap_or_default();
    match subtags.next().filter(|subtag| subtag.len() == 4) {
        Some(script) => RIGHT_TO_LEFT_SCRIPTS.contains(&script),
        None => RIGHT_TO_LEFT_LANGUAGES.contains(&language),
    }
}

#[cfg(test)]
mod tests {
    use super::is_right_to_left;

    #[test]
    fn the_script_decides_the_direction_before_the_language_does() {
        for locale in ["ar", "he-IL", "fa_IR", "az-Arab", "UR-pk"] {
            assert!(is_right_to_left(locale), "{locale}");
        }
        for locale in ["en-US", "", "arn", "ks-Deva-IN", "es-AR"] {
            assert!(!is_right_to_left(locale), "{locale}");
        }
    }
}
