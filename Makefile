PYTHON ?= python3
BIN := .venv/bin
# Runs and tests start many processes, which should not each compile the package.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint specs lowest bench

run: .venv/.ready
	$(BIN)/aclnn-cts run --target reference --tier smoke -n auto

test: .venv/.ready
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# What the tests only sample.
specs: .venv/.ready
	$(BIN)/aclnn-cts lint
	for profile in lenient frugal flushing; do \
	  $(BIN)/aclnn-cts run --target reference --tier smoke --accuracy strict --plant $$profile -n auto || exit; \
	done

lowest:
	.ci/lowest

bench: .venv/.ready
	$(BIN)/python benchmarks/measure.py

.venv/.ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	touch $@
