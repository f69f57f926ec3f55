"""Process dumps on a Dask cluster, one a task. The scheduler gives a dead worker's dump to another."""

import gzip
import io
import logging
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError

from satirescout.backfill.checkpoints import Task
from satirescout.backfill.dumps import NEEDS_CLUSTER_EXTRA
from satirescout.backfill.job import Job
from satirescout.backfill.process_pool import Finished
from satirescout.backfill.worker import process_to_bytes
from satirescout.core.errors import SatireScoutError, UsageError
from satirescout.core.files.write import replacing

_CONNECT_WAIT = 10
_WORKER_WAIT = 60
_GO_ON = "run the same command to go on"


def on_cluster(job: Job, tasks: Sequence[Task], address: str, advance: Callable[[int], None]) -> Finished:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise UsageError(f"--scheduler {NEEDS_CLUSTER_EXTRA}") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_WAIT)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise UsageError(
            f"--scheduler {address!r} is not an address such as tcp://127.0.0.1:8786: {error}"
        ) from None
    except OSError:
        raise SatireScoutError(f"no Dask scheduler answers at {address}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_WAIT)
            waiting = {client.submit(process_to_bytes, job, task.dump, pure=False): task for task in tasks}
            for future in as_completed(list(waiting)):  # type: ignore[no-untyped-call]
                task, (result, packed) = waiting.pop(future), future.result()
                future.release()
                with replacing(task.part) as part, gzip.open(io.BytesIO(packed)) as lines:
                    shutil.copyfileobj(lines, part)
                advance(task.size)
                yield task, result
        except TimeoutError:
            raise SatireScoutError(f"the scheduler at {address} has no worker") from None
        except KilledWorker:
            raise SatireScoutError(
                f"one dump has killed several workers, perhaps for want of memory; {_GO_ON}"
            ) from None
        except (CancelledError, OSError):
            raise SatireScoutError(f"the scheduler at {address} was lost; {_GO_ON}") from None
        except (ImportError, RuntimeError) as error:
            raise SatireScoutError(
                f"the cluster needs this release of SatireScout on every node: {error}"
            ) from None
