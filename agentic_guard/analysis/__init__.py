"""What every framework needs from a Trace: where text comes from, what a tool does, and whether a gate holds.

`scene` joins these. It knows libraries only through the taxonomy, and no agent framework.
"""
