# How a kernel ends, since it cannot raise.

cdef enum Status:
    DONE
    NO_ROUTE
    RING_FULL    # start again with a larger ring
    LEFT_WINDOW  # start again in a larger window
    GAVE_UP      # another kernel will be faster on this ground
    NO_MEMORY
    INTERRUPTED
