CREATE TABLE bookings (
    -- Being the key is what makes a repeated request book once, on any number of servers.
    request_id TEXT NOT NULL PRIMARY KEY,
    booking_id TEXT NOT NULL UNIQUE,
    destination TEXT NOT NULL,
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL,
    travelers BIGINT NOT NULL
);
