"""What the host's lobby and a guest's both say of the table."""

from cli.games import differences
from cli.menus.menu import Seating
from cli.words.phrases import tag, titled
from p2p.device.plan import Plan
from p2p.engine import Rules


def rules_in_brief(rules: Rules) -> list[str]:
    """A heading, and then whatever differs from the default."""
    usual, name = rules.game.presets[0], titled(rules)
    if changes := differences(rules):
        return [f"{name}. Unlike the default, {usual.name}:", *changes]
    return [f"{name}, the default rules:", usual.about]


def occupant(plan: Plan, seat: int) -> str:
    place = plan.seats[seat]
    word = "" if place.kind == "open" else tag(place.name, place.kind)
    return f"{place.name} ({word})" if word else place.name


def seating_of(plan: Plan) -> Seating:
    names = ["· · ·" if place.kind == "open" else place.name for place in plan.seats]
    return Seating(plan.rules, names, min(plan.mine, default=0))


def phone_note(plan: Plan) -> list[str]:
    if any(place.kind == "phone" for place in plan.seats):
        return ["The computer that serves a phone knows that seat's cards."]
    return []
