"""The people who share one code, and the matches that they play.

`member.py` and `host.py` are state machines with no I/O. `room.py` gives them links, files and a clock.
"""
