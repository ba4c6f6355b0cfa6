"""Times scipy.sparse.csgraph.dijkstra on a graph that `bench fields` wrote.

Usage: scipy_dijkstra.py FOLDER WIDTH GOAL_CELL REPEATS. Writes FOLDER/field and prints the times as JSON.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

Edges = list[tuple[np.ndarray, np.ndarray, np.ndarray]]

folder = Path(sys.argv[1])
width, goal, repeats = map(int, sys.argv[2:])
moves = np.fromfile(folder / "moves").reshape(-1, 8)
turns = np.fromfile(folder / "turns").reshape(-1, 8)
first = np.arange(len(moves), dtype=np.int32) * 8
steps = [8 * cells for cells in (1, width + 1, width, width - 1, -1, -width - 1, -width, 1 - width)]


def left_turn(start: int, end: int) -> np.ndarray:
    return turns[:, [(start + step) % 8 for step in range((end - start) % 8)]].sum(axis=1)


def full_graph() -> Edges:
    """The paper's graph: from each heading, a turn and a move along each heading."""
    return [
        (first + p, first + steps[h] + h, np.minimum(left_turn(p, h), left_turn(h, p)) + moves[:, h])
        for p in range(8)
        for h in range(8)
    ]


def reduced_graph() -> Edges:
    """The same distances from three edges a state: one move and two turns."""
    edges: Edges = []
    for h in range(8):
        left = first + (h + 1) % 8
        edges += [(first + h, first + steps[h] + h, moves[:, h]), (first + h, left, turns[:, h]), (left, first + h, turns[:, h])]
    return edges


def solve(edges: Edges) -> tuple[float, np.ndarray]:
    sources, targets, costs = (np.concatenate(part) for part in zip(*edges))
    exists = np.isfinite(costs)
    # Reversed beforehand, so that SciPy's time is the search alone.
    graph = csr_array((costs[exists], (targets[exists], sources[exists])), shape=(moves.size, moves.size))
    times = []
    for _ in range(repeats):
        begun = time.perf_counter()
        field = dijkstra(graph, indices=range(goal * 8, goal * 8 + 8), min_only=True)
        times.append(1000 * (time.perf_counter() - begun))
    return min(times), field


full_ms, field = solve(full_graph())
reduced_ms, _ = solve(reduced_graph())
field.tofile(folder / "field")
print(json.dumps({"fullMs": full_ms, "reducedMs": reduced_ms}))
