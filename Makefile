PYTHON ?= python3
BIN := .venv/bin
CLIS := @github/copilot@1.0.102 @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0 opencode-ai@1.19.5

.PHONY: demo test lint clis docs benchmark

demo: .venv/ready
	$(BIN)/curator demo

test: .venv/ready
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/curator audit --check

# The real agent CLIs. The live tests use them when AGENT_CLIS=.clis is set.
clis:
	npm install --prefix .clis --no-audit --no-fund --no-package-lock $(CLIS)

docs: .venv/ready
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.guides
	$(BIN)/python -m tools.screenshot

benchmark: .venv/ready
	$(BIN)/python -m tools.benchmark $(ARGS)

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
