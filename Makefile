# Every target sets up .venv first if it needs to. Only Python 3.11 to 3.14 is required.
# The pins have no wheels for a later Python, nor for 3.14 on an Intel Mac.
SUPPORTED := import platform, sys; \
	intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64"); \
	newest = (3, 13) if intel_mac else (3, 14); \
	sys.exit(not (3, 11) <= sys.version_info[:2] <= newest)
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c '$(SUPPORTED)' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: install reproduce site test test-browser lint lab bench command-notebooks

install: .venv/installed

# pip arrives last, so a half-made environment is made again.
$(BIN)/pip:
	@test -n "$(PYTHON)" && "$(PYTHON)" -c '$(SUPPORTED)' || { \
		echo "Python 3.11 to 3.14 is needed (to 3.13 on an Intel Mac): set PYTHON to it."; exit 1; }
	@"$(PYTHON)" -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "$(PYTHON) cannot make a virtual environment."; \
		echo "On Debian or Ubuntu, run: sudo apt install python3-venv"; exit 1; }
	"$(PYTHON)" -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[dev]'
	touch $@

# The only command that rewrites notebooks/ and figures/.
reproduce: install
	$(BIN)/gabp reproduce --out .

# The site of the committed outputs, in results/site. No notebook is run.
site: install
	$(BIN)/python -m gabp.batch.site . results

test: install
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m "not slow"

# Needs Chromium or Chrome on the PATH, or its path in CHROMIUM.
test-browser: install
	$(BIN)/python -m pytest -m browser

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	if command -v actionlint >/dev/null; then actionlint; fi

# A command runs its own copy of its notebook. Renew it after a change that is meant for the command.
command-notebooks: install
	$(BIN)/python -m nbconvert --to notebook --ClearOutputPreprocessor.enabled=True \
		--output-dir lib/gabp/yours notebooks/0[5-7]_your_*.ipynb

lab: install
	JUPYTER_PREFER_ENV_PATH=1 PATH="$(CURDIR)/$(BIN):$$PATH" jupyter lab notebooks $(ARGS)

# AutoGluon needs an older pandas than gabp does, so it has an environment of its own.
.venv/autogluon/installed: | $(BIN)/pip
	$(BIN)/python -m venv .venv/autogluon
	.venv/autogluon/bin/python -m pip install --quiet 'autogluon.tabular[catboost,lightgbm,xgboost]==1.6.3'
	touch $@

# The commands are timed beside release 0.1.0, which is this commit of the history.
RELEASE := ef15464775830646862ae9602330e72d74e8255a
.venv/release/installed: | $(BIN)/pip
	$(BIN)/python -m venv .venv/release
	.venv/release/bin/python -m pip install --quiet --constraint constraints.txt 'git+file://$(CURDIR)@$(RELEASE)'
	touch $@

# DATASETS is the folder of docs/accuracy.md.
bench: install .venv/autogluon/installed .venv/release/installed
	$(PIP) --editable '.[bench]'
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/interfaces.py --beside .venv/release/bin/python
	$(BIN)/python benchmarks/accuracy.py $(DATASETS) --autogluon .venv/autogluon/bin/python
	$(BIN)/python benchmarks/members.py $(DATASETS)
	$(BIN)/python benchmarks/design.py
	$(BIN)/python benchmarks/design.py --slow
