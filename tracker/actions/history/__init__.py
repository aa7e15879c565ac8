"""Taking steps back: undo, redo and retraction."""
