//! The lab's state, and the jobs that change it.

use std::time::Duration;

use image_jobs::{DrawSample, Export, ExportOrder, Format, MAX_FILE_BYTES, Open, PREVIEW_SIDE, Photo, Preview, Size};
use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget_leptos::protocol::ResourceContents;
use mcp_widget_leptos::*;

use crate::history::{History, Source};

/// The storage key of the opened file, from which the next mount restores it.
const PHOTO_KEY: &str = "photo";

/// A status message or an error message for the user.
type Notice = RwSignal<Result<String, String>>;

#[derive(Clone)]
struct File {
    name: String,
    bytes: Vec<u8>,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Sample,
    User,
    Storage,
}

impl File {
    fn source(&self) -> Option<Source> {
        (self.origin != Origin::Sample).then(|| Source { name: self.name.clone(), length: self.bytes.len() })
    }
}

#[derive(Clone, Copy)]
pub struct Lab {
    pub history: History,
    pub notice: Notice,
    pub preview: JobAction<Preview>,
    /// The open file and its photo. They stay if another file fails to open.
    opened: RwSignal<Option<(File, Photo)>>,
    /// The file that the `open` job is decoding.
    arriving: StoredValue<Option<File>>,
    /// Counts file choices and cancellations, so that a slow read of an earlier file cannot override a later choice.
    choices: StoredValue<u32>,
    sample: JobAction<DrawSample>,
    open: JobAction<Open>,
    save: JobAction<Export>,
    /// The name and the MIME type of what `save` makes.
    saved_as: StoredValue<(String, &'static str)>,
    show: JobAction<Export>,
    /// The text that is sent with the picture that `show` makes.
    shown_as: StoredValue<String>,
}

impl Lab {
    pub fn new() -> Self {
        let lab = Self {
            history: History::new(),
            notice: RwSignal::new(Ok(String::new())),
            preview: use_job(Preview),
            opened: RwSignal::new(None),
            arriving: StoredValue::new(None),
            choices: StoredValue::new(0),
            sample: use_job(DrawSample),
            open: use_job(Open),
            save: use_job(Export),
            saved_as: StoredValue::default(),
            show: use_job(Export),
            shown_as: StoredValue::default(),
        };
        lab.follow_opening();
        lab.follow_exports();
        lab.follow_saved_work();
        Effect::new(move || {
            let edits = lab.history.edits();
            if let Some((_, photo)) = &*lab.opened.read() {
                lab.preview.start_next((photo.clone(), edits));
            }
        });
        lab.sample.start(());
        lab
    }

    fn follow_opening(self) {
        let app = use_app();
        let _ = self.preview.on_error(move |error| self.fail(error));
        let _ = self.sample.on_error(move |error| self.fail(error)).on_success(move |bytes| {
            self.start_opening(File { name: "sample.jpg".into(), bytes: bytes.to_vec(), origin: Origin::Sample });
        });
        let _ = self
            .open
            .on_error(move |error| {
                let name = self.arriving.write_value().take().map(|file| file.name).unwrap_or_default();
                self.fail(format!("{name} was not opened. {error}"));
            })
            .on_success(move |photo| {
                let Some(file) = self.arriving.write_value().take() else { return };
                self.preview.cancel();
                let has_edits_waiting =
                    untrack(|| self.opened.read().is_none() && self.history.source() == file.source());
                if !has_edits_waiting {
                    self.history.start(file.source());
                }
                if file.origin == Origin::User {
                    let saving = app.save_bytes(PHOTO_KEY, &file.bytes);
                    // A failure is ignored. Without storage, the next mount asks the user for the file again.
                    spawn_local(async { _ = saving.await });
                }
                self.opened.set(Some((file, photo.clone())));
                self.notice.set(Ok(photo.losses.join(" ")));
            });
    }

    /// After a remount, replaces the sample with the file that the saved edits belong to. If that file is not in
    /// storage, it asks the user to open it again.
    fn follow_saved_work(self) {
        let app = use_app();
        let source = Memo::new(move |_| self.history.source());
        Effect::new(move || {
            let Some(source) = source.get() else { return };
            if self.opened.read_untracked().as_ref().is_some_and(|(file, _)| file.origin != Origin::Sample) {
                return;
            }
            self.cancel();
            self.opened.set(None);
            let choice = self.choices.get_value();
            spawn_local(async move {
                let bytes = app.saved_bytes(PHOTO_KEY).await.filter(|bytes| bytes.len() == source.length);
                if self.choices.try_get_value() != Some(choice) {
                    return;
                }
                let name = source.name;
                match bytes {
                    Some(bytes) => self.start_opening(File { name, bytes, origin: Origin::Storage }),
                    None => self.notice.set(Ok(format!("Open {name} again to go on. Your edits to it are kept."))),
                }
            });
        });
    }

