//! Live documents, through the test client and on SQLite. The views are `Replica`s, as in a widget.

mod handlers;
mod simulation;
mod storage;
mod support;
mod views;
