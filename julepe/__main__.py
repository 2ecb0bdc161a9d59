import sys

from julepe.cli import main

sys.exit(main())
