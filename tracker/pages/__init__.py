"""Pages for a browser, laid out from view records. Each is one file that loads nothing and runs no script."""
