"""The packaged program's first lines."""

import sys

from game.packaged import main

sys.exit(main())
