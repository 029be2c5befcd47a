PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
TREEBUILDER := $(BIN)/treebuilder

.PHONY: all test test-slow lint bench pictures clean

all: $(VENV)/.installed
	@$(TREEBUILDER) build serai
	@echo
	@$(TREEBUILDER) build serai --words nyt --cover -o output/serai-nyt.pdf -o output/serai-nyt.html

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest

test-slow: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -m slow

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# make bench PEER=path/to/binary [WIDE_ANSWERS=answers-3158.txt] [TIER=long] [RUNS=5]
bench: $(VENV)/.installed-dev
	$(BIN)/python -m tests.benchmarks $(if $(PEER),--peer "$(PEER)") \
		$(if $(WIDE_ANSWERS),--wide-answers "$(WIDE_ANSWERS)") \
		$(if $(TIER),--tier $(TIER)) $(if $(RUNS),--runs $(RUNS))

# The README's pictures. Needs pdftoppm, from poppler.
pictures: all
	pdftoppm -png -r 80 -f 1 -singlefile output/serai.pdf docs/card
	pdftoppm -png -r 80 -f 2 -singlefile output/serai.pdf docs/sheet
	$(TREEBUILDER) export output/serai.json --branch GYBBB -o docs/diagram.png

clean:
	rm -rf $(VENV)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ $(VENV)/.installed
