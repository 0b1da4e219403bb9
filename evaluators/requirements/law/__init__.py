"""A law as a register sees it: provisions by their references, its name, its duties and whom they bind."""
