//! A ticket, and changes to one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most tickets that one call changes.
pub const MAX_CHANGES: usize = 200;

/// A piece of work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ticket {
    /// Its number.
    pub id: u32,
    /// What can be changed of it.
    pub fields: Fields,
}

/// What can be changed of a ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fields {
    /// One line that says what it is about.
    pub title: String,
    /// How far it has come.
    pub status: Status,
    /// How soon it is needed.
    pub priority: Priority,
    /// Who works on it. It is empty for nobody.
    pub assignee: String,
    /// Short words that classify it.
    pub labels: Vec<String>,
}

/// How far a ticket has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Nobody has begun.
    Open,
    /// Someone is at it.
    Started,
    /// It needs no more work.
    Closed,
}

/// How soon a ticket is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    /// Some day.
    Low,
    /// In its turn.
    Normal,
    /// Soon.
    High,
    /// Now.
    Urgent,
}

/// Changes that are all made, or none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Changes {
    /// At most 200, each to another ticket.
    pub changes: Vec<Change>,
    /// Whether they take back earlier changes. A field that someone has changed again since is then left as it is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_undo: bool,
}

/// A change to one ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    /// The ticket's number.
    pub id: u32,
    /// The ticket as the user saw it. If it is otherwise now, the change is refused.
    pub before: Fields,
    /// The ticket as it should be.
    pub after: Fields,
}

impl Status {
    /// Every status, from open to closed.
    pub const ALL: [Self; 3] = [Self::Open, Self::Started, Self::Closed];

    /// The name to display.
    pub fn name(self) -> &'static str {
        ["Open", "Started", "Closed"][self as usize]
    }
}

impl Priority {
    /// Every priority, from low to urgent.
    pub const ALL: [Self; 4] = [Self::Low, Self::Normal, Self::High, Self::Urgent];

    /// The name to display.
    pub fn name(self) -> &'static str {
        ["Low", "Normal", "High", "Urgent"][self as usize]
    }
}

impl Fields {
    /// How it differs from `before`, as a clause such as `the status is now Closed`.
    pub fn differences(&self, before: &Self) -> String {
        let mut clauses = Vec::new();
        for ((field, now), (_, then)) in self.described().into_iter().zip(before.described()) {
            if now != then {
                clauses.push(format!("the {field} now {now}"));
            }
        }
        clauses.join(", and ")
    }

    /// A three-way merge: takes each field from `theirs` unless `self` has edited it since `base`. Labels are merged
    /// one by one.
    pub fn rebased(self, base: &Self, theirs: Self) -> Self {
        fn merge<T: PartialEq>(own: T, base: &T, theirs: T) -> T {
            if own == *base { theirs } else { own }
        }
        let mut labels = self.labels;
        labels.retain(|label| theirs.labels.contains(label) || !base.labels.contains(label));
        for label in theirs.labels {
            if !base.labels.contains(&label) && !labels.contains(&label) {
                labels.push(label);
            }
        }
        Self {
            title: merge(self.title, &base.title, theirs.title),
            status: merge(self.status, &base.status, theirs.status),
            priority: merge(self.priority, &base.priority, theirs.priority),
            assignee: merge(self.assignee, &base.assignee, theirs.assignee),
            labels,
        }
    }

    fn described(&self) -> [(&'static str, String); 5] {
        let or = |text: String, none: &str| if text.is_empty() { none.into() } else { text };
        [
            ("title is", format!("“{}”", self.title)),
            ("status is", self.status.name().into()),
            ("priority is", self.priority.name().into()),
            ("assignee is", or(self.assignee.clone(), "nobody")),
            ("labels are", or(self.labels.join(", "), "none")),
        ]
    }
}

impl Changes {
    /// Returns the changes that `edit` makes to `tickets`. Tickets that it does not change are left out.
    pub fn of(tickets: Vec<Ticket>, edit: impl Fn(&mut Fields)) -> Self {
        let mut changes = Vec::new();
        for Ticket { id, fields: before } in tickets {
            let mut after = before.clone();
            edit(&mut after);
            if after != before {
                changes.push(Change { id, before, after });
            }
        }
        Self { changes, is_undo: false }
    }

    /// Applies the changes to `tickets`.
    pub fn apply_to(&self, tickets: &mut [Ticket]) {
        for ticket in tickets {
            if let Some(change) = self.changes.iter().find(|change| change.id == ticket.id) {
                ticket.fields = self.result_of(change, &ticket.fields);
            }
        }
    }

    /// Returns a ticket's fields after `change`, given its current fields `now`. An undo keeps any later edits.
    pub fn result_of(&self, change: &Change, now: &Fields) -> Fields {
        if self.is_undo && *now != change.before {
            now.clone().rebased(&change.before, change.after.clone())
        } else {
            change.after.clone()
        }
    }

    /// The changes that undo these.
    pub fn undone(self) -> Self {
        let reverse = |Change { id, before, after }| Change { id, before: after, after: before };
        Self { changes: self.changes.into_iter().map(reverse).collect(), is_undo: true }
    }

    /// Describes the changes in one sentence.
    pub fn summary(&self) -> String {
        let mut clauses: Vec<_> = self.changes.iter().map(|change| change.after.differences(&change.before)).collect();
        clauses.dedup();
        match (&self.changes[..], &clauses[..]) {
            ([only], [clause]) => format!("Changed #{}: {clause}.", only.id),
            (all, [clause]) => format!("Changed {} tickets: {clause}.", all.len()),
            (all, _) => format!("Changed {} tickets.", all.len()),
        }
    }
}
