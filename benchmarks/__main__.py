"""Every benchmark, each figure beside its target: python -m benchmarks"""

from benchmarks import brain, corners, engine, files, lexicons

for benchmark in (engine, corners, files, lexicons, brain):
    benchmark.main()
