-- The start of the fingerprint's MD5. Every verdict looks for the items with its content, and numbers
-- are scanned several times faster than text.
ALTER TABLE items ADD COLUMN short_fingerprint UINTEGER;
UPDATE items SET short_fingerprint = ('0x' || md5(fingerprint)[:8])::UINTEGER;
