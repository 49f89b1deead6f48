//! The model server: a few lists of numbers, each with a status.

use mcp_widget_data::Request;

pub const LISTS: usize = 3;
pub const PAGE_LENGTH: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct List {
    pub status: u32,
    pub items: Vec<u32>,
}

/// Reads the status of a list, and its items from `offset` on.
#[derive(Clone, Debug, PartialEq)]
pub struct Read {
    pub list: usize,
    pub offset: usize,
    pub is_paged: bool,
}

impl Request for Read {
    type Output = List;
    type Error = ();

    fn tool(&self) -> &str {
        tool_name(self.is_paged)
    }
}

pub fn tool_name(is_paged: bool) -> &'static str {
    if is_paged { "read_page" } else { "read_list" }
}

/// Its `number` is unique, and counts up in the order in which the changes are made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub number: u32,
    pub list: usize,
    /// An idempotent change sets the status to its number. Any other puts its number first in the list.
    pub is_idempotent: bool,
}

impl Change {
    pub fn apply_to(self, list: &mut List) {
        if self.is_idempotent {
            list.status = self.number;
        } else {
            list.items.insert(0, self.number);
        }
    }
}

#[derive(Default)]
pub struct Server {
    pub lists: [List; LISTS],
    /// The user's changes, each time that one was carried out.
    pub applied: Vec<Change>,
}

impl Server {
    pub fn read(&self, read: &Read) -> List {
        let list = &self.lists[read.list];
        let length = if read.is_paged { PAGE_LENGTH } else { usize::MAX };
        List { status: list.status, items: list.items.iter().skip(read.offset).take(length).copied().collect() }
    }

    pub fn write(&mut self, change: Change) {
        change.apply_to(&mut self.lists[change.list]);
        self.applied.push(change);
    }
}

/// The cursor depends on the page's contents, so that a refetch can change the request for the next page.
pub fn next_page(read: &Read, page: &List) -> Option<Read> {
    let step = PAGE_LENGTH - page.items.first()?.rem_euclid(2) as usize;
    (page.items.len() == PAGE_LENGTH).then(|| Read { offset: read.offset + step, ..read.clone() })
}
