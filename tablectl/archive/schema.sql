-- The floor's database. The archive runs this at each connection, so it must be safe to repeat.
-- An event is known by its hash, so the past that a fork shares with an older copy is here once.
CREATE SCHEMA IF NOT EXISTS tablectl;

CREATE TABLE IF NOT EXISTS tablectl.events (
    table_name text NOT NULL,
    hash text NOT NULL,
    seq bigint NOT NULL,
    copy text NOT NULL,
    at timestamptz,
    type text NOT NULL,
    station text,
    supervisor text,
    session bigint,
    session_hash text,
    simulated boolean NOT NULL,
    event jsonb NOT NULL,
    PRIMARY KEY (table_name, hash)
);
CREATE INDEX IF NOT EXISTS events_by_time ON tablectl.events (at);
CREATE INDEX IF NOT EXISTS events_by_session ON tablectl.events (table_name, session_hash, type);
CREATE INDEX IF NOT EXISTS sessions_opened ON tablectl.events (at) WHERE type = 'open_session';

-- A roll has a row from its first call, and another from each correction that changes it.
CREATE TABLE IF NOT EXISTS tablectl.calls (
    table_name text NOT NULL,
    roll_hash text NOT NULL,
    hash text NOT NULL,
    seq bigint NOT NULL,
    dice smallint[],
    total smallint,
    outcome text,
    PRIMARY KEY (table_name, roll_hash, hash)
);

CREATE TABLE IF NOT EXISTS tablectl.payments (
    table_name text NOT NULL,
    hash text NOT NULL,
    line integer NOT NULL,
    payer text NOT NULL,
    payee text NOT NULL,
    cents bigint NOT NULL,
    house_cents bigint NOT NULL,
    currency text NOT NULL,
    what text NOT NULL,
    stake_cents bigint,
    why text NOT NULL,
    origin bigint NOT NULL,
    roll bigint,
    PRIMARY KEY (table_name, hash, line)
);

CREATE OR REPLACE VIEW tablectl.rolls AS
SELECT
    called.table_name, called.seq AS roll, called.at, called.session,
    latest.dice IS NOT NULL AS stands, latest.dice, latest.total, latest.outcome,
    nullif(latest.seq, called.seq) AS changed_by,
    called.event ->> 'source' AS source, called.event ->> 'accepted' AS accepted,
    called.event ->> 'dice_set' AS dice_set, called.simulated, called.copy, called.session_hash
FROM tablectl.events AS called
CROSS JOIN LATERAL (
    SELECT * FROM tablectl.calls
    WHERE calls.table_name = called.table_name AND calls.roll_hash = called.hash
    ORDER BY seq DESC LIMIT 1
) AS latest
WHERE called.type = 'roll';

CREATE OR REPLACE VIEW tablectl.sessions AS
SELECT
    opened.table_name, opened.seq AS session, opened.at AS opened_at,
    (
        SELECT max(at) FROM tablectl.events AS closed
        WHERE closed.table_name = opened.table_name AND closed.session_hash = opened.hash
            AND closed.type = 'close_session'
    ) AS closed_at,
    ARRAY(SELECT jsonb_array_elements_text(opened.event -> 'crew')) AS crew,
    opened.event ->> 'dice_set' AS dice_set,
    (
        SELECT count(*) FROM tablectl.rolls
        WHERE rolls.table_name = opened.table_name AND rolls.session_hash = opened.hash AND stands
    ) AS rolls,
    opened.simulated, opened.copy
FROM tablectl.events AS opened
WHERE opened.type = 'open_session';

CREATE OR REPLACE VIEW tablectl.ledger AS
SELECT
    table_name, seq, at, session, type, payer, payee, cents, house_cents, currency, what,
    stake_cents, why, origin, roll, simulated, copy
FROM tablectl.payments JOIN tablectl.events USING (table_name, hash);
