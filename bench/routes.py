"""One route at a time, beside the peers."""

from dataclasses import replace

import numpy as np

import fastmaze
from bench import cases, peers
from bench.cases import Case
from bench.chart import draw_chart
from bench.contest import Entry
from bench.tables import against_peers
from tests.support import grids


def solver(grid, price, **options):
    if not options:  # unpacking even an empty dictionary would show on the smallest grids
        return Entry(lambda s, g: fastmaze.solve(grid, s, g), price)
    return Entry(lambda s, g: fastmaze.solve(grid, s, g, **options), price)


def four_moves(settings):
    def contenders(case):
        grid, price = case.grid, case.price()
        forms = {
            "`uint8`": grid,
            "`int64`": grid.astype(np.int64),
            "`float64`": grid.astype(np.float64),
            "Lists": grid.tolist(),
        }
        return {name: solver(form, price) for name, form in forms.items()}, peers.four_moves(case)

    targets = "20×, worst 5×", "10×", "10×", "4×"
    ratios = against_peers("Four moves", cases.maps(settings), contenders, settings, targets)
    if settings.chart:
        draw_chart({name: row[0] for name, row in ratios.items()}, settings.chart)


def small_grids(settings):
    def contenders(case):
        grid, price = case.grid, case.price()
        # Walls that are opened and then blocked again leave the peers' problem as it is.
        doors = settings.rng().choice(np.argwhere(grid), 20, replace=False)
        opened = grid.copy()
        opened[tuple(doors.T)] = 0
        longest = max(fastmaze.distance(grid, *query) for query in case.queries)
        plain = solver(grid, price)
        ours = {
            "plain": plain,
            "Lists": solver(grid.tolist(), price),
            "`int64`": solver(grid.astype(np.int64), price),
            "Transposed": solver(np.asfortranarray(grid), price),
            "Array cells": replace(plain, arguments=lambda s, g: (np.array(s), np.array(g))),
            "`blocked` list": solver(opened, price, blocked=list(map(tuple, doors.tolist()))),
            "`blocked` array": solver(opened, price, blocked=doors),
            "`max_distance`": solver(grid, price, max_distance=longest),
        }
        return ours, peers.four_moves(case)

    targets = ["6×, worst 3.5×", *["3×"] * 7]
    against_peers("Small grids", cases.small_maps(settings), contenders, settings, targets)


def mazes(settings):
    def contenders(case):
        grid, price = case.grid, case.price()
        ours = {
            "`solve`": solver(grid, price),
            "`solve_array`": Entry(lambda s, g: fastmaze.solve_array(grid, s, g), price),
            "`distance`": Entry(lambda s, g: fastmaze.distance(grid, s, g)),
        }
        return ours, peers.four_moves(case)

    targets = "6×, worst 1.3×", "7×", "9×"
    against_peers("Mazes", cases.mazes(settings), contenders, settings, targets)


def solving(rivals, norm=1, **rules):
    """The contenders of a table that has `solve` as its one column."""
    return lambda case: ({"`solve`": solver(case.grid, case.price(norm), **rules)}, rivals(case))


def list_and_array(grid, price, **rules):
    return {
        "`solve`": solver(grid, price, **rules),
        "`solve_array`": Entry(lambda s, g: fastmaze.solve_array(grid, s, g, **rules), price),
    }


def eight_moves(settings):
    def contenders(case):
        return list_and_array(case.grid, case.price(2), moves=8), peers.eight_moves(case)

    against_peers("Eight moves", cases.maps(settings), contenders, settings, ["", "4×, worst 1.8×"])


def eight_moves_costs(settings):
    def contenders(case):
        case = replace(case, cost=settings.rng().uniform(1, 9, case.grid.shape))
        rules = {"moves": 8, "cost": case.cost, "charge": "mean"}
        ours = list_and_array(case.grid, case.price(2, "mean"), **rules)
        return ours, peers.eight_moves_with_mean_costs(case)

    title = 'Eight moves, `float64` costs from 1 to 9, `charge="mean"`'
    against_peers(title, cases.maps(settings, 8), contenders, settings)


def corners(settings):
    def contenders(case):
        def entry(**options):
            return solver(case.grid, case.price(2), moves=8, **options)

        # No peer has the rule "cut": it is timed beside their "ignore", and checked by our A*.
        cut = replace(entry(corners="cut"), judge=entry(corners="cut", method="astar"))
        return {'`"ignore"`': entry(corners="ignore"), '`"cut"`': cut}, peers.ignoring_corners(case)

    against_peers("Corner rules", cases.maps(settings, 30), contenders, settings, ["15×"] * 2)


def kings_moves(settings):
    contenders = solving(peers.kings_moves, np.inf, moves=8, diagonal_cost=1, corners="ignore")
    against_peers("King's moves", cases.maps(settings), contenders, settings, ["8×"])


def with_costs(title, draw_costs, settings, target):
    def contenders(case):
        case = replace(case, cost=draw_costs(settings.rng(), case.grid.shape))
        return {"`solve`": solver(case.grid, case.price(), cost=case.cost)}, peers.with_costs(case)

    against_peers(title, cases.maps(settings, 8), contenders, settings, [target])


def integer_costs(settings):
    def draw_costs(rng, shape):
        return rng.integers(1, 10, shape, np.uint8)

    with_costs("`uint8` costs from 1 to 9", draw_costs, settings, "5×")


def float_costs(settings):
    def draw_costs(rng, shape):
        return rng.uniform(1, 9, shape).astype(np.float32)

    with_costs("`float32` costs from 1 to 9", draw_costs, settings, "3×")


def six_moves(settings):
    contenders = solving(peers.six_moves)
    against_peers("Six moves in 3-D", cases.volumes(settings), contenders, settings, ["6×"])


def twenty_six_moves(settings):
    contenders = solving(peers.twenty_six_moves, 2, moves=26, corners="ignore")
    against_peers("26 moves in 3-D", cases.volumes(settings), contenders, settings, ["4×"])


def no_route(settings):
    def sealed(side, start_inside):
        """Random ground of 512×512, with a wall round a square in its corner."""
        grid, rng = grids.random_grid(512, 512, 0.1, settings.variant), settings.rng()
        grid[side, : side + 1] = grid[: side + 1, side] = 1
        grid[0, 0] = 0
        inside = grids.open_cells(grid[:side, :side], settings.count(30), rng)
        outside = np.add(grids.open_cells(grid[side:, side:], len(inside), rng), side)
        ends = np.stack([inside, outside] if start_inside else [outside, inside], axis=1)
        return Case(grid, cases.as_queries(ends)).oriented(settings.variant)

    rooms = {
        f"{end} in a room of {side}×{side}": lambda side=side, end=end: sealed(side, end == "start")
        for end in ("start", "goal")
        for side in (3, 150, 360)
    }
    against_peers("No route, on 512×512", rooms, solving(peers.four_moves), settings)


SECTIONS = {
    "four-moves": four_moves,
    "small-grids": small_grids,
    "mazes": mazes,
    "no-route": no_route,
    "eight-moves": eight_moves,
    "eight-moves-costs": eight_moves_costs,
    "corners": corners,
    "kings-moves": kings_moves,
    "integer-costs": integer_costs,
    "float-costs": float_costs,
    "voxels-6": six_moves,
    "voxels-26": twenty_six_moves,
}
