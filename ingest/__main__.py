import sys

from pii_ingest.cli import main

sys.exit(main())
