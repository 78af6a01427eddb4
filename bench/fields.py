"""Answers for every cell at once, beside the peers."""

import fastmaze
from bench import cases, peers
from bench.contest import Entry
from bench.tables import against_peers


def flow(settings):
    def contenders(case):
        ours = Entry(
            lambda s, g: fastmaze.flow(case.grid, g).distance,
            lambda steps, *_: steps[case.grid == 0].clip(0),
        )
        return {"`flow`": ours}, peers.step_field(case)

    against_peers("Distance fields", cases.maps(settings, 30), contenders, settings, ["16×"])


def eight_move_flow(settings):
    def contenders(case):
        ours = Entry(lambda s, g: fastmaze.flow(case.grid, g, moves=8).distance)
        return {"`flow`": ours}, peers.eight_move_field(case)

    title, targets = "Eight-move distance fields", ["12×, worst 2×"]
    against_peers(title, cases.maps(settings, 8), contenders, settings, targets)


def components(settings):
    def contenders(case):
        ours = Entry(lambda *_: fastmaze.components(case.grid).labels)
        return {"`components`": ours}, peers.components(case)

    against_peers("Regions", cases.maps(settings, 1), contenders, settings)


def field(search, case, **rules):
    """A call of `explore` or `flow` on a query's start."""
    return lambda s, g: search(case.grid, s, cost=case.cost, corners="ignore", **rules).distance


def mean_costs(settings):
    def contenders(case):
        ours = {
            f"`{search.__name__}`": Entry(field(search, case, moves=8, charge="mean"))
            for search in (fastmaze.explore, fastmaze.flow)
        }
        return ours, peers.mean_cost_field(case)

    title = 'Rasters of 1200×1200, eight moves, `charge="mean"`'
    against_peers(title, cases.rasters(settings), contenders, settings, ["9×", ""])


def entry_cost_contenders(case):
    """dijkstra3d's rules: a move to any neighbour has length 1."""
    rules = {"moves": 3**case.grid.ndim - 1, "diagonal_cost": 1}

    def outward(inward, start, goal):
        return inward - case.cost[start] + case.cost  # a reversed route pays for its other end

    ours = {
        "`explore`": Entry(field(fastmaze.explore, case, **rules)),
        "`flow`": Entry(field(fastmaze.flow, case, **rules), outward),
    }
    return ours, peers.entry_cost_field(case)


def entry_costs(settings):
    title = "Rasters of 1200×1200, eight moves, `diagonal_cost=1`"
    against_peers(title, cases.rasters(settings), entry_cost_contenders, settings, ["3×", ""])


def voxel_costs(settings):
    noise = {
        "noise": lambda: cases.open_ground(settings.rng().uniform(1, 9, (100,) * 3), 2, settings)
    }
    title = "A volume of 100³ costs, 26 moves, `diagonal_cost=1`"
    against_peers(title, noise, entry_cost_contenders, settings, ["2.5×", ""])
