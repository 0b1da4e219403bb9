-- What leads have set on the Settings page, a row for each section. Never a secret.
CREATE TABLE settings (
    section VARCHAR NOT NULL,
    body VARCHAR NOT NULL,  -- JSON
    changed_by VARCHAR NOT NULL,
    changed_at TIMESTAMP NOT NULL
);
