"""The taxonomy measures, read plainly from their formulas. Nothing here uses wordkin."""

import math
from functools import cache


def plain_scorer(links):
    parents = {node: [] for link in links for node in link}
    for child, parent in links:
        parents[child].append(parent)
    nodes, tops = list(parents), [node for node in parents if not parents[node]]
    if len(tops) > 1:
        parents |= {top: ["*"] for top in tops} | {"*": []}

    @cache
    def up(node):
        steps = {node: 0}
        for parent in parents[node]:
            for ancestor, count in up(parent).items():
                steps[ancestor] = min(steps.get(ancestor, math.inf), count + 1)
        return steps

    @cache
    def depth(node):
        return 1 + max(map(depth, parents[node]), default=0)

    below = {each: sum(each in up(node) for node in nodes) for each in parents}
    seco = {each: 1 - math.log(count) / math.log(len(nodes)) for each, count in below.items()}
    deepest = max(map(depth, nodes))

    def score(a, b):
        common = up(a).keys() & up(b).keys()
        length = min(up(a)[c] + up(b)[c] for c in common)
        m = max(common, key=lambda c: (seco[c], depth(c)))
        distance = seco[a] + seco[b] - 2 * seco[m]
        lin = 1 if a == b else 2 * seco[m] / (seco[a] + seco[b])
        c, x, y = len(common), len(up(a)) - len(common), len(up(b)) - len(common)
        return {
            "path": 1 / (length + 1),
            "wup": max(2 * depth(c) / (2 * depth(c) + up(a)[c] + up(b)[c]) for c in common),
            "lch": -math.log((length + 1) / (2 * deepest)),
            "res": seco[m],
            "lin": lin,
            "jcn": 1 - distance / 2,
            "li": 1 if a == b else math.exp(-0.2 * length) * math.tanh(0.6 * depth(m)),
            "wpath": 1 / (1 + length * 0.8 ** math.log(len(nodes) / below[m])),
            "zhou": max(0, 1 - math.log(length + 1) / (2 * math.log(2 * deepest - 1)) - distance / 4),
            "meng": lin ** (math.exp(0.08 * length) - 1),
            "his": 1 if a == b else c**0.2 / (c**0.3 + (x**0.3 + y**0.3) / 2),
        }

    return nodes, score
