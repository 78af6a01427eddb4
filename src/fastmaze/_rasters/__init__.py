"""`cost_distance`: plain Python over `explore`, for NumPy, xarray and Dask arrays."""
