ALTER TABLE pulse RENAME TO heartbeat;
CREATE TABLE seat_returns (
    match TEXT, seat TEXT, outage BIGINT, returned BIGINT NOT NULL, PRIMARY KEY (match, seat, outage));
