import pickle
import subprocess
import sys

import pytest

DUMP = """
import pickle, sys
from satirescout.evaluation.sample_run import crawl_sample
sys.stdout.buffer.write(pickle.dumps(crawl_sample()))
"""


@pytest.fixture(scope="session")
def sample_outputs():
    """Good output of all three spiders, by rubric. It needs a reactor of its own."""
    return pickle.loads(subprocess.run([sys.executable, "-c", DUMP], capture_output=True, check=True).stdout)
