-- The earlier review of the same item that an undo has put back in force with this row.
ALTER TABLE reviews ADD COLUMN restores BIGINT;

-- The key of the first item that an earlier report on the same subject has with the same content.
ALTER TABLE items ADD COLUMN repeats BIGINT;
UPDATE items SET repeats = earliest
FROM (
    SELECT key, min(key) OVER (PARTITION BY kind, subject, fingerprint, nth) AS earliest
    FROM (
        SELECT key, kind, subject, fingerprint,
               row_number() OVER (PARTITION BY report_id, fingerprint ORDER BY key) AS nth
        FROM items
    )
) linked
WHERE items.key = linked.key AND earliest < items.key;
