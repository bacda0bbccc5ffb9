"""Random tournaments, paired by the engine. One recipe and seed always give the same tournament."""

from pairing._errors import InvalidEvent
from pairing._event import Event
from pairing._formats import rules_of
from pairing._generator.random_recipe import random_recipe
from pairing._generator.recipe import Count, Recipe, recipe_of
from pairing._generator.scheduled import ScheduledSimulation
from pairing._generator.simulation import Simulation
from pairing._next_round import pair

__all__ = ["Count", "Recipe", "Simulation", "generate", "random_recipe", "recipe_of"]


def generate(recipe: Recipe, seed: int, *, played: int | None = None) -> Event:
    """The event after `played` rounds, or all of them. Raises NoLegalPairing if it gets stuck before that."""
    simulation = (ScheduledSimulation if rules_of(recipe.format).has_schedule else Simulation)(recipe, seed)
    if played is not None and not 0 <= played <= recipe.rounds:
        raise InvalidEvent(f"The rounds played must number from 0 to {recipe.rounds}.")
    for _ in range(recipe.rounds if played is None else played):
        simulation.play(pair(simulation.event))
    return simulation.event
