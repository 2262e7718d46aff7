PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint bench chaos proto lock

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/stovepipe demo

test: install
	$(BIN)/pytest --numprocesses 3 $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: install
	$(BIN)/python -m bench $(ARGS)

chaos: install
	$(BIN)/python -m tests.chaos $(ARGS)

proto: install
	$(BIN)/python -m grpc_tools.protoc -Isrc --python_out=src --pyi_out=src src/stovepipe/proto/*.proto

# Pins what is installed now.
lock:
	$(BIN)/pip freeze --exclude-editable > constraints.txt
