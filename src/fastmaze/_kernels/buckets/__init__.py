"""Steps of any cost, with buckets in place of the heap."""
