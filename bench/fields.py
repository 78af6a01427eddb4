"""Answers for every cell at once, beside the peers."""

from functools import partial

import fastmaze
from bench import cases, peers
from bench.contest import Entry, take_turns
from bench.tables import against_itself, against_peers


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
    def contenders(case, **rules):
        ours = Entry(lambda *_: fastmaze.components(case.grid, **rules).labels)
        return {"`components`": ours}, peers.components(case, rules.get("moves", 4))

    against_peers("Regions", cases.maps(settings, 1), contenders, settings)
    by_eight = partial(contenders, moves=8, corners="ignore")
    against_peers("Regions by eight moves", cases.maps(settings, 1), by_eight, settings)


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
    against_peers(title, cases.rasters(settings), contenders, settings, ["10×", ""])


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
    against_peers(title, cases.rasters(settings), entry_cost_contenders, settings, ["10×", ""])


def voxel_costs(settings):
    title = "Volumes of 100³ costs, 26 moves, `diagonal_cost=1`"
    against_peers(title, cases.cost_volumes(settings), entry_cost_contenders, settings, ["6×", ""])


def routes_on_rasters(settings):
    def contenders(case):
        rules = {"cost": case.cost, "moves": 8, "charge": "mean"}
        ours = Entry(partial(fastmaze.distance, case.grid, **rules))
        return {"`distance`": ours}, peers.eight_moves_with_mean_costs(case)

    title = 'Routes on rasters of 1200×1200, eight moves, `charge="mean"`'
    against_peers(title, cases.rasters(settings, count=8), contenders, settings, ["6×"])


def beside_eight_moves(make_case, settings, **options):
    case = make_case()
    rules = {"cost": case.cost, "moves": 8, "charge": "mean"}
    entries = {
        name: Entry(lambda s, g, given=given: fastmaze.explore(case.grid, s, **given).distance)
        for name, given in [("yardstick", rules), ("job", rules | options)]
    }
    return take_turns(entries, case.queries, settings.passes).values()


def other_moves(settings):
    jobs = {
        f"{name}, {moves} moves": partial(beside_eight_moves, make_case, settings, moves=moves)
        for moves in (4, 16)
        for name, make_case in cases.rasters(settings).items()
    }
    against_itself("`explore` on rasters of 1200×1200", ["Eight moves", "These"], jobs, settings)


def two_workers(settings):
    jobs = {
        name: partial(beside_eight_moves, make_case, settings, workers=2)
        for name, make_case in cases.rasters(settings, side=3000).items()
    }
    title = "Eight-move `explore` on rasters of 3000×3000"
    against_itself(title, ["One worker", "Two"], jobs, settings, "0.67×")


SECTIONS = {
    "flow": flow,
    "eight-move-flow": eight_move_flow,
    "components": components,
    "rasters-mean": mean_costs,
    "rasters-entry": entry_costs,
    "voxels-costs": voxel_costs,
    "rasters-routes": routes_on_rasters,
    "rasters-moves": other_moves,
    "rasters-workers": two_workers,
}
