"""Reading paths, next steps and orders out of a search tree."""
