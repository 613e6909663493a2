"""Run the server with its loop profiled from each SIGUSR1 to the next SIGUSR2.

Usage: `profiled.py FILE serve ...`
"""

import cProfile
import signal
import sys

from paravia_server.cli import main

if __name__ == "__main__":
    profile = cProfile.Profile()
    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, lambda *_: profile.disable())
    main(sys.argv[2:], standalone_mode=False)
    if profile.getstats():
        profile.dump_stats(sys.argv[1])
