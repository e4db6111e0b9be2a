"""`make bench` runs every benchmark; `make bench ONLY="buttons boot"` runs those."""

import importlib
import sys

from leaffall_desktop.errors import UserError

BENCHMARK_NAMES = [
    "buttons",
    "stalls",
    "boot",
    "sleep",
    "scroll",
    "flash",
    "restore",
    "growth",
    "fairness",
    "page",
    "odds",
    "commands",
    "transfer",
]

selected = sys.argv[1:] or BENCHMARK_NAMES
if unknown := set(selected) - set(BENCHMARK_NAMES):
    sys.exit(f"No such benchmark: {', '.join(unknown)}. Choose from {', '.join(BENCHMARK_NAMES)}.")
for name in selected:
    benchmark = importlib.import_module(f"benchmarks.{name}")
    print(f"\n## {benchmark.__doc__}", flush=True)
    try:
        for line in benchmark.run_benchmark():
            print(line, flush=True)
    except UserError as error:
        print(f"NOT MEASURED. {error}")
