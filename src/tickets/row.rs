//! A ticket as the database holds it.

use widget_contracts::tickets::{Fields, Priority, Status, Ticket};

use crate::search::fold;

pub const COLUMNS: &str = "id, title, status, priority, assignee, labels";
pub type Row = (i64, String, i64, i64, String, String);

pub fn ticket_of((id, title, status, priority, assignee, labels): Row) -> Ticket {
    let status = Status::ALL[status as usize];
    let priority = Priority::ALL[priority as usize];
    let labels = labels.lines().map(String::from).collect();
    Ticket { id: id as u32, fields: Fields { title, status, priority, assignee, labels } }
}

pub fn row_of(id: u32, fields: &Fields) -> Row {
    let Fields { title, status, priority, assignee, labels } = fields.clone();
    (id.into(), title, status as i64, priority as i64, assignee, labels.join("\n"))
}

pub fn searchable(id: u32, fields: &Fields) -> String {
    fold(&format!("{} #{id} {} {}", fields.title, fields.labels.join(" "), fields.assignee))
}
