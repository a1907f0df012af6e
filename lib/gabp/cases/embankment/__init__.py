"""The wrapped-face reinforced embankment: Applied Sciences 2024, 14(16), 6910."""
