-- One use case under some norms. Its id is the API's evaluationId.
CREATE TABLE assessments (
    id VARCHAR PRIMARY KEY,
    title VARCHAR NOT NULL,
    run VARCHAR NOT NULL,  -- the label of the run that its reports join
    settings VARCHAR NOT NULL,  -- JSON, as a report holds them: the judge that was chosen, and the mode
    status VARCHAR NOT NULL,  -- pending, running, completed or failed
    error VARCHAR,
    failures VARCHAR NOT NULL,  -- JSON: by question, why its last call failed
    answered INTEGER NOT NULL,
    total INTEGER NOT NULL,
    created_at TIMESTAMP NOT NULL,
    updated_at TIMESTAMP NOT NULL,
    completed_at TIMESTAMP
);

CREATE TABLE assessment_norms (
    assessment_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    norm_id VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    input_hash VARCHAR NOT NULL  -- the norm, its shared primitives and the use case
);

-- The model's answers: a row for each answered primitive, written once. Composites are computed.
CREATE TABLE assessment_answers (
    assessment_id VARCHAR NOT NULL,
    norm_id VARCHAR NOT NULL,
    node_id VARCHAR NOT NULL,
    question VARCHAR NOT NULL,  -- equal where the question is shared
    decision BOOLEAN,  -- null: the facts don't say
    confidence DOUBLE NOT NULL,
    reasoning VARCHAR NOT NULL,
    citations VARCHAR[] NOT NULL,
    created_at TIMESTAMP NOT NULL,
    UNIQUE (assessment_id, norm_id, node_id)
);

-- People's answers. Append-only.
CREATE SEQUENCE ruling_ids;
CREATE TABLE assessment_rulings (
    id BIGINT NOT NULL,
    assessment_id VARCHAR NOT NULL,
    question VARCHAR NOT NULL,
    answer VARCHAR NOT NULL,  -- yes, no, unknown or withdrawn
    person VARCHAR NOT NULL,
    verified BOOLEAN NOT NULL,
    note VARCHAR NOT NULL,
    item_key BIGINT,  -- set when it was given as a verdict
    created_at TIMESTAMP NOT NULL
);

-- Every report that an assessment has had. A norm's latest is in force.
CREATE TABLE assessment_reports (
    assessment_id VARCHAR NOT NULL,
    norm_id VARCHAR NOT NULL,
    report_id BIGINT NOT NULL,
    basis VARCHAR NOT NULL  -- a digest of the answers that it rests on
);
