//! The language of a table's filter box.

mod condition;
mod day_search;
mod problem;
mod resolve;
mod syntax;
mod tokens;

use condition::Condition;
pub use problem::FilterProblem;

use super::Dataset;
use crate::locale::Locale;
use crate::reactive::finish;

impl Dataset {
    /// Returns the indices of the rows that match `query`.
    ///
    /// Case and accents are ignored. Numbers and dates are written as in the host's locale. An invalid query matches no
    /// rows, and [`filter_problem`](Self::filter_problem) explains why.
    ///
    /// | Term | Matches |
    /// |---|---|
    /// | `oslo`, `"new york"` | Any text that contains it, or any number that equals it |
    /// | `city:os` | The same in one column |
    /// | `delay > 30`, `"unit price" != 5` | A comparison with `=`, `!=`, `<`, `<=`, `>` or `>=` |
    /// | `day >= 3/10/2031`, `day = 2031-03` | A comparison with a day, a month or a year |
    /// | `delay = null`, `delay != null` | The column has no value, or has one |
    /// | `city = oslo or rome` | Any of these values in that column |
    /// | `a b`, `a and b`, `a or (b and c)` | Both, or either |
    pub fn filter(&self, query: &str) -> Vec<u32> {
        finish(self.run_filter(query)).0
    }

    /// Returns a message for the user if `query` is invalid, or may not mean what they intend.
    pub fn filter_problem(&self, query: &str) -> Option<FilterProblem> {
        finish(self.parse_filter(query)).1
    }

    pub(super) async fn run_filter(&self, query: &str) -> (Vec<u32>, Option<FilterProblem>) {
        let (condition, problem) = self.parse_filter(query).await;
        (condition.narrow(self, None).await, problem)
    }

    async fn parse_filter(&self, query: &str) -> (Condition, Option<FilterProblem>) {
        if query.trim().is_empty() {
            return (Condition::All(Vec::new()), None);
        }
        syntax::parse(query, self, &Locale::current())
            .await
            .unwrap_or_else(|refusal| (Condition::Any(Vec::new()), Some(refusal)))
    }
}
