"""The forms of a seat's page. `web/playing.py` shows them, and makes their steps."""
