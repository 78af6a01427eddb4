# A team of threads that all run one task, without the GIL. The caller is its first member.
#
# Each member has a context of its own. Only the caller's hears of Ctrl-C; the others are told to
# stop once any member has failed.

from cpython.pythread cimport (
    NOWAIT_LOCK, WAIT_LOCK, PyThread_acquire_lock, PyThread_release_lock, PyThread_type_lock,
)
from libc.string cimport memset

from fastmaze._kernels.support.context cimport DONE, NO_MEMORY, Context, Status


cdef extern from "pythread.h" nogil:
    const unsigned long NO_THREAD "PYTHREAD_INVALID_THREAD_ID"
    unsigned long start_thread "PyThread_start_new_thread"(
        void (*run)(void* argument) noexcept nogil, void* argument
    ) noexcept
    PyThread_type_lock new_lock "PyThread_allocate_lock"() noexcept
    void free_lock "PyThread_free_lock"(PyThread_type_lock lock) noexcept
    int acquire_within "PyThread_acquire_lock_timed"(
        PyThread_type_lock lock, long long microseconds, int interruptible
    ) noexcept

cdef enum:
    MOST_MEMBERS = 64
    SPINS = 1000      # tries for the lock before sleeping, which takes far longer than it is held
    PAUSE_MICROSECONDS = 20

ctypedef Status (*Task)(Team* team, int member, Context* context) noexcept nogil

cdef struct Team:
    void* shared
    Task task
    bint avx2
    PyThread_type_lock lock   # NULL in a team of one
    PyThread_type_lock never  # held all the time, so that waiting for it is a way to sleep
    # Under the lock.
    Status status             # the first failure
    size_t jobs_taken

cdef struct Member:
    Team* team
    int number
    PyThread_type_lock running


cdef inline Status run_team(Task task, void* shared, int size, Context* context) noexcept nogil:
    """Returns when all have ended. If the system refuses a thread, the team is smaller."""
    cdef Team team = Team(
        shared=shared, task=task, avx2=context.avx2, lock=NULL, never=NULL, status=DONE,
        jobs_taken=0)
    cdef Member members[MOST_MEMBERS]
    cdef int i, started = 1
    if size == 1:
        return task(&team, 0, context)
    team.lock, team.never = new_lock(), new_held_lock()
    if team.lock == NULL or team.never == NULL:
        team.status = NO_MEMORY
    else:
        while started < size and start_member(&members[started], &team, started):
            started += 1
        report(&team, task(&team, 0, context))
    for i in range(1, started):
        PyThread_acquire_lock(members[i].running, WAIT_LOCK)
        free_held_lock(members[i].running)
    if team.lock != NULL:
        free_lock(team.lock)
    free_held_lock(team.never)
    return team.status


cdef inline void lock_team(Team* team) noexcept nogil:
    cdef int _spin
    if team.lock == NULL:
        return
    for _spin in range(SPINS):
        if PyThread_acquire_lock(team.lock, NOWAIT_LOCK):
            return
    PyThread_acquire_lock(team.lock, WAIT_LOCK)


cdef inline void unlock_team(Team* team) noexcept nogil:
    if team.lock != NULL:
        PyThread_release_lock(team.lock)


cdef inline void pause(Team* team) noexcept nogil:
    """Needs a team of more than one."""
    acquire_within(team.never, PAUSE_MICROSECONDS, False)


cdef inline size_t take_job(Team* team) noexcept nogil:
    """0, 1, 2 and so on, each for one member."""
    lock_team(team)
    cdef size_t job = team.jobs_taken
    team.jobs_taken += 1
    unlock_team(team)
    return job


cdef inline bint start_member(Member* member, Team* team, int number) noexcept nogil:
    member[0] = Member(team, number, new_held_lock())
    if member.running != NULL and start_thread(run_member, member) != NO_THREAD:
        return True
    free_held_lock(member.running)
    return False


cdef inline void run_member(void* argument) noexcept nogil:
    cdef Member* member = <Member*>argument
    cdef Context context
    memset(&context, 0, sizeof(context))
    context.avx2, context.should_stop, context.owner = member.team.avx2, has_failed, member.team
    report(member.team, member.team.task(member.team, member.number, &context))
    PyThread_release_lock(member.running)


cdef inline void report(Team* team, Status status) noexcept nogil:
    lock_team(team)
    if team.status == DONE:
        team.status = status
    unlock_team(team)


cdef inline bint has_failed(void* team) noexcept nogil:
    lock_team(<Team*>team)
    cdef bint failed = (<Team*>team).status != DONE
    unlock_team(<Team*>team)
    return failed


cdef inline PyThread_type_lock new_held_lock() noexcept nogil:
    cdef PyThread_type_lock lock = new_lock()
    if lock != NULL:
        PyThread_acquire_lock(lock, WAIT_LOCK)
    return lock


cdef inline void free_held_lock(PyThread_type_lock lock) noexcept nogil:
    if lock != NULL:
        PyThread_release_lock(lock)
        free_lock(lock)
