//! Generated contacts: every given name with every family name, at domains that are reserved for examples.

use sqlx::SqlitePool;

use super::fold;

const GIVEN_NAMES: &str = include_str!("given-names.txt");
const FAMILY_NAMES: &str = include_str!("family-names.txt");
const DOMAINS: [&str; 3] = ["example.com", "example.org", "example.net"];

/// Fills an empty address book, and makes contacts that were added by hand searchable.
pub async fn seed(database: &SqlitePool) -> sqlx::Result<()> {
    // Takes the write lock at once, so that two servers that start together seed once.
    let mut transaction = database.begin_with("BEGIN IMMEDIATE").await?;
    let is_empty: bool = sqlx::query_scalar("SELECT COUNT(*) = 0 FROM contacts").fetch_one(&mut *transaction).await?;
    for given in GIVEN_NAMES.split_whitespace().filter(|_| is_empty) {
        let mut insert = sqlx::QueryBuilder::new("INSERT INTO contacts (name, email, folded) ");
        insert.push_values(FAMILY_NAMES.split_whitespace().zip(DOMAINS.iter().cycle()), |mut row, (family, domain)| {
            let name = format!("{given} {family}");
            let email = format!("{}@{domain}", fold(&name).replace(' ', ".").replace('\'', ""));
            let folded = searchable(&name, &email);
            row.push_bind(name).push_bind(email).push_bind(folded);
        });
        insert.build().execute(&mut *transaction).await?;
    }

    let unfolded = sqlx::query_as("SELECT id, name, email FROM contacts WHERE folded IS NULL");
    let unfolded: Vec<(i64, String, String)> = unfolded.fetch_all(&mut *transaction).await?;
    for (id, name, email) in unfolded {
        let update = sqlx::query("UPDATE contacts SET folded = $1 WHERE id = $2");
        update.bind(searchable(&name, &email)).bind(id).execute(&mut *transaction).await?;
    }
    transaction.commit().await
}

fn searchable(name: &str, email: &str) -> String {
    fold(&format!("{name} {email}"))
}
