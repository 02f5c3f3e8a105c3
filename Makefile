PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint kafka bench

demo: .venv/has-run
	$(BIN)/headwire demo

test: .venv/has-test
	$(BIN)/pytest

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

kafka:
	$(PYTHON) deploy/kafka/broker.py

# docs/figures.md has the rest, which need labels, servers or months of news.
bench: .venv/has-bench
	$(if $(FILE),,$(error name a file of articles, as in: make bench FILE=articles.jsonl))
	$(BIN)/python -m benchmarks.replay "$(FILE)"
	$(BIN)/python -m benchmarks.latency "$(FILE)"
	$(BIN)/python -m benchmarks.clustering "$(FILE)"
	$(BIN)/python -m benchmarks.polling

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

# One of the extras in pyproject.toml.
.venv/has-%: .venv/has-run
	$(BIN)/pip install --quiet -c constraints.txt -e ".[$*]"
	touch $@
