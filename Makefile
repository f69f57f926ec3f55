PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUN := .venv-run/$(BIN)
DEV := .venv/$(BIN)
INSTALL := -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: run test lint train sample constraints

run: .venv-run/installed  ## Crawl the made-up sample, offline
	@$(RUN)/satirescout crawl reddit -a subreddit=AITA -a comments=3 -s SATIRESCOUT_REPLAY=sample -O out/sample.jsonl
	@echo
	@echo "Those stories are made up. For real ones (no key needed, about a minute):"
	@echo "  $(RUN)/satirescout crawl reddit -a subreddit=AITA -O stories.jsonl"

test: lint  ## Everything that CI checks
	$(DEV)/pytest --numprocesses 3

lint: .venv/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy --strict
	$(DEV)/lint-imports

train: .venv/installed  ## Refit the bundled models from ../shared/labelled, or from LABELLED=folder
	$(DEV)/python -m training

sample: .venv/installed  ## Record the sample again, at the real pace (some minutes)
	$(DEV)/python -m tools.sample

constraints: .venv/installed  ## Pin what the test environment holds now
	{ echo "# The versions that the tests pass with. Written by: make constraints"; \
	  $(DEV)/python -m pip freeze --exclude-editable; } > constraints.txt

.venv-run/installed: EXTRAS :=
.venv/installed: EXTRAS := [dev,train,semantic,llm]
%/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) and sys.exit() or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	@echo "Setting up $* ..."
	@$(PYTHON) -m venv $*
	@$*/$(BIN)/python $(INSTALL) '.$(EXTRAS)'
	@touch $@
