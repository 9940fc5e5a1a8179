PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BENCH ?= settle camera_speed latency long_journal memory

.PHONY: demo test lint bench

demo: $(VENV)/.has-run
	@$(BIN)/tablectl demo $(ARGS)

test: $(VENV)/.has-test
	PATH="$$PATH:$(CURDIR)/.micropython/bin" $(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: $(VENV)/.has-test $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/clang-format --dry-run --Werror calibration/tablectl_calibration/training/tracer/*
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.has-test
	@for name in $(BENCH); do $(BIN)/python -m tests.benchmarks.$$name || exit; done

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
