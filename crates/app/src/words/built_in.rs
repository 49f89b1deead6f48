//! Every text that this SDK can show.

use mcp_widget_protocol::messages;

use super::word::Word;

macro_rules! words {
    (own { $($name:ident = $english:literal;)* } received { $($message:ident)* }) => {
        $(
            #[doc = concat!("`", $english, "`")]
            pub const $name: Word = Word::new($english);
        )*
        $(
            #[doc = concat!("See [`messages::", stringify!($message), "`].")]
            pub const $message: Word = Word::message(messages::$message);
        )*
        /// Every built-in word.
        pub const ALL: &[Word] = &[$($name,)* $($message,)*];
    };
}

words! {
    own {
        // The components.
        LOADING = "Loading…";
        FAILED = "Something went wrong";
        CANCELLED = "Cancelled";
        UNREADABLE = "This result cannot be shown here";
        NO_HOST = "This widget runs inside a chat. No host has answered it.";
        NO_INPUT = "The result is not available. Ask again to see it.";
        NO_RESULT = "The result has not arrived. It will show here if it does.";
        SEARCH = "Search";
        SEARCHING = "Searching…";
        NO_MATCHES = "No matches";
        RANGE = "{}–{} of {}";
        ROW_COUNT = "{} in all";
        PREVIOUS = "Previous";
        NEXT = "Next";
        RETRY = "Try again";
        FULLSCREEN = "Full screen";
        EXIT_FULLSCREEN = "Exit full screen";
        PIP = "Picture in picture";
        EXIT_PIP = "Exit picture in picture";
        CANCEL = "Cancel";
        CLOSE = "Close";
        DISMISS = "Dismiss";
        UNSAVED_EDITS = "Your edits are not saved. Close again to discard them.";
        REMOVE = "Remove {}";
        LINK_REFUSED = "The host did not open {}";
        NOT_SENT = "This was not sent to the chat";
        COPY_MESSAGE = "Try again, or copy it there yourself:";
        MODEL_NOT_TOLD = "The model has not been told of this.";
        TELL_CHAT = "Tell the chat";
        OFFLINE = "Not connected. Your edits are kept, and will be saved.";
        EDIT_REFUSED = "That change was not made";
        SUBMIT = "Submit";
        NOT_A_NUMBER = "Enter a number, such as {}";
        TOO_PRECISE = "Enter at most 15 digits";
        NOT_A_DATE = "Enter a date, such as {}";
        DAY_PASSED = "This day has passed";
        CHOOSE_FILE = "Choose or drop a file";
        CHOOSE_FILES = "Choose or drop files";
        ONE_FILE = "Drop one file only.";
        WRONG_FILE_KIND = "{} was not added. The kinds allowed are {}.";
        FILE_TOO_LARGE = "{} was not added. The most allowed is {}.";
        YEAR = "YYYY";
        MONTH = "MM";
        DAY = "DD";
        FILTER = "Filter";
        FILTER_NO_COLUMN = "There is no column “{}”. To search for such text, put it in quotes.";
        FILTER_NO_NAME = "Put a column's name before “{}”.";
        FILTER_AMBIGUOUS = "Several columns are called “{}”.";
        FILTER_NO_OPERATOR = "“{}” is not an operator. Use =, !=, <, <=, >, >= or a colon.";
        FILTER_NOT_A_NUMBER = "“{}” is not a number, such as {}.";
        FILTER_NOT_A_DATE = "“{}” is not a date, such as {}.";
        FILTER_NULL_ORDER = "Compare null with = or !=.";
        FILTER_TOO_DEEP = "There are too many brackets.";
        FILTER_UNFINISHED = "Go on after “{}”.";
        FILTER_AS_TEXT = "“{}” is searched for as plain text.";
        FILTER_LOOSE_WORD = "“{}” is searched for in every column. Put a value of several words in quotes.";
        FILTER_LOOSE_VALUE = "“{}” is searched for in every column. To compare it, put a column's name before it.";
        FILTER_NO_SUCH_VALUE = "No row has “{}” as its {}.";
        FILTER_TEXT_LEFT_OUT = "Rows that have text as their {} are left out.";
        FILTER_BY_LETTER = "Only the text in {} is compared with “{}”, letter by letter.";
        SELECT_ALL = "Select all rows";
        SELECT_ROW = "Select row {}";
        SELECT_IN_VIEW = "Select the rows in view";
        SELECTED_COUNT = "{} selected";
        CLEAR_SELECTION = "Clear the selection";
        SELECTED_OUT_OF_VIEW = "{} selected, {} out of view";
        MISSING_ROWS = "The server left out some of these rows.";
        NO_ROWS = "No rows";
        NO_DATA = "No data";
        NOT_DRAWN = "Not drawn, having no place on the axes: {}";
        CHANGE = "Change {}";
        CHANGE_COUNT = "Changes: {}";
        NO_CHANGES = "No changes";
        PAGE = "Page {} of {}";
        SHOW_LINES = "one:Show {} unchanged line|Show {} unchanged lines";
        NO_NEWLINE = "No newline at the end";
        ACCEPT = "Accept";
        REJECT = "Reject";
        ZOOM_IN = "Zoom in";
        ZOOM_OUT = "Zoom out";
        NO_IMAGE = "The image could not be shown: {}";
        SLIDE = "{} of {}";
        NOT_AN_AMOUNT = "Enter an amount, such as {}";
        ALL_COLUMNS = "All columns";
        TOTAL = "Total";
        LEGEND = "Legend";

        // The errors of `App`.
        HOST_REFUSED = "The host refused: {detail}";
        NOT_SUPPORTED = "This chat app does not let widgets do that.";
        UNREACHABLE = "The server cannot be reached for now: {detail}";
        NO_REPLY = "No reply came: {detail}";
        TOOL_FAILED = "The tool failed and gave no reason.";
        REPLY_UNREADABLE = "The reply could not be read: {detail}";
        REQUEST_UNSENDABLE = "The request could not be sent: {detail}";
        STATE_TOO_LARGE = "The view state takes {} bytes, but the host keeps {}. Save less of it.";
        TIMED_OUT = "The host did not answer in time.";
        OUTCOME_UNKNOWN = "It is not known whether this went through. {detail}";
        CALL_CANCELLED = "This was cancelled.";
        WIDGET_CLOSED = "The host has closed this widget.";
        WIDGET_STOPPED = "This widget stopped: {detail}";
        INTERRUPTED = "The view was reloaded before the reply came.";
        NEVER_SENT = "This was not sent, because the view was reloaded first.";
        TOOL_CALL = "A tool call";
        NO_SUCH_TASK = "The server does not have this task. It has expired, or it never arrived.";
        FILE_UNREADABLE = "{} could not be read. It may be a folder, or have changed since it was chosen. Choose it again.";
        UPLOAD_CANCELLED = "The upload was cancelled.";
        DOWNLOAD_DAMAGED = "{} was damaged on its way. Download it again.";
        FILE_OUTDATED = "{} has changed since it was opened. Open it again.";
        NO_PICTURE = "No picture could be made. {detail}";
        EDIT_TOO_LARGE = "The edit is too large to be sent.";
        NO_SERVER = "This chat app does not let widgets reach their server.";

        // The opened file.
        NO_FILE_ACCESS = "This chat app does not let widgets open {}.";
        FILE_CONFLICT = "{} was changed elsewhere, so your edits are not saved.";
        DISCARD_EDITS = "Discard my edits";
        OVERWRITE = "Overwrite the file";
        EDITS_NOT_SAVED = "Your edits are not saved";
        FILE_READ_ONLY = "{} is read-only.";
        FILE_TOO_LARGE_TO_SAVE = "{} is too large to save. The most allowed is {} bytes.";
        EDITS_LOST = "Your unsaved edits were lost when the view was reloaded.";
    }
    received {
        REQUIRED NUMBER_NEEDED NOT_WHOLE AT_LEAST AT_MOST MORE_THAN LESS_THAN TOO_MANY_DECIMALS TOO_SHORT TOO_LONG
        DATE_NEEDED NOT_A_CHOICE INVALID_VALUE ARGUMENT_MISSING ARGUMENT_OF_WRONG_TYPE ARGUMENT_OUT_OF_BOUNDS
        SERVER_BUSY SERVER_FAILED SERVER_STOPPED LOGIN_NEEDED SCOPE_NEEDED PERMISSION_NEEDED BAD_FILE_NAME
        FILE_OVER_LIMIT PARTS_MISSING UPLOAD_DAMAGED TOO_MANY_UPLOADS STILL_STORING FILE_CHANGED TASK_CANCELLED
        TASK_EXPIRED TASK_ABANDONED TOO_MANY_TASKS TASK_STORE_FULL JOB_PANICKED JOB_UNAVAILABLE DOCUMENT_NOT_LOADED
        DOCUMENT_UNREADABLE DOCUMENT_MISSING DOCUMENT_BUSY DOCUMENT_STORE_FULL TOO_MANY_EDITS SERVER_UPDATED
        SERVER_UPDATING EDITS_OUTDATED EDIT_UNREADABLE UNDO_TOO_OLD ALREADY_UNDONE ALREADY_REDONE UNDO_BLOCKED
    }
}
