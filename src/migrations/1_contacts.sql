CREATE TABLE contacts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    -- The name and email in lower-case ASCII. The server fills in a missing one when it starts.
    folded TEXT
);

CREATE INDEX contacts_by_folded ON contacts (folded);
