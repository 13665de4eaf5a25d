"""`python -m agentic_guard`."""

from agentic_guard.cli import main

if __name__ == "__main__":
    main()
