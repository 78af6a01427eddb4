"""Between Python and the kernels: arguments in, results out."""
