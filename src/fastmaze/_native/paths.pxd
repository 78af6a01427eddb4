from fastmaze._kernels.types cimport Point


cdef list path_from_points(const Point* points, size_t length, Point origin=*)
