# Only other compiled modules call this one.
