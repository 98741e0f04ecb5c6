PYTHON ?= python3
BIN := .venv/bin
# Runs and tests start many processes, which should not each compile the package.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint lowest bench

run: .venv/.ready
	$(BIN)/aclnn-cts run --target reference --tier smoke -n auto

test: .venv/.ready
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lowest:
	.ci/lowest

bench: .venv/.ready
	$(BIN)/python benchmarks/measure.py

.venv/.ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
