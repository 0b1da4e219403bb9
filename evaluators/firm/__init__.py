"""A firm's own rules, the same for every kind: its checks' severities, its glossary and its rubrics."""
