"""An extension of your own that searches without the GIL."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from fastmaze cimport capi


def walk(const uint8_t[:, ::1] grid, const int64_t[:, ::1] stops, int32_t[:, ::1] path):
    """Write the way through all `stops` into `path`, and return how many cells it has."""
    if stops.shape[1] != 2 or path.shape[1] != 2:
        raise ValueError("stops and path must have shape (n, 2)")
    cdef const uint8_t* cells = &grid[0, 0]
    cdef int32_t* out = &path[0, 0]
    cdef int64_t length, steps = 0
    cdef Py_ssize_t leg
    cdef int status = capi.OK
    cdef void* workspace = capi.workspace_new()
    if workspace == NULL:
        raise MemoryError
    with nogil:
        for leg in range(stops.shape[0] - 1):
            status = capi.solve(
                workspace, cells, grid.shape[0], grid.shape[1],
                stops[leg, 0], stops[leg, 1], stops[leg + 1, 0], stops[leg + 1, 1],
                out + 2 * steps, path.shape[0] - steps, &length)
            if status != capi.OK:
                break
            steps += length - 1  # the next leg begins on this one's last cell
    capi.workspace_free(workspace)
    if status != capi.OK:
        raise ValueError(f"fastmaze returned status {status}")
    return steps + 1
