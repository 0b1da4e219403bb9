-- One batch that was added to a run, on the Upload page or by the command.
CREATE TABLE uploads (
    id VARCHAR NOT NULL,
    run_id BIGINT NOT NULL,
    name VARCHAR NOT NULL,  -- its first files
    created_at TIMESTAMP NOT NULL
);

-- The reports on an upload's inputs, also those that the run had already.
CREATE TABLE upload_reports (
    upload_id VARCHAR NOT NULL,
    report_id BIGINT NOT NULL,
    name VARCHAR NOT NULL,  -- the input's file, with its line if it has one
    owned BOOLEAN NOT NULL  -- a report is deleted with the last upload that owns it
);

-- The files and rows of an upload that have no report.
CREATE TABLE refusals (
    upload_id VARCHAR NOT NULL,
    run_id BIGINT NOT NULL,
    name VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    passed_over BOOLEAN NOT NULL,  -- it only lay in a folder, and is no input
    given_again_in VARCHAR,  -- the later upload that held a file of this name
    dismissed BOOLEAN NOT NULL
);
