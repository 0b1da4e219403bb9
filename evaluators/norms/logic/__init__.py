"""A norm as a tree of questions, the answers to them, and the outcome that follows."""
