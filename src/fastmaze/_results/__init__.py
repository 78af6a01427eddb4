"""What the searches return."""
