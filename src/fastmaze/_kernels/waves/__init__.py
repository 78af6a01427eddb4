"""Searches without branches, on a padded copy of the grid."""
