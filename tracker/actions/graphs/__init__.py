"""The graph. `glimpses` looks at one moment, `past` finds the moments gone by, and `query` joins them to the future."""
