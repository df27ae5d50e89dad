import sys

from curator.cli.main import main

sys.exit(main())
