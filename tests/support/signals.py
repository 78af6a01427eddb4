"""Sending signals into a running call."""

import contextlib
import gc
import signal
import time

import pytest

from tests.support.kernels import kernels_run

needs_timers = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="no interval timers")


@contextlib.contextmanager
def ticking(handler):
    previous = signal.signal(signal.SIGPROF, handler)
    signal.setitimer(signal.ITIMER_PROF, 0.002, 0.002)
    gc.disable()  # a collector's callback would swallow the handler's exception
    try:
        yield
    finally:
        gc.enable()
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)


@contextlib.contextmanager
def ctrl_c_after(seconds):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)  # or a late signal would end the process
        signal.signal(signal.SIGALRM, previous)


def interrupt(call, kernel=None):
    """Repeat `call` until a signal handler's exception comes out of it, once `kernel` has begun."""

    def handler(number, frame):
        if fuse and fuse.pop():
            raise KeyboardInterrupt

    # A short call is caught inside its kernel only by chance, so it may need thousands of tries.
    fuse, ignored, deadline = [], 0, time.monotonic() + 60
    with ticking(handler):
        while time.monotonic() < deadline:
            kernels_run()
            try:
                fuse[:] = [True] + [False] * ignored
                call()
                fuse.clear()
                ignored = 0
            except KeyboardInterrupt as error:
                trace = error.__traceback__
                while trace and "is_interrupted" not in trace.tb_frame.f_code.co_name:
                    trace = trace.tb_next
                if trace and kernel in {None, *kernels_run()}:
                    return True
                ignored += 1  # on a slow machine, many signals arrive while the input is checked
    return False
