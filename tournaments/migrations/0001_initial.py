# ruff: noqa: E501
from decimal import Decimal

import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.details
import tournaments.models.tournament


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("whole_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("slug", models.SlugField(max_length=60, unique=True)),
                (
                    "is_affiliated",
                    models.BooleanField(
                        default=True,
                        help_text="Only an affiliated club reports to the federation.",
                        verbose_name="affiliated",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "service",
                    models.CharField(
                        choices=[
                            ("worker", "Worker"),
                            ("site-worker", "Site Worker"),
                            ("scheduler", "Scheduler"),
                        ],
                        max_length=20,
                    ),
                ),
                ("host", models.CharField(max_length=255)),
                ("key_mark", models.CharField(max_length=16)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="PrivateLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("selector", models.CharField(max_length=16, unique=True)),
                ("purpose", models.CharField(max_length=20)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("size", models.BigIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("email", models.EmailField(max_length=254, unique=True, verbose_name="e-mail address")),
                ("name", models.CharField(blank=True, max_length=100, verbose_name="name")),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("is_superuser", models.BooleanField(default=False, verbose_name="administrator")),
                ("is_federation_staff", models.BooleanField(default=False, verbose_name="federation staff")),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="joined"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("email"), name="one_user_per_address"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("club_name", models.CharField(max_length=100, verbose_name="club")),
                (
                    "applied_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="applied"),
                ),
                ("is_refused", models.BooleanField(default=False, verbose_name="refused")),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="application",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["applied_at"],
            },
        ),
        migrations.CreateModel(
            name="ClubPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        error_messages={"blank": "A player needs a name."},
                        max_length=100,
                        verbose_name="name",
                    ),
                ),
                ("folded_name", models.TextField(blank=True, editable=False)),
                (
                    "latin_name",
                    models.CharField(blank=True, max_length=100, verbose_name="name in Latin letters"),
                ),
                (
                    "rating",
                    models.IntegerField(
                        blank=True,
                        error_messages={
                            "invalid": "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player."
                        },
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                            django.core.validators.MaxValueValidator(
                                9999,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                        ],
                        verbose_name="rating",
                    ),
                ),
                (
                    "fide_rating",
                    models.IntegerField(
                        blank=True,
                        error_messages={
                            "invalid": "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player."
                        },
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                            django.core.validators.MaxValueValidator(
                                9999,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                        ],
                        verbose_name="FIDE rating",
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("GM", "GM"),
                            ("IM", "IM"),
                            ("WGM", "WGM"),
                            ("FM", "FM"),
                            ("WIM", "WIM"),
                            ("CM", "CM"),
                            ("WFM", "WFM"),
                            ("WCM", "WCM"),
                        ],
                        error_messages={
                            "invalid_choice": "A title is one of GM, IM, WGM, FM, WIM, CM, WFM and WCM."
                        },
                        max_length=3,
                        verbose_name="title",
                    ),
                ),
                (
                    "fide_id",
                    models.BigIntegerField(
                        blank=True,
                        error_messages={"invalid": "A FIDE ID is a number of up to 11 digits."},
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1, "A FIDE ID is a number of up to 11 digits."
                            ),
                            django.core.validators.MaxValueValidator(
                                99999999999, "A FIDE ID is a number of up to 11 digits."
                            ),
                        ],
                        verbose_name="FIDE ID",
                    ),
                ),
                ("national_id", models.CharField(blank=True, max_length=20, verbose_name="national ID")),
                (
                    "federation",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z]{3}\\Z", "A federation is three letters, such as SWE."
                            )
                        ],
                        verbose_name="federation",
                    ),
                ),
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("m", "Male"), ("w", "Female")], max_length=1, verbose_name="sex"
                    ),
                ),
                (
                    "birth_date",
                    models.CharField(
                        blank=True,
                        max_length=10,
                        validators=[tournaments.models.details.validate_birth_date],
                        verbose_name="birth date",
                    ),
                ),
                ("club_name", models.CharField(blank=True, max_length=100, verbose_name="club")),
                (
                    "rapid_rating",
                    models.IntegerField(
                        blank=True,
                        error_messages={
                            "invalid": "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player."
                        },
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                            django.core.validators.MaxValueValidator(
                                9999,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                        ],
                        verbose_name="FIDE rapid rating",
                    ),
                ),
                (
                    "blitz_rating",
                    models.IntegerField(
                        blank=True,
                        error_messages={
                            "invalid": "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player."
                        },
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                            django.core.validators.MaxValueValidator(
                                9999,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                        ],
                        verbose_name="FIDE blitz rating",
                    ),
                ),
                ("search_text", models.TextField(blank=True, editable=False)),
                ("is_tended", models.BooleanField(default=False)),
                ("not_same_as", models.JSONField(blank=True, default=list)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="tournaments.club",
                    ),
                ),
            ],
            options={
                "ordering": ["folded_name", "id"],
                "abstract": False,
                "indexes": [models.Index(fields=["club", "folded_name"], name="club_players_by_name")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="clubplayer_has_a_name"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rating__range", (1, 9999)), ("fide_rating__range", (1, 9999))),
                        name="clubplayer_ratings_in_range",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        error_messages={"blank": "A player needs a name."},
                        max_length=100,
                        verbose_name="name",
                    ),
                ),
                ("folded_name", models.TextField(blank=True, editable=False)),
                (
                    "latin_name",
                    models.CharField(blank=True, max_length=100, verbose_name="name in Latin letters"),
                ),
                (
                    "rating",
                    models.IntegerField(
                        blank=True,
                        error_messages={
                            "invalid": "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player."
                        },
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                            django.core.validators.MaxValueValidator(
                                9999,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                        ],
                        verbose_name="rating",
                    ),
                ),
                (
                    "fide_rating",
                    models.IntegerField(
                        blank=True,
                        error_messages={
                            "invalid": "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player."
                        },
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                            django.core.validators.MaxValueValidator(
                                9999,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                        ],
                        verbose_name="FIDE rating",
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("GM", "GM"),
                            ("IM", "IM"),
                            ("WGM", "WGM"),
                            ("FM", "FM"),
                            ("WIM", "WIM"),
                            ("CM", "CM"),
                            ("WFM", "WFM"),
                            ("WCM", "WCM"),
                        ],
                        error_messages={
                            "invalid_choice": "A title is one of GM, IM, WGM, FM, WIM, CM, WFM and WCM."
                        },
                        max_length=3,
                        verbose_name="title",
                    ),
                ),
                (
                    "fide_id",
                    models.BigIntegerField(
                        blank=True,
                        error_messages={"invalid": "A FIDE ID is a number of up to 11 digits."},
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1, "A FIDE ID is a number of up to 11 digits."
                            ),
                            django.core.validators.MaxValueValidator(
                                99999999999, "A FIDE ID is a number of up to 11 digits."
                            ),
                        ],
                        verbose_name="FIDE ID",
                    ),
                ),
                ("national_id", models.CharField(blank=True, max_length=20, verbose_name="national ID")),
                (
                    "federation",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z]{3}\\Z", "A federation is three letters, such as SWE."
                            )
                        ],
                        verbose_name="federation",
                    ),
                ),
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("m", "Male"), ("w", "Female")], max_length=1, verbose_name="sex"
                    ),
                ),
                (
                    "birth_date",
                    models.CharField(
                        blank=True,
                        max_length=10,
                        validators=[tournaments.models.details.validate_birth_date],
                        verbose_name="birth date",
                    ),
                ),
                ("club_name", models.CharField(blank=True, max_length=100, verbose_name="club")),
                ("tpn", models.PositiveIntegerField(verbose_name="TPN")),
                ("first_round", models.PositiveSmallIntegerField(default=1, verbose_name="first round")),
                (
                    "withdrawn_from",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="withdrawn from round"
                    ),
                ),
                ("lapsed_byes", models.JSONField(blank=True, default=dict)),
                ("stays_after_round", models.PositiveSmallIntegerField(default=0)),
                ("checked_in", models.BooleanField(default=False, verbose_name="checked in")),
                (
                    "fixed_table",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="fixed table"),
                ),
                ("virtual_points", models.JSONField(blank=True, default=list)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="tournaments.clubplayer",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["tpn"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="entry_has_a_name"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rating__range", (1, 9999)), ("fide_rating__range", (1, 9999))),
                        name="entry_ratings_in_range",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("first_round__gte", 1), ("tpn__gte", 1), ("withdrawn_from__gte", 1)
                        ),
                        name="entry_counts_from_1",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        error_messages={"blank": "A player needs a name."},
                        max_length=100,
                        verbose_name="name",
                    ),
                ),
                ("folded_name", models.TextField(blank=True, editable=False)),
                (
                    "latin_name",
                    models.CharField(blank=True, max_length=100, verbose_name="name in Latin letters"),
                ),
                (
                    "rating",
                    models.IntegerField(
                        blank=True,
                        error_messages={
                            "invalid": "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player."
                        },
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                            django.core.validators.MaxValueValidator(
                                9999,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                        ],
                        verbose_name="rating",
                    ),
                ),
                (
                    "fide_rating",
                    models.IntegerField(
                        blank=True,
                        error_messages={
                            "invalid": "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player."
                        },
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                            django.core.validators.MaxValueValidator(
                                9999,
                                "A rating is a whole number from 1 to 9999. Leave it empty for an unrated player.",
                            ),
                        ],
                        verbose_name="FIDE rating",
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("GM", "GM"),
                            ("IM", "IM"),
                            ("WGM", "WGM"),
                            ("FM", "FM"),
                            ("WIM", "WIM"),
                            ("CM", "CM"),
                            ("WFM", "WFM"),
                            ("WCM", "WCM"),
                        ],
                        error_messages={
                            "invalid_choice": "A title is one of GM, IM, WGM, FM, WIM, CM, WFM and WCM."
                        },
                        max_length=3,
                        verbose_name="title",
                    ),
                ),
                (
                    "fide_id",
                    models.BigIntegerField(
                        blank=True,
                        error_messages={"invalid": "A FIDE ID is a number of up to 11 digits."},
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1, "A FIDE ID is a number of up to 11 digits."
                            ),
                            django.core.validators.MaxValueValidator(
                                99999999999, "A FIDE ID is a number of up to 11 digits."
                            ),
                        ],
                        verbose_name="FIDE ID",
                    ),
                ),
                ("national_id", models.CharField(blank=True, max_length=20, verbose_name="national ID")),
                (
                    "federation",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z]{3}\\Z", "A federation is three letters, such as SWE."
                            )
                        ],
                        verbose_name="federation",
                    ),
                ),
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("m", "Male"), ("w", "Female")], max_length=1, verbose_name="sex"
                    ),
                ),
                (
                    "birth_date",
                    models.CharField(
                        blank=True,
                        max_length=10,
                        validators=[tournaments.models.details.validate_birth_date],
                        verbose_name="birth date",
                    ),
                ),
                ("club_name", models.CharField(blank=True, max_length=100, verbose_name="club")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "Awaiting acceptance"),
                            ("waiting", "On the waiting list"),
                            ("accepted", "Entered"),
                            ("declined", "Not entered"),
                            ("cancelled", "Withdrawn"),
                        ],
                        max_length=9,
                    ),
                ),
                ("registered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("form_token", models.CharField(blank=True, max_length=32)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail address")),
                ("phone", models.CharField(blank=True, max_length=30, verbose_name="telephone")),
                ("language", models.CharField(default="en", max_length=10)),
                ("paid", models.BooleanField(default=False, verbose_name="paid")),
                ("mailed_pairing", models.CharField(blank=True, max_length=100)),
                (
                    "entry",
                    models.OneToOneField(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "link",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.privatelink",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="entrant_has_a_name"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rating__range", (1, 9999)), ("fide_rating__range", (1, 9999))),
                        name="entrant_ratings_in_range",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="OutgoingMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("about", models.BigIntegerField()),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("problem", models.CharField(blank=True, max_length=100)),
            ],
            options={
                "indexes": [models.Index(fields=["kind", "about"], name="mail_by_subject")],
            },
        ),
        migrations.CreateModel(
            name="PlayerRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("bye", "Bye"),
                            ("play", "Play"),
                            ("withdraw", "Withdraw"),
                            ("check_in", "Check In"),
                            ("details", "Details"),
                        ],
                        max_length=8,
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField(default=0)),
                ("bye", models.CharField(blank=True, max_length=13)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_declined", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entrant", "kind", "round_number"), name="one_request_of_a_kind"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PasswordReset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account_digest", models.CharField(max_length=64)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "link",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.privatelink",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[("fide", "FIDE"), ("national", "National")],
                        max_length=8,
                        verbose_name="source",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("loading", "Loading"), ("current", "Current"), ("discarded", "Discarded")],
                        default="loading",
                        max_length=9,
                    ),
                ),
                ("file_name", models.CharField(max_length=200, verbose_name="file")),
                ("loaded_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="loaded")),
                ("players", models.PositiveIntegerField(default=0, verbose_name="players")),
                ("skipped", models.PositiveIntegerField(default=0, verbose_name="rows skipped")),
                ("remarks", models.TextField(blank=True, verbose_name="remarks")),
            ],
            options={
                "ordering": ["source"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state", "current")),
                        fields=("source",),
                        name="one_current_list_per_source",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RatingPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_line", models.BinaryField()),
                ("lines", models.BinaryField()),
                (
                    "rating_list",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="tournaments.ratinglist",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["rating_list", "last_line"], name="rating_pages_in_order")],
            },
        ),
        migrations.CreateModel(
            name="RatingReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("returned", "Returned"), ("accepted", "Accepted")],
                        default="waiting",
                        max_length=8,
                        verbose_name="state",
                    ),
                ),
                ("edition", models.PositiveIntegerField(default=0)),
                ("difference", models.CharField(blank=True, max_length=64)),
                ("waived_difference", models.CharField(blank=True, max_length=64)),
                ("number", models.PositiveIntegerField(default=0, verbose_name="submissions")),
                (
                    "submitted_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="submitted"),
                ),
                ("name", models.CharField(max_length=120, verbose_name="event")),
                ("search_text", models.TextField(blank=True, editable=False)),
                ("last_day", models.DateField(verbose_name="last day")),
                ("players", models.PositiveSmallIntegerField(default=0, verbose_name="players")),
                ("warnings", models.PositiveIntegerField(default=0, verbose_name="warnings")),
                ("fide_rated", models.BooleanField(default=False, verbose_name="FIDE rated")),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="tournaments.club",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["state", "submitted_at"], name="reports_by_state"),
                    models.Index(fields=["last_day"], name="reports_by_period"),
                ],
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "Open: anyone may start a club"),
                            ("approved", "Approved: the administrator accepts each new club"),
                            ("closed", "Closed: people join by invitation only"),
                        ],
                        default="open",
                        max_length=8,
                        verbose_name="sign-up",
                    ),
                ),
                (
                    "backup_every_hours",
                    models.PositiveSmallIntegerField(
                        default=24,
                        help_text="0 means that none is made by itself.",
                        verbose_name="hours between backups",
                    ),
                ),
                (
                    "backups_kept",
                    models.PositiveSmallIntegerField(
                        default=7,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="backups kept",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_row_of_site_settings")
                ],
            },
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("user_name", models.CharField(blank=True, max_length=254)),
                ("note", models.TextField(blank=True, max_length=2000)),
                ("trf", models.TextField()),
                ("entry_ids", models.JSONField(default=dict)),
                ("checklist", models.JSONField(blank=True, default=list)),
                ("fide_rated", models.BooleanField(default=False)),
                (
                    "report",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="tournaments.ratingreport",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("report", "number"), name="one_submission_per_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("returned", "Returned"), ("accepted", "Accepted")],
                        max_length=8,
                    ),
                ),
                ("comment", models.TextField(blank=True, max_length=2000)),
                ("waives_correction", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("user_name", models.CharField(blank=True, max_length=254)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="tournaments.submission",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60, unique=True)),
                (
                    "revision",
                    models.BigIntegerField(
                        default=tournaments.models.tournament.next_revision, editable=False
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("is_loading", models.BooleanField(default=False, editable=False)),
                (
                    "visibility",
                    models.CharField(
                        choices=[("public", "Public"), ("unlisted", "Unlisted"), ("private", "Private")],
                        default="public",
                        max_length=8,
                        verbose_name="visibility",
                    ),
                ),
                ("is_sample", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("place", models.CharField(blank=True, max_length=120, verbose_name="place")),
                (
                    "federation",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z]{3}\\Z", "A federation is three letters, such as SWE."
                            )
                        ],
                        verbose_name="federation",
                    ),
                ),
                ("start_date", models.DateField(blank=True, null=True, verbose_name="first day")),
                ("end_date", models.DateField(blank=True, null=True, verbose_name="last day")),
                ("round_dates", models.JSONField(blank=True, default=list, verbose_name="round dates")),
                ("chief_arbiter", models.CharField(blank=True, max_length=120, verbose_name="chief arbiter")),
                (
                    "deputy_arbiters",
                    models.TextField(blank=True, max_length=2000, verbose_name="deputy arbiters"),
                ),
                ("time_control", models.CharField(blank=True, max_length=120, verbose_name="time control")),
                ("fide_rated", models.BooleanField(default=False, verbose_name="FIDE rated")),
                (
                    "rating_kind",
                    models.CharField(
                        blank=True,
                        choices=[("standard", "Standard"), ("rapid", "Rapid"), ("blitz", "Blitz")],
                        max_length=8,
                        verbose_name="kind of rating",
                    ),
                ),
                (
                    "rating_source",
                    models.CharField(
                        choices=[("fide", "FIDE"), ("national", "National")],
                        default="fide",
                        max_length=8,
                        verbose_name="list for pairing",
                    ),
                ),
                (
                    "planned_rounds",
                    models.PositiveSmallIntegerField(
                        default=9,
                        validators=[
                            django.core.validators.MinValueValidator(
                                1, "A tournament has from 1 to 50 rounds."
                            ),
                            django.core.validators.MaxValueValidator(
                                50, "A tournament has from 1 to 50 rounds."
                            ),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                ("final_round", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "system",
                    models.CharField(
                        choices=[("burstein", "Burstein"), ("dutch", "Dutch")],
                        default="burstein",
                        max_length=8,
                        verbose_name="pairing system",
                    ),
                ),
                (
                    "initial_colour",
                    models.CharField(
                        blank=True,
                        choices=[("w", "White"), ("b", "Black")],
                        max_length=1,
                        verbose_name="initial colour",
                    ),
                ),
                ("initial_colour_by_lot", models.BooleanField(default=False)),
                ("start_list_digest", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "tiebreaks",
                    models.JSONField(
                        blank=True,
                        default=tournaments.models.tournament.default_tiebreaks,
                        verbose_name="tie-breaks",
                    ),
                ),
                (
                    "stand_in_rating",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="rating of unrated players in tie-breaks",
                    ),
                ),
                (
                    "check_in_required",
                    models.BooleanField(default=False, verbose_name="players must check in"),
                ),
                (
                    "bye_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(50)],
                        verbose_name="byes per player",
                    ),
                ),
                (
                    "last_bye_round",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(50)],
                        verbose_name="last round for a bye",
                    ),
                ),
                ("baku", models.BooleanField(default=False, verbose_name="Baku acceleration")),
                (
                    "registration",
                    models.CharField(
                        choices=[
                            ("off", "No public form"),
                            ("manual", "I accept each entry"),
                            ("automatic", "Entries are accepted automatically"),
                        ],
                        default="off",
                        max_length=9,
                        verbose_name="registration",
                    ),
                ),
                ("registration_opens", models.DateTimeField(blank=True, null=True, verbose_name="opens")),
                ("registration_closes", models.DateTimeField(blank=True, null=True, verbose_name="deadline")),
                (
                    "registration_note",
                    models.TextField(blank=True, max_length=2000, verbose_name="note to entrants"),
                ),
                (
                    "capacity",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="places",
                    ),
                ),
                (
                    "win_points",
                    models.DecimalField(
                        decimal_places=1,
                        default=Decimal("1"),
                        max_digits=3,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="win",
                    ),
                ),
                (
                    "draw_points",
                    models.DecimalField(
                        decimal_places=1,
                        default=Decimal("0.5"),
                        max_digits=3,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="draw",
                    ),
                ),
                (
                    "loss_points",
                    models.DecimalField(
                        decimal_places=1,
                        default=Decimal("0"),
                        max_digits=3,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="loss",
                    ),
                ),
                (
                    "allocated_bye_points",
                    models.DecimalField(
                        blank=True,
                        decimal_places=1,
                        max_digits=3,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="pairing-allocated bye",
                    ),
                ),
                (
                    "forfeit_win_points",
                    models.DecimalField(
                        blank=True,
                        decimal_places=1,
                        max_digits=3,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="forfeit win",
                    ),
                ),
                (
                    "forfeit_loss_points",
                    models.DecimalField(
                        blank=True,
                        decimal_places=1,
                        max_digits=3,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="forfeit loss",
                    ),
                ),
                (
                    "full_bye_points",
                    models.DecimalField(
                        blank=True,
                        decimal_places=1,
                        max_digits=3,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="full-point bye",
                    ),
                ),
                (
                    "half_bye_points",
                    models.DecimalField(
                        blank=True,
                        decimal_places=1,
                        max_digits=3,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="half-point bye",
                    ),
                ),
                (
                    "zero_bye_points",
                    models.DecimalField(
                        blank=True,
                        decimal_places=1,
                        max_digits=3,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="zero-point bye",
                    ),
                ),
                (
                    "postponed_points",
                    models.DecimalField(
                        blank=True,
                        decimal_places=1,
                        max_digits=3,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("10")),
                        ],
                        verbose_name="postponed game",
                    ),
                ),
                (
                    "baku_last_entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="tournaments.club",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("planned_rounds__range", (1, 50))), name="planned_rounds_in_range"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("final_round__gte", 1), ("final_round__lte", models.F("planned_rounds"))
                        ),
                        name="final_round_was_planned",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("draw_points__gte", models.F("loss_points")),
                            ("loss_points__gte", 0),
                            ("win_points__gte", models.F("draw_points")),
                            ("win_points__gt", models.F("loss_points")),
                        ),
                        name="better_results_score_more",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("end_date__gte", models.F("start_date"))),
                        name="ends_after_it_starts",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("visibility__in", ["public", "unlisted", "private"])),
                        name="visibility_is_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[("draft", "Draft"), ("published", "Published"), ("closed", "Closed")],
                        default="draft",
                        max_length=9,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("engine", "Paired by the engine"),
                            ("edited", "Edited by hand"),
                            ("hand", "Paired by hand"),
                            ("imported", "Imported"),
                        ],
                        default="engine",
                        max_length=8,
                    ),
                ),
                (
                    "system",
                    models.CharField(
                        blank=True, choices=[("burstein", "Burstein"), ("dutch", "Dutch")], max_length=8
                    ),
                ),
                ("paired_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                ("engine_input", models.TextField(blank=True)),
                ("entry_ids", models.JSONField(blank=True, default=dict)),
                ("input_digest", models.CharField(blank=True, max_length=64)),
                ("engine_version", models.CharField(blank=True, max_length=20)),
                ("log", models.JSONField(blank=True, null=True)),
                ("hand_edits", models.JSONField(blank=True, default=list)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "indexes": [models.Index(fields=["tournament", "state", "number"], name="rounds_by_state")],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "number"), name="one_round_per_number"),
                    models.UniqueConstraint(
                        condition=models.Q(("state", "draft")), fields=("tournament",), name="one_draft"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("number__range", (1, 50))), name="round_number_in_range"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("state__in", ["draft", "published", "closed"])),
                        name="round_state_is_known",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                (
                    "result",
                    models.CharField(
                        choices=[
                            ("win", "Win"),
                            ("draw", "Draw"),
                            ("loss", "Loss"),
                            ("postponed", "Postponed"),
                            ("playing", "Playing"),
                            ("forfeit_win", "Forfeit win"),
                            ("forfeit_loss", "Forfeit loss"),
                            ("allocated_bye", "Pairing-allocated bye"),
                            ("full_bye", "Full-point bye"),
                            ("half_bye", "Half-point bye"),
                            ("zero_bye", "Zero-point bye"),
                        ],
                        max_length=13,
                    ),
                ),
                (
                    "colour",
                    models.CharField(blank=True, choices=[("w", "White"), ("b", "Black")], max_length=1),
                ),
                ("board", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("rated", models.BooleanField(default=True)),
                ("postponed_until", models.DateField(blank=True, null=True)),
                ("settled_in", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("checked", models.BooleanField(default=False)),
                (
                    "rating_result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("win", "Win"),
                            ("draw", "Draw"),
                            ("loss", "Loss"),
                            ("postponed", "Postponed"),
                            ("playing", "Playing"),
                            ("forfeit_win", "Forfeit win"),
                            ("forfeit_loss", "Forfeit loss"),
                            ("allocated_bye", "Pairing-allocated bye"),
                            ("full_bye", "Full-point bye"),
                            ("half_bye", "Half-point bye"),
                            ("zero_bye", "Zero-point bye"),
                        ],
                        max_length=13,
                    ),
                ),
                (
                    "rating_colour",
                    models.CharField(blank=True, choices=[("w", "White"), ("b", "Black")], max_length=1),
                ),
                ("entered_at", models.DateTimeField(blank=True, null=True)),
                (
                    "entered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["tournament", "round_number", "board"], name="records_by_board")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "round_number"), name="one_record_per_round"),
                    models.UniqueConstraint(
                        fields=("opponent", "round_number"), name="one_opponent_per_round"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("colour", ""), _negated=True),
                        fields=("tournament", "round_number", "board", "colour"),
                        name="one_player_per_seat",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("round_number__range", (1, 50))), name="record_round_in_range"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("opponent", models.F("entry")), _negated=True),
                        name="nobody_meets_themselves",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("colour", ""),
                                ("opponent__isnull", True),
                                ("result__in", ["allocated_bye", "full_bye", "half_bye", "zero_bye"]),
                            ),
                            models.Q(
                                ("board__isnull", False),
                                ("opponent__isnull", False),
                                ("result__in", ["draw", "loss", "playing", "postponed", "win"]),
                                ("colour__in", ["w", "b"]),
                            ),
                            models.Q(
                                ("board__isnull", False),
                                ("opponent__isnull", False),
                                ("result__in", ["forfeit_loss", "forfeit_win"]),
                                ("colour__in", ["w", "b", ""]),
                            ),
                            _connector="OR",
                        ),
                        name="record_fits_its_result",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("rating_colour", ""), ("rating_result", "")),
                            models.Q(
                                ("opponent__isnull", False),
                                (
                                    "rating_result__in",
                                    ["", "draw", "forfeit_loss", "forfeit_win", "loss", "win"],
                                ),
                            ),
                            _connector="OR",
                        ),
                        name="only_boards_are_corrected",
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="ratingreport",
            name="tournament",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rating_report",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="PairingJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=9,
                        verbose_name="state",
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
                ("crashes", models.PositiveSmallIntegerField(default=0)),
                ("max_crashes", models.PositiveSmallIntegerField(default=3)),
                ("lease_until", models.DateTimeField(blank=True, null=True)),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveBigIntegerField(default=0)),
                ("message", models.TextField(blank=True, verbose_name="message")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="asked for"),
                ),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                ("round_number", models.PositiveSmallIntegerField()),
                ("time_limit", models.FloatField(verbose_name="time limit in seconds")),
                ("node_limit", models.BigIntegerField(verbose_name="node limit")),
                ("gave_way_at", models.DateTimeField(blank=True, null=True)),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("no_pairing", "No legal pairing exists"),
                            ("limit", "The search reached its limit"),
                            ("stale", "The tournament changed during the search"),
                            ("invalid", "The round cannot be paired"),
                            ("crashed", "The search stopped unexpectedly"),
                        ],
                        max_length=10,
                        verbose_name="failure",
                    ),
                ),
                ("log", models.JSONField(blank=True, null=True)),
                (
                    "requested_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "pairing job",
                "verbose_name_plural": "pairing jobs",
                "ordering": ["id"],
                "abstract": False,
                "indexes": [models.Index(fields=["state"], name="pairingjobs_by_state")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("state", "running"), _negated=True),
                            ("lease_until__isnull", False),
                            _connector="OR",
                        ),
                        name="running_pairingjobs_have_a_lease",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("state", "failed"), models.Q(("failure", ""), _negated=True)),
                            models.Q(models.Q(("state", "failed"), _negated=True), ("failure", "")),
                            _connector="OR",
                        ),
                        name="failed_pairingjobs_say_why",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("state__in", ["queued", "running"])),
                        fields=("tournament",),
                        name="one_live_job",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(10, "Results helper"), (20, "Arbiter"), (30, "Owner")], verbose_name="role"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="tournaments.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("tournament", None)),
                        fields=("club", "user"),
                        name="one_role_per_club",
                    ),
                    models.UniqueConstraint(fields=("tournament", "user"), name="one_role_per_tournament"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("role", 10), ("tournament__isnull", False)),
                            models.Q(("role__in", [20, 30]), ("tournament__isnull", True)),
                            _connector="OR",
                        ),
                        name="only_helpers_belong_to_one_tournament",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(10, "Results helper"), (20, "Arbiter"), (30, "Owner")], verbose_name="role"
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail address")),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="tournaments.club",
                    ),
                ),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "link",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.privatelink",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("role", 10), ("tournament__isnull", False)),
                            models.Q(("role__in", [20, 30]), ("tournament__isnull", True)),
                            _connector="OR",
                        ),
                        name="only_helpers_are_invited_to_one_tournament",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ImportedEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("trf", models.TextField()),
                ("entry_ids", models.JSONField(default=dict)),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imported_event",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HistoryEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("user_name", models.CharField(blank=True, max_length=254)),
                ("action", models.CharField(max_length=40)),
                ("summary", models.TextField()),
                (
                    "data",
                    models.JSONField(
                        blank=True, default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
                    ),
                ),
                ("changes", models.JSONField(blank=True, null=True)),
                ("is_restore_point", models.BooleanField(default=False)),
                ("undoes_from", models.BigIntegerField(blank=True, null=True)),
                ("undoes_to", models.BigIntegerField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "history",
                "ordering": ["-revision"],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "revision"), name="one_change_per_revision")
                ],
            },
        ),
        migrations.CreateModel(
            name="ForbiddenGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100, verbose_name="name")),
                ("whole_club", models.BooleanField(default=False)),
                ("first_round", models.PositiveSmallIntegerField(default=1, verbose_name="first round")),
                ("last_round", models.PositiveSmallIntegerField(default=50, verbose_name="last round")),
                ("entries", models.ManyToManyField(related_name="forbidden_groups", to="tournaments.entry")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forbidden_groups",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("first_round__gte", 1), ("last_round__gte", models.F("first_round"))
                        ),
                        name="forbidden_rounds_in_order",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="SiteJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=9,
                        verbose_name="state",
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
                ("crashes", models.PositiveSmallIntegerField(default=0)),
                ("max_crashes", models.PositiveSmallIntegerField(default=3)),
                ("lease_until", models.DateTimeField(blank=True, null=True)),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveBigIntegerField(default=0)),
                ("message", models.TextField(blank=True, verbose_name="message")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="asked for"),
                ),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rating_list", "Load a rating list"),
                            ("backup", "Make a backup"),
                            ("restore", "Restore a backup"),
                        ],
                        max_length=20,
                        verbose_name="job",
                    ),
                ),
                ("arguments", models.JSONField(blank=True, default=dict)),
                ("asked_by", models.CharField(blank=True, max_length=254, verbose_name="asked by")),
                ("stage", models.CharField(blank=True, max_length=200)),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[("refused", "It could not be done"), ("crashed", "It stopped unexpectedly")],
                        max_length=10,
                        verbose_name="failure",
                    ),
                ),
                ("outcome", models.JSONField(blank=True, default=dict)),
                (
                    "upload",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="jobs",
                        to="tournaments.upload",
                    ),
                ),
            ],
            options={
                "verbose_name": "site job",
                "verbose_name_plural": "site jobs",
                "ordering": ["id"],
                "abstract": False,
                "indexes": [models.Index(fields=["state"], name="sitejobs_by_state")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("state", "running"), _negated=True),
                            ("lease_until__isnull", False),
                            _connector="OR",
                        ),
                        name="running_sitejobs_have_a_lease",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("state", "failed"), models.Q(("failure", ""), _negated=True)),
                            models.Q(models.Q(("state", "failed"), _negated=True), ("failure", "")),
                            _connector="OR",
                        ),
                        name="failed_sitejobs_say_why",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("state", "running")),
                        fields=("state",),
                        name="one_site_job_at_once",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="UploadPiece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pieces",
                        to="tournaments.upload",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("upload", "number"), name="one_piece_per_place")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "tpn"), name="one_entry_per_tpn"),
        ),
    ]
