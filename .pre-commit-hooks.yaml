- id: curator-audit
  name: curator audit
  description: Fails when agent guidance names a path, script or link that no longer exists.
  entry: curator audit --check
  language: python
  # Guidance goes stale when other files change, so this runs on every commit.
  always_run: true
  pass_filenames: false
