"""Routes and flows on 16x16 tiles of bits."""
