"""Evaluates many inputs and stores their reports. It imports nothing, so that `worker` starts light."""
