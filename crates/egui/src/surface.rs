use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use mcp_widget::canvas::Canvas;
use mcp_widget::protocol::Png;
use mcp_widget::{App, LocalFile, PictureError, Subscription, Watch, words};
use send_wrapper::SendWrapper;
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;

use crate::input::state::Input;
use crate::page::Page;
use crate::text_layer::TextLayer;
use crate::{fonts, theme};

const MODEL_CONTEXT_DEBOUNCE_MS: u32 = 300;

/// What a [`View`](crate::View) is drawn on, and its way to the host. Clones refer to the same surface.
#[derive(Clone)]
pub struct Surface(pub(crate) Rc<Shared>);

pub(crate) struct Shared {
    pub app: App,
    pub context: egui::Context,
    pub page: Page,
    pub input: Input,
    pub text_layer: Rc<TextLayer>,
    /// It is there while the view is mounted.
    pub canvas: RefCell<Option<Canvas>>,
    pub subscriptions: RefCell<Vec<Subscription>>,
    /// A request that the host has refused, in words for the user.
    pub refusal: RefCell<Option<String>>,
    repaint_timer: Cell<Option<Timeout>>,
    model_context: RefCell<Option<(String, Timeout)>>,
    was_context_refused: Cell<bool>,
}

impl Surface {
    pub(crate) fn new(app: &App, parent: &Element) -> Self {
        let page = Page::new(parent);
        let surface = Self(Rc::new(Shared {
            app: app.clone(),
            context: egui::Context::default(),
            text_layer: TextLayer::new(page.texts.clone()),
            page,
            input: Input::default(),
            canvas: RefCell::default(),
            subscriptions: RefCell::default(),
            refusal: RefCell::default(),
            repaint_timer: Cell::default(),
            model_context: RefCell::default(),
            was_context_refused: Cell::new(false),
        }));
        let context = surface.context();
        fonts::install(context);
        theme::set_sizes(context);
        // The browser zooms the whole chat, and the pixel ratio follows.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        let shared = SendWrapper::new(Rc::downgrade(&surface.0));
        context.set_request_repaint_callback(move |request| {
            shared.upgrade().inspect(|shared| shared.repaint_after(request.delay.as_millis()));
        });
        surface
    }

    /// Returns the connection to the host.
    pub fn app(&self) -> &App {
        &self.0.app
    }

    /// Returns egui's context, for example to add a font or to ask for a repaint from a future.
    pub fn context(&self) -> &egui::Context {
        &self.0.context
    }

    /// Repaints whenever `watch` changes, and returns it.
    ///
    /// egui draws only when something has happened, so pass every watch that your view reads through this, once.
    pub fn follow<T: 'static>(&self, watch: Watch<T>) -> Watch<T> {
        let context = self.context().clone();
        self.0.subscriptions.borrow_mut().push(watch.on_change(move |_| context.request_repaint()));
        watch
    }

    /// Tells the model what the user sees. You may call this in every frame.
    ///
    /// A text is sent once it has stayed the same for 300 ms. If the host refuses it, a notice tells the user.
    pub fn set_model_context(&self, text: &str) {
        let mut latest = self.0.model_context.borrow_mut();
        if latest.as_ref().is_none_or(|(sent, _)| sent != text) {
            let update = self.app().update_model_context(text);
            let surface = Rc::downgrade(&self.0);
            let send = async move {
                // One notice is enough for a host that takes no context.
                if update.await.is_err()
                    && let Some(shared) = surface.upgrade().filter(|shared| !shared.was_context_refused.replace(true))
                {
                    shared.show_refusal(words::MODEL_NOT_TOLD.get().into());
                }
            };
            *latest = Some((text.into(), Timeout::new(MODEL_CONTEXT_DEBOUNCE_MS, || spawn_local(send))));
        }
    }

    /// Returns the files that the user has dropped on the widget since the last call.
    ///
    /// Once you have called this, the widget accepts drops.
    pub fn take_dropped_files(&self) -> Vec<LocalFile> {
        self.0.input.dropped.replace(Some(Vec::new())).unwrap_or_default()
    }

    /// Returns a picture of the view for the model. Await it outside [`View::ui`](crate::View::ui).
    pub async fn to_png(&self) -> Option<Result<Png, PictureError>> {
        Some(self.0.mounted_canvas()?.to_png().await)
    }
}

impl Shared {
    pub fn mounted_canvas(&self) -> Option<Canvas> {
        self.canvas.borrow().clone()
    }

    pub fn draw_now(&self) {
        self.mounted_canvas().inspect(|canvas| _ = canvas.draw_now());
    }

    pub fn show_refusal(&self, text: String) {
        self.refusal.replace(Some(text));
        self.context.request_repaint();
    }

    /// egui asks again only for an earlier time, so each request replaces the one before.
    fn repaint_after(&self, millis: u128) {
        let Some(canvas) = self.mounted_canvas() else { return };
        match i32::try_from(millis) {
            Ok(0) => canvas.redraw(),
            Ok(millis) => self.repaint_timer.set(Some(Timeout::new(millis.unsigned_abs(), move || canvas.redraw()))),
            // That is how egui says "never".
            Err(_) => {}
        }
    }

    pub fn cancel_repaint_timer(&self) {
        self.repaint_timer.take();
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surface").finish_non_exhaustive()
    }
}
