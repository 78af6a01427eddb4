# Labelling a map's regions, for `components` and `Maze`.

from libc.stdint cimport uint8_t

from fastmaze._kernels.choice cimport RUNS, choose_kernel, note
from fastmaze._kernels.general.board cimport copy_edited_walls
from fastmaze._kernels.model.grid cimport COL, ROW, cell_count
from fastmaze._kernels.model.query cimport Query, Terrain, edit_count
from fastmaze._kernels.model.walls cimport has_byte_rows
from fastmaze._kernels.regions.flood cimport label_by_flooding
from fastmaze._kernels.regions.runs cimport Regions, label_runs
from fastmaze._kernels.support.scratch cimport STATES, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, NO_MEMORY, Status


cdef inline Status label_regions(
    const Query* query, Regions* regions, Scratch* scratch
) noexcept nogil:
    if note(choose_kernel(query), scratch) != RUNS:
        return label_by_flooding(query, regions, scratch)
    cdef const Terrain* terrain = &query.terrain
    cdef uint8_t* walls = <uint8_t*>terrain.walls.data
    cdef Status status = DONE
    if (edit_count(query) or not has_byte_rows(&terrain.walls)
            or terrain.walls.strides[ROW] != terrain.grid.shape[COL]):
        walls = <uint8_t*>reserve(scratch, STATES, cell_count(&terrain.grid))
        status = copy_edited_walls(query, walls, scratch) if walls != NULL else NO_MEMORY
    if status != DONE:
        return status
    return label_runs(walls, &terrain.grid, terrain.table.slips_between_walls, regions, scratch)
