"""The people who share one code, and the matches that they play.

`member.py` and `host.py` are the two state machines, and do no I/O. `room.py` gives them links, files and a clock.
"""
