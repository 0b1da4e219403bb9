-- Times are UTC. Ids only grow, so DuckDB finds a row by its min-max statistics, and no table
-- needs an index on them. Indexes and foreign keys would block later ALTERs.

CREATE TABLE migrations (version INTEGER NOT NULL);

CREATE SEQUENCE run_ids;
CREATE TABLE runs (
    id BIGINT NOT NULL,
    label VARCHAR NOT NULL,
    pipeline_version VARCHAR,
    created_at TIMESTAMP NOT NULL  -- or, for a run of the past, the date that it was imported under
);

-- Original inputs, source documents and settings: gzipped JSON, once each.
CREATE TABLE blobs (hash VARCHAR PRIMARY KEY, content BLOB NOT NULL);

CREATE SEQUENCE report_ids;
CREATE TABLE reports (
    id BIGINT NOT NULL,
    run_id BIGINT NOT NULL,
    identity VARCHAR NOT NULL,  -- of input, subject, evaluator version and settings
    superseded BOOLEAN NOT NULL,  -- evaluated again after a failure, or after a person's answer
    created_at TIMESTAMP NOT NULL,
    kind VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    score DOUBLE,
    judge VARCHAR NOT NULL,
    evaluator_version VARCHAR NOT NULL,
    metrics MAP(VARCHAR, DOUBLE) NOT NULL,
    tags MAP(VARCHAR, VARCHAR) NOT NULL,
    item_count INTEGER NOT NULL,
    flagged_count INTEGER NOT NULL,
    requests INTEGER NOT NULL,
    prompt_tokens BIGINT NOT NULL,
    completion_tokens BIGINT NOT NULL,
    cost DOUBLE,
    seconds DOUBLE,
    input_hash VARCHAR NOT NULL,
    settings_hash VARCHAR NOT NULL,
    document_hashes VARCHAR[] NOT NULL,
    body VARCHAR NOT NULL  -- the Report as JSON, without items and documents
);

-- 'second': decided once, and waiting for a blind second opinion. 'disputed': the two differ.
CREATE TYPE item_state AS ENUM (
    'unqueued', 'pending', 'deferred', 'second', 'disputed', 'approved', 'rejected', 'superseded'
);
CREATE SEQUENCE item_keys;
CREATE TABLE items (
    key BIGINT NOT NULL,
    report_id BIGINT NOT NULL,
    run_id BIGINT NOT NULL,
    position INTEGER,  -- null for the item that stands for its whole report
    kind VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    risk DOUBLE NOT NULL,
    report_risk DOUBLE NOT NULL,  -- the highest in its report
    severity TINYINT NOT NULL,  -- of its worst finding: 0 none, 1 low ... 4 critical
    checks VARCHAR[] NOT NULL,
    tags MAP(VARCHAR, VARCHAR) NOT NULL,
    fingerprint VARCHAR NOT NULL,
    short_fingerprint UINTEGER NOT NULL,  -- the start of its MD5: every verdict scans this, for twins
    sampling_probability DOUBLE,  -- for an unflagged item that was drawn as a spot check
    assignee VARCHAR,
    state item_state NOT NULL,  -- follows from the reviews, and is written with each
    body VARCHAR NOT NULL  -- the Item as JSON
);

CREATE TABLE findings (
    report_id BIGINT NOT NULL,
    run_id BIGINT NOT NULL,
    item_key BIGINT,  -- null for a finding on the report
    "check" VARCHAR NOT NULL,
    severity VARCHAR NOT NULL
);

-- What filters offer, so that no page has to search the items for it.
CREATE TABLE tag_values (name VARCHAR NOT NULL, value VARCHAR NOT NULL);

-- Append-only.
CREATE SEQUENCE review_ids;
CREATE SEQUENCE bulk_ids;
CREATE TABLE reviews (
    id BIGINT NOT NULL,
    item_key BIGINT NOT NULL,
    fingerprint VARCHAR NOT NULL,  -- the item's
    verdict VARCHAR NOT NULL,
    reviewer VARCHAR NOT NULL,
    verified BOOLEAN NOT NULL,
    reason VARCHAR,
    note VARCHAR,
    correction VARCHAR,  -- JSON
    supersedes BIGINT,
    origin VARCHAR NOT NULL,  -- person, bulk or sample; a carried verdict keeps its original's
    batch BIGINT,
    carried_from BIGINT,
    wants_second BOOLEAN NOT NULL,
    second_opinion BOOLEAN NOT NULL,  -- stands beside the verdict, and doesn't supersede it
    created_at TIMESTAMP NOT NULL
);

-- Append-only, numbered without gaps, and hash-chained.
CREATE TABLE audit (
    number BIGINT NOT NULL,
    created_at TIMESTAMP NOT NULL,
    actor VARCHAR NOT NULL,
    verified BOOLEAN NOT NULL,
    action VARCHAR NOT NULL,
    details VARCHAR NOT NULL,  -- JSON
    hash VARCHAR NOT NULL
);

CREATE TABLE tokens (
    hash VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    role VARCHAR NOT NULL,
    created_by VARCHAR NOT NULL,
    created_at TIMESTAMP NOT NULL,
    revoked_at TIMESTAMP
);
