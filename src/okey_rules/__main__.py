"""``python -m okey_rules`` is the ``okey-rules`` command."""

import sys

from okey_rules.cli import main

if __name__ == "__main__":
    sys.exit(main())
