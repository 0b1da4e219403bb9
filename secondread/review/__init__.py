"""Reviewers, their verdicts and their fixes."""
