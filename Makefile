PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-extra lint test-wheel

demo: .venv/.base
	$(BIN)/rarelex demo

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# Needs Chromium and LibreOffice on the PATH.
test-extra: .venv/.torch
	$(BIN)/pytest -m extra

lint: .venv/.torch
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-wheel:
	$(PYTHON) .ci/check_wheel.py

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/.torch: .venv/.dev
	$(BIN)/pip install --quiet torch==2.13.0
	touch $@
