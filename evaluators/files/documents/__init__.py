"""Readers that turn a file into a Document. They raise `InputError` without the file's name."""
