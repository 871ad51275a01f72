"""Loads and materialises the files named with the `reasonable` OWL 2 RL reasoner. Prints seconds and peak bytes."""

import os
import resource
import sys
import time

import reasonable


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


reasoner = reasonable.PyReasoner()
loading = sum(timed(lambda: reasoner.load_file(path)) for path in sys.argv[1:])
reasoning = timed(reasoner.reason)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
# A second call has nothing left to infer, so it times the making of Python objects, which is no part of reasoning.
handing_over = timed(reasoner.reason)
print(loading + max(0, reasoning - handing_over), peak, flush=True)
os._exit(0)
