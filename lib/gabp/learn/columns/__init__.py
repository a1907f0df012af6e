"""What a fitted model remembers of its columns: their names and their units."""
