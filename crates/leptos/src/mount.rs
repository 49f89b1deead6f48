use leptos::prelude::*;
use mcp_widget::App;

use crate::density::mark_density;
use crate::focus::keep_focus;
use crate::host::provide_app;

/// Declares the widget's root component, which is connected to the host and mounted in the body when the page loads.
///
/// An optional second argument sets the [`Options`](crate::Options) to connect with.
///
/// ```no_run
/// use leptos::prelude::*;
///
/// #[component]
/// fn Hello() -> impl IntoView {
///     view! { <p>"Hello"</p> }
/// }
///
/// mcp_widget_leptos::widget!(Hello);
/// ```
#[macro_export]
macro_rules! widget {
    ($root:expr $(,)?) => {
        $crate::widget!($root, $crate::Options::default());
    };
    ($root:expr, $options:expr $(,)?) => {
        const _: () = {
            use $crate::__wasm_bindgen as wasm_bindgen;

            #[wasm_bindgen::prelude::wasm_bindgen(start, wasm_bindgen = wasm_bindgen)]
            fn start_mcp_widget() {
                // A test binary links the widget too, and mounts it on a mock host of its own.
                if $crate::App::is_widget_page() {
                    $crate::mount($crate::App::connect_with($options), $root);
                }
            }
        };
    };
}

/// Mounts a view in the body, with `app` for its hooks. [`widget!`] calls this.
pub fn mount<V: IntoView>(app: App, root: impl FnOnce() -> V + 'static) {
    keep_focus(&gloo_utils::body());
    mark_density(&app);
    mount_to_body(move || {
        provide_app(app, gloo_utils::body());
        root()
    });
}
