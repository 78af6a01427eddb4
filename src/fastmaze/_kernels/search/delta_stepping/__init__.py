"""Delta-stepping."""
