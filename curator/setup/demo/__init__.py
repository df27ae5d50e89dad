"""The demo: a throw-away repository that has used curator for some weeks. All its contents are model-written."""
