"""Gives each existing tournament and entry a lot of its own: adding the columns gave all rows the same."""

from typing import Any

from django.db import migrations

from tournaments.models.lots import random_key


def draw(apps: Any, editor: Any) -> None:
    connection = editor.connection
    for table, column in (("tournaments_tournament", "lot_seed"), ("tournaments_entry", "lot_key")):
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT id FROM {table}")
            rows = [(random_key(), pk) for (pk,) in cursor.fetchall()]
            cursor.executemany(f"UPDATE {table} SET {column} = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0019_places")]

    operations = [migrations.RunPython(draw, migrations.RunPython.noop)]
