"""The data folder: the file format, safe writes and backups."""
