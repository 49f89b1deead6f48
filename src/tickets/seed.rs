//! Generated tickets.

use widget_contracts::tickets::{Fields, Priority, Status};

use super::row::{COLUMNS, row_of, searchable};
use crate::database::{Database, ROWS_PER_INSERT, builder_for, on_pool};
use crate::search::fold;

const COUNT: u32 = 5000;
pub const PEOPLE: [&str; 6] = ["Amara Okafor", "Émile Roux", "Hana Satō", "Jonas Berg", "Lucía Vega", "Priya Nair"];
pub const LABELS: [&str; 6] = ["bug", "docs", "mobile", "regression", "security", "speed"];
const PARTS: [&str; 10] = [
    "Checkout",
    "Search",
    "Sign-in",
    "Export",
    "The invoice",
    "Sync",
    "The calendar",
    "Upload",
    "The inbox",
    "Billing",
];
const FAULTS: [&str; 7] =
    ["is slow", "fails", "shows old data", "loses the focus", "times out", "drops accents", "is cut off"];
const OCCASIONS: [&str; 8] = [
    "on a phone",
    "after a restart",
    "for new users",
    "at midnight",
    "in dark mode",
    "when offline",
    "with large files",
    "in Safari",
];

/// Fills an empty table.
pub async fn seed(database: &Database) -> sqlx::Result<()> {
    on_pool!(database, |pool| {
        if sqlx::query_scalar("SELECT COUNT(*) > 0 FROM tickets").fetch_one(pool).await? {
            return Ok(());
        }
        let mut transaction = pool.begin().await?;
        for ids in Vec::from_iter(1..=COUNT).chunks(ROWS_PER_INSERT) {
            let mut insert = builder_for(pool, &format!("INSERT INTO tickets ({COLUMNS}, folded, folded_assignee) "));
            insert.push_values(ids, |mut row, &id| {
                let fields = generate(id);
                let (number, title, status, priority, assignee, labels) = row_of(id, &fields);
                row.push_bind(number).push_bind(title).push_bind(status).push_bind(priority).push_bind(assignee);
                row.push_bind(labels).push_bind(searchable(id, &fields)).push_bind(fold(&fields.assignee));
            });
            // Another server may be starting too.
            insert.push(" ON CONFLICT DO NOTHING").build().execute(&mut *transaction).await?;
        }
        transaction.commit().await
    })
}

/// Generates a ticket from its id alone, so that every server generates the same one.
fn generate(id: u32) -> Fields {
    let mut state = u64::from(id);
    let mut below = |count: usize| {
        state = state.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31).wrapping_add(1);
        (state % count as u64) as usize
    };
    let title = [&PARTS[..], &FAULTS, &OCCASIONS].map(|words| words[below(words.len())]).join(" ");
    Fields {
        title,
        status: Status::ALL[[0, 0, 1, 2][below(4)]],
        priority: Priority::ALL[[0, 0, 1, 1, 1, 2, 2, 3][below(8)]],
        assignee: PEOPLE.get(below(PEOPLE.len() + 2)).copied().unwrap_or_default().into(),
        labels: LABELS.into_iter().filter(|_| below(6) == 0).map(String::from).collect(),
    }
}
