"""Backup and restore. A backup is a SQLite file, whichever database the base lives in."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from helpdesk.errors import BadFile, Conflict, InvalidInput, StorageError
from helpdesk.importers.sheets import replacing
from helpdesk.service.base import Base
from helpdesk.store import copying
from helpdesk.store.database import FILE_NAME, Database, now


def back_up(base: Base, path: Path) -> None:
    with replacing(path) as scratch:
        if not base.database.is_shared:
            base.database.copy_file_to(scratch)
            return
        with tempfile.TemporaryDirectory(dir=path.parent) as folder, closing(Database(Path(folder))) as local:
            with base.database.transaction("REPEATABLE READ") as source, local.write() as target:
                copying.replace_all(source, target)
            local.copy_file_to(scratch)


def move_from_sqlite(base: Base) -> None:
    """Copies the home's SQLite base into PostgreSQL. The file stays as it is."""
    if not base.database.is_shared:
        raise InvalidInput("Set HELPDESK_DATABASE_URL to the PostgreSQL database first.")
    if not (base.home / FILE_NAME).exists():
        raise InvalidInput(f"There is no SQLite base in {base.home}.")
    with (
        closing(Database(base.home)) as local,
        local.transaction() as source,
        base.database.write() as target,
    ):
        if copying.is_in_use(target):
            raise Conflict("The PostgreSQL database already holds a base, so nothing was moved.")
        copying.replace_all(source, target)
    base.settle()


def restore(base: Base, path: Path, replace: bool) -> Path | None:
    """Returns where the replaced base was saved, if there was one."""
    with (
        tempfile.TemporaryDirectory(dir=base.home) as scratch,
        closing(opened_copy(path, Path(scratch))) as backup,
    ):
        with base.database.read() as connection:
            in_use = copying.is_in_use(connection)
        if in_use and not replace:
            raise Conflict(
                f"The base in {base.home} is not empty. Use another --home, or replace it with --force."
            )
        saved = base.home / f"before-restore-{now():%Y%m%d-%H%M%S}.sqlite3" if in_use else None
        if saved:
            back_up(base, saved)
        with backup.read() as source, base.database.write() as target:
            copying.replace_all(source, target)
    base.discard_index_files()
    base.settle()
    return saved


def opened_copy(path: Path, scratch: Path) -> Database:
    """An older backup is migrated on opening, which must not change the user's file."""
    shutil.copyfile(path, scratch / FILE_NAME)
    try:
        return Database(scratch, must_exist=True)
    except StorageError as error:
        raise BadFile(str(error).replace(str(scratch / FILE_NAME), str(path))) from error


def set_aside(home: Path) -> None:
    """Renames a database that cannot be opened, so that a backup can take its place."""
    for path in list(home.glob(f"{FILE_NAME}*")):
        path.rename(home / f"damaged-{now():%Y%m%d-%H%M%S}-{path.name}")
