"""`python -m bench [SECTION ...]` prints the tables of docs/performance.md."""

import platform
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 12):
        sys.exit(
            f"python -m bench needs Python 3.12 or later, not {platform.python_version()}: "
            "the peer semita needs it, and nano-astar is slower on older versions"
        )
    from bench.command import main  # only now, since it imports the peers

    main()
