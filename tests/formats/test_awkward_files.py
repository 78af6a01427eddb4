"""The awkward files in FASTMAZE_DATA, with the results that its README gives."""

import pytest

from fastmaze import FormatError, distance, load

pytest.importorskip("PIL")
pytest.importorskip("yaml")

ACROSS = (0, 0), (0, 2)
ROOMS = (1, 1), (1, 3)


@pytest.mark.parametrize(
    ("name", "options", "ends", "steps"),
    [
        ("open_edge_marks.png", {}, None, 3),
        ("grey_walls.png", {}, None, 8),
        ("webp_maze.webp", {}, None, 8),
        ("orange_walls.png", {}, None, 89),
        ("wobbly_wall.png", {}, None, 72),
        ("ros_unknown.yaml", {}, ROOMS, 4),
        ("box_drawing.txt", {}, None, 6),
        ("box_compact.txt", {}, ROOMS, 6),
        ("underscore.txt", {}, ROOMS, 6),
        ("XO.txt", {}, None, 4),
        ("row_strings.json", {}, None, 4),
        ("solved_stars.txt", {}, None, 6),
        ("pandas_default.csv", {}, ACROSS, 4),
        ("savetxt_header.txt", {}, ACROSS, 4),
        ("object.json", {}, ACROSS, 4),
        ("nan_first.json", {}, ((0, 1), (1, 0)), 2),
        ("ten.txt", {"walls": "10"}, ((0, 1), (1, 2)), 2),
        ("tiled_minus1.csv", {"floor": "-1"}, ACROSS, 4),
        ("probability.csv", {"threshold": 0.5}, ((1, 0), (1, 2)), 2),
        ("marks_2_3.csv", {"walls": "1"}, ACROSS, 4),
        ("roguelike.txt", {"walls": "#"}, ROOMS, 4),
        ("letters_first_row.txt", {"walls": "TW#"}, ((0, 2), (2, 6)), 6),
        ("open_field_marks.png", {}, None, 72),
        ("many_coloured_walls.png", {"walls": "dark"}, None, 59),
        ("commented_underscore.txt", {}, ROOMS, 6),
        ("framed_hashes.txt", {}, None, 7),
        ("stations.map", {}, ACROSS, 4),
        ("dropped_first_row.txt", {"floor": "F"}, ACROSS, 4),
        ("drawn_solution.png", {}, ((20, 5), (20, 15)), 10),
        ("zero_walls_space_floor.txt", {"walls": "0"}, ((1, 0), (3, 6)), 8),
        ("zero_walls_space_floor.txt", {"floor": " "}, ((1, 0), (3, 6)), 8),
        ("spaced_digits_letter_mark.txt", {"walls": "1"}, ROOMS, 4),
    ],
)
def test_read(data, name, options, ends, steps):
    grid, *marks = load(data / "awkward" / name, **options)
    assert distance(grid, *(ends or marks)) == steps


@pytest.mark.parametrize(
    ("name", "walls"),
    [
        ("open_field.png", 92),
        ("sealed_dented_room.png", 178),
        ("pale_floor.png", 171),
        ("comment_row_col.csv", 10),
    ],
)
def test_no_floor_is_lost_and_no_ends_are_made_up(data, name, walls):
    grid, start, goal = load(data / "awkward" / name)
    assert (grid.sum(), start, goal) == (walls, None, None)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("empty_row.csv", "line 2"),
        ("letters_first_row.txt", "line 1"),
        ("header_charmap.txt", "line 1"),
        ("numbered_columns.csv", "header"),
        ("lines.svg", "SVG"),
        ("tiled.tmx", "Tiled"),
        ("tiled.json", "Tiled"),
        ("pyamaze.csv", "pyamaze"),
        ("many_coloured_walls.png", "--walls dark"),
        ("f_for_floor.txt", "--floor"),
        ("tiled_minus1.csv", r"\(-1, 7\).*--floor"),
        *((name, "cost=") for name in ("nodata.asc", "digit_costs.txt", "cost_raster.tif")),
        *((name, "almost no floor") for name in ("side_bits.npy", "wall_list.txt")),
        ("empty_last_column.csv", "col3"),
        ("tiles_with_grid_lines.png", "lines between its tiles"),
        ("grid_then_agents.txt", "line 5"),
        ("spaced_digits_letter_mark.txt", "--walls"),
        ("cell_objects.json", "objects as cells"),
        ("node_edge_list.txt", "no grid"),
        ("wall_list_three_columns.csv", "list coordinates(?!.*--walls)"),
    ],
)
def test_refused(data, name, message):
    with pytest.raises(FormatError, match=message):
        load(data / "awkward" / name)
