CREATE TABLE tickets (
    id BIGINT NOT NULL PRIMARY KEY,
    title TEXT NOT NULL,
    -- Positions in the contract's lists, which are also their order.
    status BIGINT NOT NULL CHECK (status BETWEEN 0 AND 2),
    priority BIGINT NOT NULL CHECK (priority BETWEEN 0 AND 3),
    -- Empty for nobody.
    assignee TEXT NOT NULL,
    -- One on each line.
    labels TEXT NOT NULL,
    -- What is searched and sorted, in lower-case ASCII: the title, the number, the labels and the assignee.
    folded TEXT NOT NULL,
    folded_assignee TEXT NOT NULL
);

CREATE TABLE attachments (
    id TEXT NOT NULL PRIMARY KEY,
    ticket BIGINT NOT NULL REFERENCES tickets,
    name TEXT NOT NULL,
    mime_type TEXT NOT NULL,
    size BIGINT NOT NULL,
    contents BYTEA NOT NULL
);

CREATE INDEX attachments_by_ticket ON attachments (ticket);

-- In the database, so that each part of a file may go to another server.
CREATE TABLE upload_parts (
    upload TEXT NOT NULL,
    part BIGINT NOT NULL,
    -- In seconds since 1970.
    put_at BIGINT NOT NULL,
    contents BYTEA NOT NULL,
    PRIMARY KEY (upload, part)
);
