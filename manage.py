#!/usr/bin/env python
from accordion_site.cli import main

if __name__ == "__main__":
    main()
