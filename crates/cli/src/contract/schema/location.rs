//! The position of a schema within a tool's input or output.

use crate::contract::names::type_name;

#[derive(Clone)]
pub struct Location {
    /// The path for warnings, such as `output.rows[].id`.
    pub path: String,
    /// The name for a type that the server has not named, such as `ListOutputRowsItemId`.
    pub type_name: String,
}

impl Location {
    pub fn field(&self, name: &str) -> Self {
        self.inner(&format!(".{}", name.escape_debug()), &type_name(name))
    }

    pub fn item(&self) -> Self {
        self.inner("[]", "Item")
    }

    pub fn position(&self, index: usize) -> Self {
        self.inner(&format!("[{index}]"), &format!("Item{index}"))
    }

    pub fn entry(&self) -> Self {
        self.inner(".*", "Value")
    }

    pub fn key(&self) -> Self {
        self.inner(".*", "Key")
    }

    pub fn variant(&self, name: &str) -> Self {
        self.inner("", &type_name(name))
    }

    fn inner(&self, step: &str, suffix: &str) -> Self {
        Self { path: format!("{}{step}", self.path), type_name: format!("{}{suffix}", self.type_name) }
    }
}
