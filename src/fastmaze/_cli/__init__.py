"""The `fastmaze` command: one file to a subcommand."""
