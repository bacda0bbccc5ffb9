"""Limits on rating, age and sex, for a section or a prize. `services.state.eligibility` applies them."""

from typing import Any

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.details import PlayerDetails, rating_field

MAX_AGE = 120


def _age_field(label: Any) -> "models.PositiveSmallIntegerField[Any, Any]":
    return models.PositiveSmallIntegerField(
        label, null=True, blank=True, validators=[MaxValueValidator(MAX_AGE)]
    )


class PlayerLimits(models.Model):
    """Each limit includes its own value, and an empty one is no limit. An age is that reached in the event's year."""

    min_rating = rating_field(_("lowest rating"))
    max_rating = rating_field(_("highest rating"))
    min_age = _age_field(_("lowest age"))
    max_age = _age_field(_("highest age"))
    only_sex = models.CharField(_("sex"), max_length=1, blank=True, choices=PlayerDetails.Sex)

    class Meta:
        abstract = True


LIMITS = tuple(field.name for field in PlayerLimits._meta.fields)
