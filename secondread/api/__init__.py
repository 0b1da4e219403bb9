"""HTTP: the public routes, the review screen's own, and the guard in front of everything."""
