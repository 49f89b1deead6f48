//! An issue tracker.

mod ticket;

use mcp_widget_protocol::{
    DownloadPart, DownloadStep, Empty, EntrypointKind, Hints, ModelReads, Tool, UploadReceipt, UploadStep, Visibility,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use ticket::*;

/// The size of the largest attachment.
pub const MAX_ATTACHMENT_BYTES: u64 = 5_000_000;

/// Opens the board.
pub struct ShowTickets;

impl Tool for ShowTickets {
    const NAME: &str = "show_tickets";
    const TITLE: Option<&str> = Some("Show tickets");
    const DESCRIPTION: &str =
        "Show the tickets, for the user to search, triage and edit. Also lists the most urgent open ones as text.";
    const HINTS: Hints = Hints::READ_ONLY;
    const ENTRYPOINTS: &[EntrypointKind] = &[EntrypointKind::Global];
    const MODEL_READS: ModelReads = ModelReads::Text;
    type Input = Empty;
    type Output = Board;
}

/// Returns the rows of the table.
pub struct ListTickets;

impl Tool for ListTickets {
    const NAME: &str = "list_tickets";
    const TITLE: Option<&str> = Some("List tickets");
    const DESCRIPTION: &str = "Find one page of the tickets that match a search.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = TicketSearch;
    type Output = TicketPage;
}

/// Returns the details that the ticket's dialog shows.
pub struct GetTicket;

impl Tool for GetTicket {
    const NAME: &str = "get_ticket";
    const TITLE: Option<&str> = Some("Get a ticket");
    const DESCRIPTION: &str = "Get one ticket, with its attachments.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = TicketId;
    type Output = TicketDetail;
}

/// Edits tickets.
pub struct ChangeTickets;

impl Tool for ChangeTickets {
    const NAME: &str = "change_tickets";
    const TITLE: Option<&str> = Some("Change tickets");
    const DESCRIPTION: &str = "Change all of these tickets, or none if someone else has changed one of them first. \
                               Gives the changes that this call has made.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::DESTRUCTIVE.idempotent();
    type Input = Changes;
    type Output = Changes;
}

/// Uploads an attachment.
pub struct AttachFile;

impl Tool for AttachFile {
    const NAME: &str = "attach_file";
    const TITLE: Option<&str> = Some("Attach a file");
    const DESCRIPTION: &str = "Attach a file to a ticket, in parts.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::ADDITIVE;
    type Input = UploadStep<TicketId>;
    type Output = UploadReceipt<Attachment>;
}

/// Downloads an attachment.
pub struct ReadAttachment;

impl Tool for ReadAttachment {
    const NAME: &str = "read_attachment";
    const TITLE: Option<&str> = Some("Read an attachment");
    const DESCRIPTION: &str = "Give an attachment, in parts.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = DownloadStep<FileId>;
    type Output = DownloadPart;
}

/// Downloads an exported file.
pub struct ReadExport;

impl Tool for ReadExport {
    const NAME: &str = "read_export";
    const TITLE: Option<&str> = Some("Read an export");
    const DESCRIPTION: &str = "Give the CSV file of an export, in parts.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = DownloadStep<FileId>;
    type Output = DownloadPart;
}

/// Makes a file of all tickets.
pub struct ExportTickets;

impl Tool for ExportTickets {
    const NAME: &str = "export_tickets";
    const TITLE: Option<&str> = Some("Export tickets");
    const DESCRIPTION: &str = "Export all tickets as a CSV file, and give the URI of the resource that holds it.";
    const HINTS: Hints = Hints::READ_ONLY;
    const LONG_RUNNING: bool = true;
    type Input = Empty;
    type Output = Export;
}

/// A file of all tickets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Export {
    /// The resource that holds it.
    pub uri: String,
    /// How many tickets it has.
    pub tickets: u32,
}

/// What the board offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Board {
    /// Those to whom a ticket can be assigned.
    pub people: Vec<String>,
    /// The usual labels.
    pub labels: Vec<String>,
}

/// Which page of which tickets to find.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TicketSearch {
    /// Words that the number, title, labels or assignee must contain. Case and accents do not matter.
    pub filter: String,
    /// Only tickets that are in this state.
    pub status: Option<Status>,
    /// What to sort by. Without it, the newest come first.
    pub order: Option<Order>,
    /// Whether the greatest comes first.
    pub descending: bool,
    /// How many matches to skip.
    pub offset: u32,
    /// How many to give.
    #[schemars(range(max = 200))]
    pub limit: u32,
}

/// What tickets are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The title.
    Title,
    /// From open to closed.
    Status,
    /// From low to urgent.
    Priority,
    /// The assignee's name.
    Assignee,
}

/// One page of matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TicketPage {
    /// The matches on this page.
    pub tickets: Vec<Ticket>,
    /// How many tickets match in all.
    pub total: u32,
}

/// One ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TicketId {
    /// Its number.
    pub id: u32,
}

/// A ticket, with its attachments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TicketDetail {
    /// The ticket.
    pub ticket: Ticket,
    /// Its attachments, by name.
    pub attachments: Vec<Attachment>,
}

/// A file on a ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Attachment {
    /// What `read_attachment` calls it.
    pub id: String,
    /// The file's name.
    pub name: String,
    /// Its format.
    pub mime_type: String,
    /// Its length in bytes.
    pub size: u32,
}

/// An attachment or an export.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FileId {
    /// The attachment's id, or the export's URI.
    pub id: String,
}
