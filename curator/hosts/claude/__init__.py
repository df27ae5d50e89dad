"""Claude Code."""

# Copilot CLI runs a repository's Claude hooks too. The start hook reads this, so this file imports nothing.
OTHER_HOSTS_MARKS = ("COPILOT_PROJECT_DIR",)
