# Asking for memory ahead of its use, so that several cache misses overlap.

cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define fm_prefetch(address) __builtin_prefetch((const void *)(address))
    #else
    #define fm_prefetch(address) ((void)(address))
    #endif
    """
    void prefetch "fm_prefetch"(size_t address) noexcept nogil  # any address is safe
