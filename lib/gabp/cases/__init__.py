"""One folder for each paper: its settings, data, experiments and claims."""
