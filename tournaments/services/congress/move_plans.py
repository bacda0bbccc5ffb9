"""What moving a player to another section would do. It only reads."""

from dataclasses import dataclass, field
from hashlib import sha256

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing import Result
from tournaments.formats import Feature, format_of, offers
from tournaments.models import Entry, PlayerRequest, Registration, Round, Tournament
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services import money
from tournaments.services.participants import bye_policy, draft_deletion, start_list
from tournaments.services.participants.section_rules import Entrant, SectionRules, entrants_of
from tournaments.services.registration import fee_classes, terms
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import rounds_published
from trf_io._internal import People


@dataclass
class MovePlan:
    target: Tournament
    rules: SectionRules
    obstacle: str = ""  # why it cannot be done, with the way forward
    warnings: list[str] = field(default_factory=list)  # what the organiser overrules by moving
    effects: list[str] = field(default_factory=list)  # in either section, and what cannot be kept
    was_paired: bool = False  # so the entry stays behind, withdrawn
    draft: Round | None = None  # the one that pairs the player, and is discarded
    former_entry: Entry | None = None  # the player's withdrawn entry in the target, which is brought back
    first_round: int = 1
    byes: dict[int, Result] = field(default_factory=dict)  # as they will be in the target
    withdrawn_from: int | None = None

    @property
    def is_late_entry(self) -> bool:
        return self.first_round > 1 and not self.former_entry

    @property
    def digest(self) -> str:
        return sha256(repr((self.target.pk, self.warnings, self.effects)).encode()).hexdigest()[:12]


def plans(player: Entrant, sections: list[Tournament]) -> list[MovePlan]:
    """The plan for each of the congress's other sections."""
    entrants = [each for each in entrants_of(sections) if each.tournament_id != player.tournament_id]
    return [_plan(player, target, entrants) for target in sections if target.pk != player.tournament_id]


def plan(player: Entrant, target: Tournament, sections: list[Tournament]) -> MovePlan:
    return _plan(player, target, entrants_of([each for each in sections if each.pk != player.tournament_id]))


def _plan(player: Entrant, target: Tournament, entrants: list[Entrant]) -> MovePlan:
    rules = SectionRules(target, [each for each in entrants if each.tournament_id != target.pk])
    found = MovePlan(target, rules, warnings=rules.warnings(player))
    if isinstance(player, Entry):
        found.former_entry = _entry_in(target, player)
    is_there = People(each for each in entrants if each.tournament_id == target.pk).same_as(player)
    if is_there or (found.former_entry and not has_left(found.former_entry, rounds_published(target))):
        text = _("%(name)s is already in that section. Remove or decline one of the two.")
        found.obstacle = text % {"name": player.name}
    elif isinstance(player, Registration):
        _plan_wait(found, player)
    else:
        _plan_leaving(found, player)
        _plan_arrival(found, player)
    _note_fee(found, player)
    return found


def _entry_in(target: Tournament, entry: Entry) -> Entry | None:
    listed = list(target.entries.all())
    linked = [each for each in listed if entry.player_id and each.player_id == entry.player_id]
    return next(iter(linked or People(listed).same_as(entry)), None)


def _plan_wait(plan: MovePlan, registration: Registration) -> None:
    target = plan.target
    waiting = target.registrations.filter(state=Registration.State.WAITING, pk__lt=registration.pk)
    if registration.state not in Registration.IN_LINE:
        plan.obstacle = _("%(name)s is no longer waiting for a place.") % {"name": registration.name}
    elif not (terms.has_round_left(target) or terms.is_field_fixed(target)):
        plan.obstacle = _("That section has no round left to play.")
    elif terms.is_field_fixed(target):
        plan.effects.append(_("Its schedule is published, so they wait until you give them a number in it."))
    elif (place := waiting.count() + 1 - terms.free_places(target)) > 0:
        plan.effects.append(
            _("It is full. They become number %(place)d on its waiting list.") % {"place": place}
        )
    elif terms.accepts_automatically(target):
        plan.effects.append(_("A place is free, and they are entered at once."))
    else:
        plan.effects.append(_("A place is free, and is held for them until you accept the registration."))


def _plan_leaving(plan: MovePlan, entry: Entry) -> None:
    source = entry.tournament
    published, about = rounds_published(source), {"name": entry.name, "section": source.section_name}
    if has_left(entry, published):
        plan.obstacle = _("%(name)s has already left “%(section)s”. Bring them back there first.") % about
    if entry.is_expelled:
        plan.obstacle = _("%(name)s was expelled from “%(section)s”, and cannot be moved.") % about
    paired = set(entry.records.exclude(result__in=BOOKABLE_BYES).values_list("round_number", flat=True))
    plan.was_paired = any(number <= published for number in paired)
    if published + 1 in paired and (draft := draft_deletion.draft_of(source)):
        plan.draft, in_draft = draft, about | {"round": draft.number}
        plan.effects.append(_("The draft of round %(round)d in “%(section)s” is discarded.") % in_draft)
        if draft.hand_edits:
            text = _(
                "%(name)s is in the draft of round %(round)d in “%(section)s”, which was changed by hand. "
                "Take them out of it by hand, or discard it first."
            )
            plan.obstacle = plan.obstacle or text % in_draft
    if plan.was_paired:
        plan.effects.append(_("They keep their games in “%(section)s”, and are withdrawn there.") % about)
        if count := format_of(source).games_lost_by_withdrawing(entry).count():
            text = ngettext(
                "They forfeit %(count)d game there.", "They forfeit %(count)d games there.", count
            )
            plan.effects.append(text % {"count": count})
    else:
        _note_new_draw(plan, source)
    if entry.fixed_table:
        plan.effects.append(_("The fixed table %(table)d is not kept.") % {"table": entry.fixed_table})
    if entry.forbidden_groups.filter(whole_club=False).exists():
        plan.effects.append(_("Their forbidden pairs are not kept."))


