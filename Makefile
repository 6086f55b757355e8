PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BIOME := npx --yes @biomejs/biome@2.6.11
# Succeeds on a Python that pyproject.toml allows.
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null

.PHONY: demo test lint results

demo: $(VENV)/installed
	$(BIN)/streamlit run demo/app.py

test: $(VENV)/installed-test
	$(BIN)/pytest -n 2 --dist worksteal --durations 10

# The JavaScript linter needs Node. Nothing else does.
lint: $(VENV)/installed-lint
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
	@test ! -d $(BIN) || $(BIN)/python $(NEW_ENOUGH) || \
	    { echo "The Python in $(VENV) is gone, or older than 3.11. Delete $(VENV), and run make again." >&2; exit 1; }
	@test -x $(BIN)/pip || $(PYTHON) $(NEW_ENOUGH) || \
	    { echo "$(PYTHON) is missing, or older than 3.11. Name another: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -r requirements.txt
	touch $@

# Adds an extra of pyproject.toml.
$(VENV)/installed-%: $(VENV)/installed
	$(BIN)/pip install --quiet -e '.[$*]'
	touch $@
