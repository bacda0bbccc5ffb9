from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import tournaments.models.search_text


def fill_new_columns(apps: Any, schema_editor: Any) -> None:
    """A page that was open during the upgrade may send a result again, so the old tokens must be found too."""
    model = apps.get_model("tournaments", "HistoryEntry")
    entries = model.objects.using(schema_editor.connection.alias).defer("changes").order_by("pk")
    field, done = model._meta.get_field("search_text"), 0
    while batch := list(entries.filter(pk__gt=done)[:1000]):
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE tournaments_historyentry SET token = %s, search_text = %s WHERE id = %s",
                [(each.data.get("token") or None, field.pre_save(each, False), each.pk) for each in batch],
            )
        done = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0012_long_time_controls_and_lacking_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="historyentry",
            name="search_text",
            field=tournaments.models.search_text.SearchTextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="historyentry",
            name="token",
            field=models.CharField(blank=True, max_length=40, null=True),
        ),
        # On PostgreSQL, dropping the field's index would silently drop this constraint's too.
        migrations.RemoveConstraint(model_name="pairingjob", name="one_live_job"),
        migrations.AlterField(
            model_name="pairingjob",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairingjob",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["queued", "running"])),
                fields=("tournament",),
                name="one_live_job",
            ),
        ),
        migrations.AddIndex(
            model_name="historyentry",
            index=models.Index(fields=["tournament", "action", "revision"], name="history_by_action"),
        ),
        migrations.AddIndex(
            model_name="historyentry",
            index=models.Index(
                condition=models.Q(("token__isnull", False)),
                fields=["tournament", "token", "revision"],
                name="history_by_token",
            ),
        ),
        migrations.AddIndex(
            model_name="historyentry",
            index=models.Index(
                condition=models.Q(("is_restore_point", True)),
                fields=["tournament", "revision"],
                name="restore_points",
            ),
        ),
        migrations.AddIndex(
            model_name="historyentry",
            index=models.Index(
                condition=models.Q(("changes__isnull", False)),
                fields=["tournament", "revision"],
                name="undoable_actions",
            ),
        ),
        migrations.AddIndex(
            model_name="historyentry",
            index=models.Index(
                condition=models.Q(("undoes_from__isnull", False)),
                fields=["tournament", "undoes_from"],
                name="undos",
            ),
        ),
        migrations.AddIndex(
            model_name="pairingjob",
            index=models.Index(fields=["tournament", "id"], name="pairingjobs_in_order"),
        ),
        migrations.AddIndex(
            model_name="pairingjob",
            index=models.Index(fields=["tournament", "state"], name="pairingjobs_by_event_state"),
        ),
        migrations.AddIndex(
            model_name="pairingjob",
            index=models.Index(fields=["tournament", "round_number", "id"], name="pairingjobs_by_round"),
        ),
        migrations.AddIndex(
            model_name="pairingjob",
            index=models.Index(fields=["finished_at"], name="pairingjobs_by_end"),
        ),
        migrations.RunPython(fill_new_columns, migrations.RunPython.noop),
    ]
