"""Metrics, rankings and comparisons."""
