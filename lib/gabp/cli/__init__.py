"""The gabp command, with one module for each subcommand."""
