PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000

.PHONY: demo test test-services lint

demo: .venv/installed-test
	$(BIN)/helpdesk demo --port $(PORT)

test: .venv/installed-test
	$(BIN)/helpdesk models
	$(BIN)/pytest -q -n auto

# Needs Chromium on PATH.
test-services: .venv/installed-dev
	$(BIN)/pytest -q -m "browser or postgres"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.PRECIOUS: .venv/installed-%
.venv/installed-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
