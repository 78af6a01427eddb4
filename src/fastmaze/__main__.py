import sys

from fastmaze._cli.main import main

sys.exit(main())