def _plan_arrival(plan: MovePlan, entry: Entry) -> None:
    target = plan.target
    about = {"section": target.section_name}
    plan.first_round = rounds_published(target) + 1
    if plan.former_entry:
        plan.first_round = format_of(target).return_round(plan.former_entry)
        plan.effects.append(
            _("Their earlier entry in “%(section)s” is brought back, with its games.") % about
        )
    elif terms.is_field_fixed(target):
        text = _("The schedule of “%(section)s” is published. Take it back, move the player, and draw again.")
        plan.obstacle = plan.obstacle or text % about
    elif plan.is_late_entry:
        text = _("They are a late entry in “%(section)s”, from round %(round)d.")
        plan.effects.append(text % (about | {"round": plan.first_round}))
    if plan.former_entry and plan.former_entry.is_expelled:
        text = _("%(name)s was expelled from “%(section)s”, and cannot be moved.")
        plan.obstacle = plan.obstacle or text % (about | {"name": entry.name})
    if plan.first_round > target.last_round:
        plan.obstacle = plan.obstacle or _("That section has no round left to play.")
    if not terms.free_places(target):
        plan.warnings.append(_("No place is free in “%(section)s”.") % about)
    if draft_deletion.draft_of(target):
        plan.effects.append(_("The draft in “%(section)s” goes out of date: pair it again.") % about)
    _note_new_draw(plan, target)
    _plan_byes(plan, entry)
    if entry.withdrawn_from and not plan.obstacle:
        if offers(target, Feature.BYES) and plan.first_round < entry.withdrawn_from <= target.last_round:
            plan.withdrawn_from = entry.withdrawn_from
        else:
            text = _("The withdrawal from round %(round)d is not kept.")
            plan.effects.append(text % {"round": entry.withdrawn_from})


def _plan_byes(plan: MovePlan, entry: Entry) -> None:
    """Someone who was paired leaves their past byes with their games. Anyone else brings them along."""
    target, former = plan.target, plan.former_entry
    first = rounds_published(entry.tournament) + 1 if plan.was_paired else 1
    booked = entry.records.filter(result__in=BOOKABLE_BYES, round_number__gte=first).order_by("round_number")
    limit, last = target.bye_limit, target.last_bye_round
    used = 0
    if former:
        used = former.records.filter(
            result__in=bye_policy.WITH_POINTS, round_number__gte=former.first_round
        ).count()
    for number, result in booked.values_list("round_number", "result"):
        kind, text = Result(result), _("The bye in round %(round)d is kept.")
        if why := _why_no_bye(plan, number):
            plan.effects.append(_("The bye in round %(round)d is not kept.") % {"round": number} + f" {why}")
            continue
        if kind in bye_policy.WITH_POINTS and number >= plan.first_round:
            if (last is not None and number > last) or (limit is not None and used >= limit):
                kind = Result.ZERO_BYE
                text = _("The bye in round %(round)d gives no points, by that section’s limits on byes.")
            else:
                used += 1
        plan.byes[number] = kind
        plan.effects.append(text % {"round": number})
    asked = PlayerRequest.objects.filter(
        registration__entry=entry, kind=PlayerRequest.Kind.BYE, is_declined=False
    )
    for number in asked.values_list("round_number", flat=True):
        if why := _why_no_bye(plan, number, is_booked=False):
            text = _("The request for a bye in round %(round)d cannot be granted.")
            plan.effects.append(text % {"round": number} + f" {why}")


def _why_no_bye(plan: MovePlan, number: int, *, is_booked: bool = True) -> str:
    if not offers(plan.target, Feature.BYES):
        return _("That section’s format has no byes.")
    if number > plan.target.last_round:
        return _("That section ends with round %(round)d.") % {"round": plan.target.last_round}
    if number < plan.first_round and (plan.former_entry or not is_booked):
        return _("That section has already published the round.")
    return ""


def _note_fee(plan: MovePlan, player: Entrant) -> None:
    """A move changes nobody's fee, so say where the new section would charge another."""
    source, target = player.tournament, plan.target
    if source.fee_classes == target.fee_classes:
        return
    own = player if isinstance(player, Registration) else source.registrations.filter(entry=player).first()
    if own is None or own.fee is None:
        if target.fee_classes:
            plan.effects.append(_("They have no fee, though that section charges one. Set it under Fees."))
    elif fee_classes.named(source, own.fee_class) != fee_classes.named(target, own.fee_class):
        text = _("Their fee stays %(amount)s, though that section’s prices differ. Change it under Fees.")
        plan.effects.append(text % {"amount": money.in_words(own.fee, source)})


def _note_new_draw(plan: MovePlan, section: Tournament) -> None:
    if offers(section, Feature.SCHEDULE) and not section.rounds.exists() and start_list.is_confirmed(section):
        plan.effects.append(
            _("The numbers in “%(section)s” must be drawn again.") % {"section": section.section_name}
        )
