"""Four-move routes on 8x8 tiles of bits."""
