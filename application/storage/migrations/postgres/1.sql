-- Ids are compared byte by byte, whatever the database's locale.
CREATE TABLE stored_events (
    originator_id TEXT COLLATE "C", originator_version BIGINT, topic TEXT NOT NULL, state BYTEA NOT NULL,
    PRIMARY KEY (originator_id, originator_version));

CREATE TABLE matches (
    id TEXT COLLATE "C" PRIMARY KEY, game TEXT NOT NULL, date TEXT, label TEXT NOT NULL, players TEXT NOT NULL,
    events BIGINT NOT NULL, status TEXT NOT NULL, result TEXT NOT NULL, imported_seal TEXT,
    opened_at BIGINT, due BIGINT, lines BIGINT, rowid BIGINT GENERATED ALWAYS AS IDENTITY);
CREATE INDEX matches_due ON matches (due) WHERE due IS NOT NULL;
CREATE TABLE answers (
    match TEXT COLLATE "C", seat TEXT COLLATE "C", request BYTEA, action TEXT NOT NULL, answer TEXT NOT NULL,
    PRIMARY KEY (match, seat, request));
CREATE TABLE seat_lines (
    match TEXT COLLATE "C", seat TEXT COLLATE "C", n BIGINT, event BIGINT NOT NULL, request BYTEA,
    line BYTEA NOT NULL, PRIMARY KEY (match, seat, n));
CREATE TABLE seats (
    match TEXT COLLATE "C", seat TEXT COLLATE "C", reinvited BIGINT NOT NULL, invite TEXT NOT NULL,
    token TEXT, player TEXT, PRIMARY KEY (match, seat));
CREATE TABLE snapshots (match TEXT PRIMARY KEY, code TEXT NOT NULL, digest TEXT NOT NULL, state TEXT NOT NULL);

CREATE TABLE attempts (match TEXT, seat TEXT, latest TEXT NOT NULL, PRIMARY KEY (match, seat));
CREATE TABLE referee_keys (n BIGINT PRIMARY KEY, public TEXT NOT NULL);
CREATE TABLE pulse (id BIGINT PRIMARY KEY, beat BIGINT NOT NULL);
CREATE TABLE outages (began BIGINT PRIMARY KEY, ended BIGINT NOT NULL);
CREATE TABLE tactics_version AS SELECT 1 AS version;
