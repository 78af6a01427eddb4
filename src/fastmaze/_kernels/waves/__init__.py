"""Unit steps without branches."""
