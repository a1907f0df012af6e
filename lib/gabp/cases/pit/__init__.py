"""Settlement of solidified soil in a backfilled trench (Buildings 2023, 13(8), 2014)."""
