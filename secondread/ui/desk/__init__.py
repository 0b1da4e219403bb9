"""The review screen and the queue's bulk actions."""
