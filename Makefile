PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: demo test lint results

demo: $(VENV)/installed
	$(BIN)/streamlit run demo/app.py

test: $(VENV)/installed
	$(BIN)/pytest -n 2 --dist loadfile

# The JavaScript linter needs Node. Nothing else does.
lint: $(VENV)/installed
	$(BIN)/pip install --quiet -e '.[lint]'
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIOME) ci --error-on-warnings

# Retrains everything, and rewrites the shipped weights, the results file and the tables in the docs.
results: $(VENV)/installed
	$(BIN)/cnet-tracker experiments all -o tracker/results.json --weights tracker/weights
	$(BIN)/python -m docs.make_tables

$(VENV)/installed: requirements.txt pyproject.toml
	test -d $(BIN) || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -r requirements.txt
	touch $@
