-- Who is signed in. Signing out deletes the row.
CREATE TABLE sessions (
    key VARCHAR NOT NULL,  -- A keyed hash of the browser's cookie
    account VARCHAR NOT NULL,
    id_token VARCHAR NOT NULL,  -- The provider asks for it at sign-out. It lets nobody in here.
    expires_at TIMESTAMP NOT NULL
);
