PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-extra lint test-install test-wheels

demo: .venv/.base
	$(BIN)/rarelex demo

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# Needs Chromium and LibreOffice (Calc and Writer) on the PATH, and downloads an encoder.
test-extra: .venv/.torch
	$(BIN)/pytest -m extra

lint: .venv/.torch
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-install: .venv/.dev
	$(BIN)/python .ci/check_install.py

test-wheels: .venv/.dev
	$(BIN)/python .ci/check_wheels.py

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/.torch: .venv/.dev
	$(BIN)/pip install --quiet torch==2.13.0 --editable '.[encoder]'
	touch $@
