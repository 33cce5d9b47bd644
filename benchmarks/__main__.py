"""Every benchmark, each figure beside its target: python -m benchmarks"""

from benchmarks import brain, corners, engine, files, lexicons, walking

for benchmark in (engine, corners, files, lexicons, walking, brain):
    benchmark.main()
