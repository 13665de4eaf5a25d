"""A forward abstract interpreter: modules in, a Trace of library calls out. It knows Python, and no framework.

`values` defines what it computes with, `machine` holds its state, and `trace` is the way in.
"""
