"""Many distances from few searches."""
