"""Everything that is kept, in one DuckDB file. All SQL lives here."""
