"""The sources of an answer as authorities: what each is called, and what stands where in it."""
