"""Every speed benchmark that needs no outside data, each figure beside its target: python -m benchmarks"""

from benchmarks import brain, corners, embeddings, engine, files, judgements, lexicons, phrases, start, walking

for benchmark in (start, engine, corners, phrases, embeddings, files, judgements, lexicons, walking, brain):
    benchmark.main()
