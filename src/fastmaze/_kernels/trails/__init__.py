"""Reading paths, orders and waypoints out of what a search left."""
