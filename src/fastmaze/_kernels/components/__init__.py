"""Connected-component labelling."""
