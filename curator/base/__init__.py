"""What every folder may use: records, paths, files, git and the clock."""
