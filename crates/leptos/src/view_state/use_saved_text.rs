//! Saves a component's position or draft as text. `js/dom.js` stores the text in the view state.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::reactive::hold;
use crate::use_app;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = claimText)]
    fn claim_text(
        store: &JsValue,
        name: &str,
        labels: &str,
        locale: &str,
        restore: &Closure<dyn Fn(JsValue)>,
        waits: bool,
    ) -> JsValue;
    #[wasm_bindgen(js_name = saveText)]
    fn save_text(claim: &JsValue, text: Option<&str>);
    #[wasm_bindgen(js_name = releaseText)]
    fn release_text(claim: &JsValue);
    #[wasm_bindgen(js_name = expectRemake)]
    fn expect_remake(store: &JsValue);
}

/// Keeps a component's text across a remount, and returns a function that saves or clears it. Clearing does nothing
/// before any text is known, so an effect may start with that.
///
/// `restore` is called at most once: at once if the text is there, or later when it is found, but not after other text
/// has been saved. Components that share a name get their text a microtask later, when it is known how many they are.
///
/// A component that is removed forgets its text, unless that follows a change of the host's context or of the width.
pub(crate) fn use_saved_text(name: &str, restore: impl Fn(String) + 'static) -> impl Fn(Option<&str>) + 'static {
    let saved = SavedText::claim(name, false, Box::new(restore));
    move |text| saved.save(text)
}

/// The tabs, dialogs and scopes around a component, which distinguish its text from that of a similar component.
#[derive(Clone, Default)]
pub(crate) struct TextScope {
    /// The scope's key, which is the same in every locale.
    path: String,
    /// The titles that the user sees. Text is restored only under the same ones.
    labels: String,
    is_transient: bool,
}

impl TextScope {
    /// Narrows the scope for the components below the current owner.
    pub fn enter(step: &str, label: &str) {
        let mut scope = use_context::<Self>().unwrap_or_default();
        scope.path.extend([step, "/"]);
        scope.labels.extend([label, "/"]);
        provide_context(scope);
    }

    /// Keeps the components below the current owner from saving anything.
    pub fn opt_out() {
        provide_context(Self { is_transient: true, ..Self::default() });
    }
}

/// A component's claim on its saved text, which lasts as long as the current owner.
#[derive(Clone)]
pub(crate) struct SavedText(Option<JsValue>);

impl SavedText {
    /// Claims the text saved under `name`. With `waits`, nothing is restored before the component is in the page.
    pub fn claim(name: &str, waits: bool, restore: Box<dyn Fn(String)>) -> Self {
        let TextScope { mut path, labels, is_transient } = use_context().unwrap_or_default();
        if is_transient {
            return Self(None);
        }
        path.push_str(name);
        let app = use_app();
        let store = app.__view_state_store();
        let context = app.context();
        let locale = context.with(|context| context.locale.clone()).unwrap_or_default();
        let restore = Closure::new(move |text: JsValue| untrack(|| restore(text.as_string().unwrap_or_default())));
        let claim = claim_text(&store, &path, &labels, &locale, &restore, waits);
        hold(context.on_change(move |_| expect_remake(&store)));
        hold(Release { claim: claim.clone(), _restore: restore });
        Self(Some(claim))
    }

    pub fn save(&self, text: Option<&str>) {
        if let Some(claim) = &self.0 {
            save_text(claim, text);
        }
    }

    /// Returns the claim's JavaScript object, unless the author has opted out.
    pub fn script(&self) -> Option<&JsValue> {
        self.0.as_ref()
    }
}

struct Release {
    claim: JsValue,
    _restore: Closure<dyn Fn(JsValue)>,
}

impl Drop for Release {
    fn drop(&mut self) {
        release_text(&self.claim);
    }
}
