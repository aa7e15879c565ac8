"""Campaigns on disk: TinyDB files, the lock, the journal and backups."""
