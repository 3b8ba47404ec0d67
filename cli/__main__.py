"""`python -m cli`, which is the `fourhand` command."""

import sys

from cli.main import main

sys.exit(main())
