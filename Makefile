PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000
DATA ?= ../shared/data

.PHONY: demo test test-services lint bench bench-quality translations

demo: .venv/installed-test
	$(BIN)/helpdesk demo --port $(PORT)

test: .venv/installed-test
	$(BIN)/helpdesk models
	$(BIN)/pytest -q -n auto

# Needs Chromium, npm, micromamba and unshare on PATH.
test-services: .venv/installed-dev .cache/node_modules/axe-core
	$(BIN)/helpdesk models
	.ci/with-postgres $(BIN)/pytest -q -n auto -m "browser or postgres or fuzz or namespace or languages"

# DATA is the folder of collections that docs/figures.md describes.
bench: .venv/installed-bench .cache/peers
	$(BIN)/python -m benchmarks.speed $(DATA) --peer-python .cache/peers/bin/python
	$(BIN)/python -m benchmarks.features $(DATA)

bench-quality: .venv/installed-bench
	for name in first_screen approving languages ranking answers texts summaries learning; do $(BIN)/python -m benchmarks.$$name $(DATA) || exit; done

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry .

# PyTorch stays out of the product's environment. This one sees that one's packages behind its own.
.cache/peers: | .venv/installed-bench
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet sentence-transformers
	echo $(CURDIR)/.venv/lib/python*/site-packages > "$$(echo $@/lib/python*/site-packages)/helpdesk.pth"

.cache/node_modules/axe-core:
	mkdir -p .cache && npm install --silent --no-save --prefix .cache axe-core@4

.PRECIOUS: .venv/installed-%
.venv/installed-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@

# After a change to the customers' pages or to a .po file. Then fill in what is new, and run it again.
translations: .venv/installed-dev
	mkdir -p .cache
	$(BIN)/pybabel -q extract -F translations/babel.cfg --no-location --ignore-dirs='.*' -o .cache/messages.pot .
	$(BIN)/pybabel -q update -i .cache/messages.pot -d translations -w 120 -N --ignore-obsolete --ignore-pot-creation-date
	$(BIN)/pybabel -q compile -d translations
