from contextlib import closing

import pytest
from learner import Learner

from tutor.progress.memory_store import MemoryStore


@pytest.fixture(params=["file", "memory"])
def student(request, tmp_path):
    store = MemoryStore() if request.param == "memory" else None
    with closing(Learner(tmp_path, store)) as learner:
        yield learner
