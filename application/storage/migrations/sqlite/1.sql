-- People's words are kept as JSON or as bytes, since PostgreSQL's text can't hold every character.

-- With row ids, so that every match's new events go on the same last page.
CREATE TABLE stored_events (
    originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,
    PRIMARY KEY (originator_id, originator_version));

-- These are written in the transaction that stores the events which they follow from.
CREATE TABLE matches (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, date TEXT, label TEXT NOT NULL, players TEXT NOT NULL,
    events BIGINT NOT NULL, status TEXT NOT NULL, result TEXT NOT NULL, imported_seal TEXT,
    opened_at BIGINT, due BIGINT, lines BIGINT);
CREATE INDEX matches_due ON matches (due) WHERE due IS NOT NULL;
CREATE TABLE answers (
    match TEXT, seat TEXT, request BYTEA, action TEXT NOT NULL, answer TEXT NOT NULL,
    PRIMARY KEY (match, seat, request));
CREATE TABLE seat_lines (
    match TEXT, seat TEXT, n BIGINT, event BIGINT NOT NULL, request BYTEA, line BYTEA NOT NULL,
    PRIMARY KEY (match, seat, n));
CREATE TABLE seats (
    match TEXT, seat TEXT, reinvited BIGINT NOT NULL, invite TEXT NOT NULL,
    token TEXT, player TEXT, PRIMARY KEY (match, seat));
CREATE TABLE snapshots (match TEXT PRIMARY KEY, code TEXT NOT NULL, digest TEXT NOT NULL, state TEXT NOT NULL);

-- These follow from no event.
CREATE TABLE attempts (match TEXT, seat TEXT, latest TEXT NOT NULL, PRIMARY KEY (match, seat));
CREATE TABLE referee_keys (n BIGINT PRIMARY KEY, public TEXT NOT NULL);
CREATE TABLE pulse (id BIGINT PRIMARY KEY, beat BIGINT NOT NULL);
CREATE TABLE outages (began BIGINT PRIMARY KEY, ended BIGINT NOT NULL);
