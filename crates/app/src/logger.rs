//! Sends the records of the `log` crate to the host.

use std::cell::RefCell;

use log::{Level, LevelFilter, Metadata, Record, SetLoggerError};
use mcp_widget_protocol::LogLevel;
use mcp_widget_protocol::method::{Log, LogParams};

use crate::App;

thread_local! {
    static DESTINATION: RefCell<Option<App>> = const { RefCell::new(None) };
}

impl App {
    /// Forwards the records of the `log` macros, up to `level`, to the host's log.
    ///
    /// Returns an error if another logger is installed.
    pub fn install_logger(&self, level: LevelFilter) -> Result<(), SetLoggerError> {
        if DESTINATION.with_borrow(Option::is_none) {
            log::set_logger(&HostLogger)?;
        }
        DESTINATION.set(Some(self.clone()));
        log::set_max_level(level);
        Ok(())
    }
}

struct HostLogger;

impl log::Log for HostLogger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record<'_>) {
        let mut params = LogParams::default();
        params.level = match record.level() {
            Level::Error => LogLevel::Error,
            Level::Warn => LogLevel::Warning,
            Level::Info => LogLevel::Info,
            Level::Debug | Level::Trace => LogLevel::Debug,
        };
        params.logger = Some(record.target().into());
        params.data = record.args().to_string().into();
        if let Some(app) = DESTINATION.with_borrow(Clone::clone) {
            app.0.notify::<Log>(&params);
        }
    }

    fn flush(&self) {}
}
