"""What each command of the app does: open dialogs, call one action, show what came of it."""
