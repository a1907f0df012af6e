"""The papers' experiment on a user's table: its splits, models, results and account."""
