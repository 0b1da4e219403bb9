"""The process that serves the pages and owns the database, and how other processes reach it."""
