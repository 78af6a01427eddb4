"""Cost distance from one Zarr store to another, on a cluster.

    python zarr_to_zarr.py FOLDER

It first writes a sample to FOLDER/cost.zarr, and stops if that exists. For a real cluster, give
`Client` its scheduler's address, and use stores that all workers can reach.
"""

import sys
from pathlib import Path

import numpy as np
import xarray as xr
from dask.distributed import Client, LocalCluster, progress

import fastmaze

TOWNS = {"x": [3_000, 21_000], "y": [24_000, 6_000]}


def write_sample(store):
    """Hours per metre on 30 km by 30 km of hills, with a lake that has no data."""
    metres = np.arange(0, 30_000, 30.0)
    land = xr.Dataset(coords={"y": metres[::-1], "x": metres})
    pace = (2 + np.sin(land.y / 900) * np.cos(land.x / 1300)) / 5000
    land["pace"] = pace.where(np.hypot(land.y - 15_000, land.x - 15_000) > 4000)
    land.chunk(250).to_zarr(store, consolidated=False)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write_sample(folder / "cost.zarr")

    local = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with local, Client(local) as client:
        # decode_coords keeps a CRS with the raster, if the store has one.
        pace = xr.open_zarr(folder / "cost.zarr", decode_coords="all", consolidated=False).pace
        surface = fastmaze.cost_distance(pace, TOWNS, progress=True)
        result = xr.Dataset({"hours": surface.distance, "town": surface.source})
        writes = result.to_zarr(folder / "travel.zarr", compute=False, consolidated=False)
        writing = client.compute(writes)
        progress(writing)
        writing.result()  # raises if a chunk has failed

    hours = xr.open_zarr(folder / "travel.zarr", consolidated=False).hours
    print(f"\nThe farthest place is {hours.where(hours < np.inf).max().compute():.1f} hours away")
