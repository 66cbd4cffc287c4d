-- A migration is never changed once it is released: add another. Times are seconds since 1970.

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    name TEXT,
    issuer TEXT,
    subject TEXT,
    UNIQUE (issuer, subject)
);

CREATE TABLE profiles (
    player BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    file BYTEA NOT NULL
);

CREATE TABLE devices (
    token_hash BYTEA PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE INDEX devices_by_player ON devices (player);

CREATE TABLE codes (
    code_hash BYTEA PRIMARY KEY,
    device BYTEA NOT NULL REFERENCES devices ON DELETE CASCADE,
    purpose TEXT NOT NULL,
    expires BIGINT NOT NULL,
    used BIGINT,
    visit_hash BYTEA UNIQUE,
    nonce TEXT,
    verifier TEXT,
    UNIQUE (device, purpose)
);
CREATE INDEX codes_by_expiry ON codes (expires);

CREATE TABLE score_tables (
    id BIGINT PRIMARY KEY,
    board TEXT NOT NULL,
    begun BIGINT NOT NULL
);
CREATE INDEX score_tables_by_board ON score_tables (board);

-- A play that the operator removed keeps its mark, with no player or replay.
CREATE TABLE plays (
    id BIGSERIAL PRIMARY KEY,
    score_table BIGINT NOT NULL,
    player BIGINT REFERENCES players ON DELETE CASCADE,
    mark_hash BYTEA NOT NULL,
    score BIGINT NOT NULL,
    received BIGINT NOT NULL,
    deflated_replay BYTEA,
    UNIQUE (mark_hash, score_table)
);
CREATE INDEX plays_by_player ON plays (player, score_table);

-- These two are kept by store/ranks.rs.
CREATE TABLE places (
    score_table BIGINT NOT NULL,
    standing BYTEA NOT NULL,
    player BIGINT NOT NULL,
    PRIMARY KEY (score_table, standing),
    UNIQUE (player, score_table)
);

CREATE TABLE spans (
    id BIGSERIAL PRIMARY KEY,
    score_table BIGINT NOT NULL,
    level INTEGER NOT NULL,
    start BYTEA NOT NULL,
    size INTEGER NOT NULL,
    UNIQUE (score_table, level, start)
);
