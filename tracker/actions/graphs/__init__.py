"""The graph. `glimpses` looks at one moment and `following` at those of a running clock.

`past` finds the moments gone by, `query` adds the future, and `tracing` joins them into curves and bars.
"""
