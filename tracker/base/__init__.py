"""What every other folder needs: errors, limits, clean text, spans of time, files."""
