-- The large parts of an input, such as its source, are blobs of their own, which many inputs can share.
-- Its content then has a zero byte in the place of each.
ALTER TABLE blobs ADD COLUMN parts VARCHAR[];
