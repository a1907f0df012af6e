"""The swelling paper (2025): two trainers for a BP network of fissured expansive soil."""
