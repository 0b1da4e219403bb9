"""Alerts, their webhook, and the figures for Prometheus."""
