"""What every kernel uses: its context, and a few C headers."""
