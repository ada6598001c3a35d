"""Runs migrations on the connection that `helpdesk.store.database` hands over."""

from alembic import context

from helpdesk.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
