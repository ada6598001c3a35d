"""Child processes: the import worker, Whoosh, and further web processes."""

import os
import subprocess
import sys
from typing import Any

from helpdesk.settings import Settings

_NICENESS = 10


def start(settings: Settings, module: str, *arguments: str, **options: Any) -> subprocess.Popen[str]:
    """Runs `python -m module` on the same base, with the same settings. The options are `Popen`'s."""
    # With -P, a folder named "helpdesk" in the working directory is not taken for the package.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, env=os.environ | settings.as_environment(), text=True, **options)


def lower_priority() -> None:
    """For a process that works in the background, since customers' answers come first."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
