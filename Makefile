PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NODE_BIN := node_modules/.bin
FROM ?= 3b503b9
BENCH ?= settle camera_speed latency long_journal memory archive long_records

# `.ci/programs` puts here whatever the tests need and the machine lacks.
export PATH := $(PATH):$(CURDIR)/.programs/bin:$(CURDIR)/.programs/sbin

.PHONY: demo test test-upgrade test-vm lint lint-python lint-pages bench reference

demo: $(VENV)/.has-run
	@$(BIN)/tablectl demo $(ARGS)

# Many tests wait for a broker or a browser, so four workers are quicker than two, even on two cores.
# They fill those cores, so each keeps to one thread. Compiling first quickens every process they start.
test: $(VENV)/.has-test
	.ci/programs
	$(BIN)/python -m compileall -q tablectl firmware_bridge calibration
	OPENCV_FOR_THREADS_NUM=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 4 --dist worksteal $(ARGS)

test-upgrade: $(VENV)/.has-test
	$(BIN)/python -m tests.install.upgrade_from $(FROM)

# An emulated boot takes longer than the ordinary tests' limit, and these tests have their own.
test-vm: $(VENV)/.has-test
	$(BIN)/pytest tests/vm --timeout 0 --capture no --verbose $(ARGS)

reference: $(VENV)/.has-test
	$(BIN)/python -m tests.reference

lint: lint-python lint-pages

lint-python: $(VENV)/.has-test $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/clang-format --dry-run --Werror calibration/tablectl_calibration/training/tracer/*
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-pages: $(VENV)/.has-test node_modules/.package-lock.json
	$(NODE_BIN)/prettier --check --log-level warn tablectl/station/page 'tablectl/**/*.js' tests/js *.config.js
	$(NODE_BIN)/eslint --max-warnings 0
	rm -rf .types
	$(BIN)/tablectl schema --out .types >/dev/null
	node tests/js/payload_types.js .types
	$(NODE_BIN)/tsc
	node --test tests/js/checks/*.test.js

bench: $(VENV)/.has-test
	@for name in $(BENCH); do $(BIN)/python -m tests.benchmarks.$$name || exit; done

node_modules/.package-lock.json: package.json package-lock.json
	.ci/programs
	@type npm >/dev/null || { echo "Checking the pages needs Node.js 18.18 or later, with npm"; exit 1; }
	npm ci

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tablectl needs Python 3.11 or later; name one with PYTHON=")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-run: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV), which takes a minute the first time"
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
