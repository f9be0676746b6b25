ALTER TABLE pulse RENAME TO heartbeat;
CREATE TABLE seat_returns (
    match TEXT, seat TEXT, outage BIGINT, returned BIGINT NOT NULL, PRIMARY KEY (match, seat, outage));
CREATE TABLE game_outages (game TEXT, began BIGINT, ended BIGINT, PRIMARY KEY (game, began));

ALTER TABLE matches ADD COLUMN bots_only BOOLEAN NOT NULL DEFAULT FALSE;
-- Only people are given invites.
UPDATE matches SET bots_only = TRUE
    WHERE opened_at IS NOT NULL AND NOT EXISTS (SELECT 1 FROM seats WHERE match = id);
CREATE INDEX matches_of_bots ON matches (id) WHERE bots_only AND status = 'running';

-- How often the match was held or had a name erased. A commit by a process that read it earlier is a conflict.
ALTER TABLE matches ADD COLUMN erasures BIGINT NOT NULL DEFAULT 0;
-- Erasures after which the database's files have not yet been rewritten.
CREATE TABLE unfinished_erasures (id TEXT PRIMARY KEY);

-- Which server has a socket of which seat, and when each server last said so.
CREATE TABLE connections (match TEXT, seat TEXT, server TEXT, PRIMARY KEY (match, seat, server));
CREATE TABLE servers (id TEXT PRIMARY KEY, seen BIGINT NOT NULL);
CREATE TABLE rematches (
    match TEXT, seat TEXT, is_wanted BOOLEAN NOT NULL, next_match TEXT NOT NULL, PRIMARY KEY (match, seat));

-- The matches whose results are not yet in their seasons' logs.
CREATE TABLE awaited_results (match TEXT PRIMARY KEY, season TEXT NOT NULL);

-- The matches and seasons to which nothing may be added, and the lines that their seats have shown.
CREATE TABLE holds (id TEXT PRIMARY KEY, since BIGINT NOT NULL);
CREATE TABLE shown_lines (
    match TEXT, seat TEXT, n BIGINT NOT NULL, hash TEXT, ends_match BOOLEAN NOT NULL, is_handed_in BOOLEAN,
    PRIMARY KEY (match, seat, hash, is_handed_in));
CREATE TABLE checkpoint (id BIGINT PRIMARY KEY, count BIGINT NOT NULL);
INSERT INTO checkpoint VALUES (1, 0);
