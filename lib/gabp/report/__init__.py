"""Turning results into tables, figures and verdicts."""
