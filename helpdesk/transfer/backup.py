"""Backup and restore. A backup is a SQLite file, whichever database the base lives in."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from helpdesk.context import Context
from helpdesk.errors import BadFile, Conflict, InvalidInput, StorageError
from helpdesk.store import copying
from helpdesk.store.database import FILE_NAME, Database, now
from helpdesk.transfer.spreadsheets import replacing


def back_up(context: Context, path: Path) -> None:
    if path.resolve() == (context.home / FILE_NAME).resolve():
        raise InvalidInput("That is the base's own file. Choose another name.")
    with context.database.read() as connection:
        if path.exists() and not copying.is_in_use(connection):
            raise Conflict(
                f"The base in {context.home} is empty, so it does not replace {path}. Check the home's name."
            )
    with replacing(path) as scratch:
        if not context.database.is_shared:
            context.database.copy_file_to(scratch)
            return
        with tempfile.TemporaryDirectory(dir=path.parent) as folder, closing(Database(Path(folder))) as local:
            with context.database.transaction("REPEATABLE READ") as source, local.write() as target:
                copying.replace_all(source, target)
            local.copy_file_to(scratch)


def move_from_sqlite(context: Context) -> None:
    """Copies the home's SQLite base into PostgreSQL. The file stays as it is."""
    if not context.database.is_shared:
        raise InvalidInput("Set HELPDESK_DATABASE_URL to the PostgreSQL database first.")
    if not (context.home / FILE_NAME).exists():
        raise InvalidInput(f"There is no SQLite base in {context.home}.")
    with (
        closing(Database(context.home)) as local,
        local.transaction() as source,
        context.database.write() as target,
    ):
        if copying.is_in_use(target):
            raise Conflict("The PostgreSQL database already holds a base, so nothing was moved.")
        copying.replace_all(source, target)
    context.index.catch_up_fully()


def restore(context: Context, path: Path, replace: bool) -> Path | None:
    """Returns where the replaced base was saved, if there was one."""
    with (
        tempfile.TemporaryDirectory(dir=context.home) as scratch,
        closing(open_copy(path, Path(scratch))) as backup,
    ):
        with context.database.read() as connection:
            in_use = copying.is_in_use(connection)
        if in_use and not replace:
            raise Conflict(
                f"The base in {context.home} is not empty. Use another --home, or replace it with --force."
            )
        saved = context.home / f"before-restore-{now():%Y%m%d-%H%M%S}.sqlite3" if in_use else None
        if saved:
            back_up(context, saved)
        with backup.read() as source, context.database.write() as target:
            copying.replace_all(source, target)
    context.discard_index_files()
    context.index.catch_up_fully()
    return saved


def open_copy(path: Path, scratch: Path) -> Database:
    """An older backup is migrated on opening, which must not change the user's file."""
    shutil.copyfile(path, scratch / FILE_NAME)
    if not path.stat().st_size:
        raise BadFile(f"{path} is empty, and no Helpdesk backup.")
    try:
        return Database(scratch, verify=True)
    except StorageError as error:
        raise BadFile(str(error).replace(str(scratch / FILE_NAME), str(path))) from error


def set_aside(home: Path) -> None:
    """Renames a database that cannot be opened, so that a backup can take its place."""
    for path in list(home.glob(f"{FILE_NAME}*")):
        path.rename(home / f"damaged-{now():%Y%m%d-%H%M%S}-{path.name}")