    fn follow_exports(self) {
        let download = use_download_file()
            .on_success(move |()| self.notice.set(Ok("The file has been handed to the chat app.".into())))
            .on_error(move |error| self.fail(format!("The file was not saved. {error}")));
        let _ = self.save.on_error(move |error| self.fail(error)).on_success(move |base64| {
            let (name, mime_type) = self.saved_as.get_value();
            let file = ResourceContents::blob(file_uri(&name), mime_type, base64);
            // Copying a large file takes a while, so this yields to the event loop before the next copy.
            set_timeout(move || download.send(file), Duration::ZERO);
        });

        let host = use_host();
        let context = use_update_model_context()
            .on_success(move |()| {
                let takes = host.read_untracked().capabilities.update_model_context.clone().unwrap_or_default();
                self.notice.set(Ok(match takes.image {
                    Some(_) => "The model will see it with your next message.".into(),
                    None => "Sent, but this chat app may pass only its description on to the model.".into(),
                }));
            })
            .on_error(move |error| self.fail(format!("It was not shown to the model. {error}")));
        let _ = self.show.on_error(move |error| self.fail(error)).on_success(move |base64| {
            let mut update = ModelContext::from(self.shown_as.get_value());
            update.content.get_or_insert_default().push(ContentBlock::image(base64, "image/jpeg"));
            context.send(update);
        });
    }

    fn fail(&self, message: impl ToString) {
        self.notice.set(Err(message.to_string()));
    }

    pub fn name(&self) -> Option<String> {
        self.opened.read().as_ref().map(|(file, _)| file.name.clone())
    }

    /// Returns the photo's size before any edit.
    pub fn size(&self) -> Option<Size> {
        self.opened.read().as_ref().map(|(_, photo)| photo.size)
    }

    pub fn is_transparent(&self) -> bool {
        self.opened.read().as_ref().is_some_and(|(_, photo)| photo.is_transparent)
    }

    /// Returns the label and the progress of the job that the user is waiting for.
    pub fn work(&self) -> Option<(&'static str, f64)> {
        let jobs = [
            ("Drawing a sample", self.sample.pending(), self.sample.fraction()),
            ("Opening", self.open.pending(), self.open.fraction()),
            ("Saving", self.save.pending(), self.save.fraction()),
            ("Preparing it for the model", self.show.pending(), self.show.fraction()),
        ];
        jobs.into_iter()
            .find(|(_, pending, _)| pending.get())
            .map(|(label, _, progress)| (label, progress.get().unwrap_or_default()))
    }

    pub fn cancel(&self) {
        *self.choices.write_value() += 1;
        self.sample.cancel();
        self.open.cancel();
        self.save.cancel();
        self.show.cancel();
        self.notice.set(Ok(String::new()));
    }

    pub fn open(self, files: Vec<LocalFile>) {
        let file = match <[_; 1]>::try_from(files) {
            Ok([file]) => file,
            Err(_) => return self.fail("Choose one JPEG or PNG file."),
        };
        if file.size() > MAX_FILE_BYTES as u64 {
            return self.fail(format!("{} was not opened. It is over 50 MB.", file.name()));
        }
        self.cancel();
        let choice = self.choices.get_value();
        spawn_local(async move {
            let bytes = file.bytes().await;
            if self.choices.try_get_value() != Some(choice) {
                return;
            }
            match bytes {
                Ok(bytes) => self.start_opening(File { name: file.name(), bytes, origin: Origin::User }),
                Err(error) => self.fail(error),
            }
        });
    }

    fn start_opening(&self, file: File) {
        self.open.start(file.bytes.clone().into());
        self.arriving.set_value(Some(file));
    }

    pub fn save(&self, format: Format) {
        let Some((name, size, order)) = self.order(format, false) else { return };
        if let Err(error) = size.check() {
            return self.fail(error);
        }
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        self.saved_as.set_value(match format {
            Format::Jpeg => (format!("{stem} (edited).jpg"), "image/jpeg"),
            Format::Png => (format!("{stem} (edited).png"), "image/png"),
        });
        self.cancel();
        self.save.start(order);
    }

    pub fn show_to_model(&self) {
        let Some((name, Size { width, height }, order)) = self.order(Format::Jpeg, true) else { return };
        let name = quoted(&name);
        self.shown_as.set_value(format!(
            "The user shows you {name} from the image lab. With their edits it has {width} × {height} pixels. The \
             attached copy has at most {PREVIEW_SIDE} a side."
        ));
        self.cancel();
        self.show.start(order);
    }

    /// Returns the file's name, its size after the edits, and the input of an export job.
    fn order(&self, format: Format, is_small: bool) -> Option<(String, Size, ExportOrder)> {
        let opened = self.opened.read_untracked();
        let edits = untrack(|| self.history.edits());
        let (file, photo) = opened.as_ref()?;
        let order = ExportOrder { file: file.bytes.clone().into(), edits, format, is_small };
        Some((file.name.clone(), edits.output_size(photo.size), order))
    }
}
