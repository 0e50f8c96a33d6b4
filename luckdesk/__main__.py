import sys

from luckdesk.cli import main

sys.exit(main())
