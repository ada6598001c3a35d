import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from helpdesk import Helpdesk
from helpdesk.errors import StorageError
from helpdesk.store.database import FILE_NAME, Database
from helpdesk.store.tables import metadata

BOTH_DATABASES = True


def test_the_migrations_build_the_declared_schema(tmp_path, database):
    with closing(Database(tmp_path, database)) as opened, opened.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    Helpdesk(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StorageError, match="newer Helpdesk"):
        Helpdesk(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_that_is_no_database_is_a_clear_error(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database, but long enough to have a header" * 9)
    with pytest.raises(StorageError, match="cannot be used"):
        Helpdesk(tmp_path)
