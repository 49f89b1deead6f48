//! Opens a file, and loads its cells in the background for an interface that asks for them in every frame.

use std::cell::{self, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use mcp_widget::{FileReader, LocalFile};
use mcp_widget_egui::Surface;
use parquet_viewer_contract::{FileName, ReadParquet};
use wasm_bindgen_futures::spawn_local;

use super::place::Place;
use crate::file::{Cell, ParquetFile};

/// How many runs of cells are kept, over all columns.
const MAX_RUNS: usize = 256;

#[derive(Clone)]
enum Origin {
    Server(FileName),
    Device(LocalFile),
}

#[derive(Clone, Default)]
pub enum Opening {
    #[default]
    Nothing,
    Pending,
    Failed(String),
    Ready(Table),
}

#[derive(Clone)]
pub struct Source {
    surface: Surface,
    origin: Rc<RefCell<Option<Rc<Origin>>>>,
    state: Rc<RefCell<Opening>>,
}

impl Source {
    pub fn new(surface: &Surface) -> Self {
        Self { surface: surface.clone(), origin: Rc::default(), state: Rc::default() }
    }

    pub fn state(&self) -> Opening {
        self.state.borrow().clone()
    }

    pub fn open_remote(&self, file: FileName) {
        self.open(Origin::Server(file));
    }

    pub fn open_local(&self, file: LocalFile) {
        self.open(Origin::Device(file));
    }

    pub fn pick(&self) {
        let picking = LocalFile::pick(".parquet");
        let this = self.clone();
        spawn_local(async move { picking.await.into_iter().for_each(|file| this.open_local(file)) });
    }

    pub fn reopen(&self) {
        let origin = self.origin.borrow().as_deref().cloned();
        origin.into_iter().for_each(|origin| self.open(origin));
    }

    fn open(&self, origin: Origin) {
        let origin = Rc::new(origin);
        self.origin.replace(Some(origin.clone()));
        self.set(Opening::Pending);
        let this = self.clone();
        spawn_local(async move {
            let outcome = this.read(&origin).await;
            // The user may have opened another file meanwhile.
            if this.origin.borrow().as_ref().is_some_and(|latest| Rc::ptr_eq(latest, &origin)) {
                this.set(outcome.map_or_else(Opening::Failed, Opening::Ready));
            }
        });
    }

    async fn read(&self, origin: &Origin) -> Result<Table, String> {
        let reader = match origin.clone() {
            Origin::Server(file) => {
                self.surface.app().read_file(ReadParquet, file).await.map_err(|it| it.to_string())?
            }
            Origin::Device(file) => FileReader::from(file),
        };
        let name = reader.name().to_owned();
        Ok(Rc::new(OpenFile {
            file: ParquetFile::open(reader).await.map_err(|error| error.explain(&name))?,
            is_local: matches!(origin, Origin::Device(_)),
            place: cell::Cell::default(),
            context: self.surface.context().clone(),
            runs: RefCell::default(),
            loading: RefCell::default(),
        }))
    }

    fn set(&self, state: Opening) {
        self.state.replace(state);
        self.surface.context().request_repaint();
    }
}

pub type Table = Rc<OpenFile>;

pub struct OpenFile {
    pub file: ParquetFile,
    pub is_local: bool,
    /// The place in a picked file.
    pub place: cell::Cell<Place>,
    context: egui::Context,
    runs: RefCell<VecDeque<Run>>,
    /// A column loads one run at a time, so that a fast scroll fetches little of what it passes.
    loading: RefCell<BTreeSet<usize>>,
}

/// The cells of one column in consecutive rows.
struct Run {
    column: usize,
    rows: Range<u64>,
    cells: Cells,
}

pub type Cells = Result<Rc<[Cell]>, Rc<str>>;

impl OpenFile {
    /// Returns the cells of exactly these rows. While they are missing, it loads them and returns `None`.
    pub fn cells(self: &Rc<Self>, column: usize, rows: Range<u64>) -> Option<Cells> {
        let found = self
            .runs
            .borrow()
            .iter()
            .rfind(|run| run.column == column && run.rows == rows)
            .map(|run| run.cells.clone());
        if found.is_none() && self.loading.borrow_mut().insert(column) {
            spawn_local(self.clone().load(column, rows));
        }
        found
    }

    /// Returns why the latest run that has failed did so.
    pub fn failure(&self) -> Option<Rc<str>> {
        self.runs.borrow().iter().rev().find_map(|run| run.cells.clone().err())
    }

    async fn load(self: Rc<Self>, column: usize, rows: Range<u64>) {
        let cells = self.file.read(column, rows.clone()).await;
        let cells = cells.map(Rc::from).map_err(|error| error.explain(self.file.reader.name()).into());
        let mut runs = self.runs.borrow_mut();
        runs.push_back(Run { column, rows, cells });
        let surplus = runs.len().saturating_sub(MAX_RUNS);
        runs.drain(..surplus);
        self.loading.borrow_mut().remove(&column);
        self.context.request_repaint();
    }
}
