-- Append-only. Whether a sign-off still stands follows from the reviews after `last_review`.
CREATE SEQUENCE signoff_ids;
CREATE TABLE signoffs (
    id BIGINT NOT NULL,
    report_id BIGINT NOT NULL,
    reviewer VARCHAR NOT NULL,
    verified BOOLEAN NOT NULL,
    note VARCHAR,
    last_review BIGINT NOT NULL,  -- the newest review in the store when it was signed; 0 for none
    created_at TIMESTAMP NOT NULL
);
