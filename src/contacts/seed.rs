//! Generated contacts: every given name with every family name, at domains that are reserved for examples.

use crate::database::{Database, ROWS_PER_INSERT, builder_for, on_pool};
use crate::search::fold;

const GIVEN_NAMES: &str = include_str!("given-names.txt");
const FAMILY_NAMES: &str = include_str!("family-names.txt");
const DOMAINS: [&str; 3] = ["example.com", "example.org", "example.net"];

/// Fills an empty address book, and makes contacts that were added by hand searchable.
pub async fn seed(database: &Database) -> sqlx::Result<()> {
    on_pool!(database, |pool| {
        if sqlx::query_scalar("SELECT COUNT(*) = 0 FROM contacts").fetch_one(pool).await? {
            let mut transaction = pool.begin().await?;
            for contacts in generate().chunks(ROWS_PER_INSERT) {
                let mut insert = builder_for(pool, "INSERT INTO contacts (id, name, email, folded) ");
                insert.push_values(contacts, |mut row, (id, name, email)| {
                    row.push_bind(id).push_bind(name).push_bind(email).push_bind(searchable(name, email));
                });
                // Another server may be starting too.
                insert.push(" ON CONFLICT DO NOTHING").build().execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        }

        let unfolded = sqlx::query_as("SELECT CAST(id AS BIGINT), name, email FROM contacts WHERE folded IS NULL");
        let unfolded: Vec<(i64, String, String)> = unfolded.fetch_all(pool).await?;
        let mut transaction = pool.begin().await?;
        for (id, name, email) in unfolded {
            let update = sqlx::query("UPDATE contacts SET folded = $1 WHERE id = $2");
            update.bind(searchable(&name, &email)).bind(id).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    })
}

fn generate() -> Vec<(i32, String, String)> {
    let families = || FAMILY_NAMES.split_whitespace().zip(DOMAINS.iter().cycle());
    let people = GIVEN_NAMES.split_whitespace().flat_map(|given| families().map(move |family| (given, family)));
    let contact = |(id, (given, (family, domain)))| {
        let name = format!("{given} {family}");
        let email = format!("{}@{domain}", fold(&name).replace(' ', ".").replace('\'', ""));
        (id, name, email)
    };
    (1..).zip(people).map(contact).collect()
}

fn searchable(name: &str, email: &str) -> String {
    fold(&format!("{name} {email}"))
}
