-- Ids and figures only: no subject, and no text of a document.
CREATE SEQUENCE alert_ids;
CREATE TABLE alerts (
    id BIGINT NOT NULL,
    type VARCHAR NOT NULL,  -- critical or drop
    run_id BIGINT NOT NULL,
    kind VARCHAR NOT NULL,
    details VARCHAR NOT NULL,  -- JSON
    created_at TIMESTAMP NOT NULL,
    dismissed_at TIMESTAMP,
    delivery VARCHAR NOT NULL,  -- none (no webhook was configured), waiting, sent or failed
    attempts INTEGER NOT NULL,
    next_attempt_at TIMESTAMP,
    failure VARCHAR
);

-- The last report that was looked at for alerts.
CREATE TABLE alert_progress AS SELECT 0::BIGINT AS report_id;
