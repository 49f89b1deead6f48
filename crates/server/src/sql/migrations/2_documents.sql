-- Times are in seconds since 1970. `owner` is a hash of the user or the address against whose share `size` counts.
-- `login` is a hash of the only user who may open the document, if its creator was logged in. `seen_by_model`
-- is a revision, and so is `pinned`: that of the snapshot which a view has last begun to receive in parts.
CREATE TABLE mcp_widget_documents (
    id TEXT NOT NULL PRIMARY KEY,
    kind TEXT NOT NULL,
    login TEXT,
    owner TEXT NOT NULL,
    size BIGINT NOT NULL,
    used_at BIGINT NOT NULL,
    seen_by_model BIGINT NOT NULL,
    pinned BIGINT
);

CREATE INDEX mcp_widget_documents_by_age ON mcp_widget_documents (kind, used_at);

-- All three texts are JSON. Revision 0 has no entry. A row with a snapshot has the document as it is after that entry.
-- The first row has a base, from which an undo replays the entries after it.
CREATE TABLE mcp_widget_document_log (
    document TEXT NOT NULL REFERENCES mcp_widget_documents (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    entry TEXT,
    snapshot TEXT,
    base TEXT,
    PRIMARY KEY (document, revision)
);

-- What the server asks of a view. A row lives for seconds.
CREATE TABLE mcp_widget_view_requests (
    id TEXT NOT NULL PRIMARY KEY,
    document TEXT NOT NULL,
    name TEXT NOT NULL,
    input TEXT NOT NULL,
    asked_at BIGINT NOT NULL,
    deliveries BIGINT NOT NULL,
    outcome TEXT
);
