"""What `verify` prints: the answer, every check with `--full`, and how records contradict each other."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from cli.words import fairness
from cli.words.fairness import Provenance, device_of, score
from cli.words.phrases import with_switches
from cli.words.voice import Voice
from p2p.engine import DECK
from p2p.i18n import _, joined, verbatim
from p2p.table.charter import Charter, fingerprint
from p2p.table.contradiction import Contradiction
from p2p.table.deal import Deal
from p2p.table.outcome import Outcome
from p2p.table.ruling import rule
from p2p.table.verify import Report

WIDTH = 79


def what_it_proves(report: Report, path: Path, provenance: Provenance, full: bool) -> str:
    """The whole account of one record."""
    paragraphs = fairness.answer(report, provenance)
    if full and report.charter:
        paragraphs += [list(_charter(report.charter)), *map(_deal, report.deals)]
    paragraphs.append([fairness.of_record(path), *([fairness.SEE_FULL] if report.deals and not full else [])])
    return "\n\n".join(map(_wrap, paragraphs))


def verdicts(reports: Mapping[Path, Report]) -> str:
    """The verdict on each record and no more. Of several, each is given with its path."""
    line = verbatim("{record}: {verdict}" if len(reports) > 1 else "{verdict}")
    return _wrap(
        line.format(record=path, verdict=joined(*fairness.verdict(each))) for path, each in reports.items()
    )


def where_they_part(dispute: Contradiction, one: Path, other: Path) -> str:
    """How two records contradict each other, and who signed each."""
    if dispute.kind == "fingerprint":
        line = _("CONTRADICTION. {one} and {other} are different tables with one fingerprint.")
        return _wrap([line.format(one=one, other=other)])
    if dispute.kind == "handover":
        line = _("CONTRADICTION. Of {one} and {other}, one takes over at {score}, which the other never had.")
        return _wrap([line.format(one=one, other=other, score=score(dispute.score, dispute.names))])
    voice = Voice(dispute.names)
    parting = (
        _("They part at step {step}, in deal {deal}, at {score}. From there:")
        if dispute.deal
        else _("They part at step {step}, before the first deal, at {score}. From there:")
    )
    lines: list[str] = [
        _("CONTRADICTION. Two records of one table tell different stories."),
        parting.format(step=dispute.step, deal=dispute.deal, score=score(dispute.score, dispute.names)),
    ]
    for path, signers in zip((one, other), dispute.signers, strict=True):
        signed = (
            voice.sentence(signers, "{who} signed {record}.", "{who} signed {record}.", record=path)
            if signers
            else _("Nobody signed {record}.").format(record=path)
        )
        lines.append(f"  {signed}")
    if dispute.two_faced:
        cheated = _("The device of {who} signed both, which proves that it cheated.")
        lines.append(cheated.format(who=voice.who(*dispute.two_faced)))
    return _wrap(lines)


def what_counts(outcomes: Mapping[Path, Outcome]) -> str:
    """The ruling on records of one match that contradict each other."""
    ruling = rule(outcomes.values())
    if (counted := ruling.counted) and counted.winner is not None:
        path = next(path for path, outcome in outcomes.items() if outcome == counted)
        won = Voice(counted.names).of_team(counted.winner, "WHAT COUNTS is {record}: {who} won.", record=path)
        return _wrap([won])
    lines = [
        _("DISPUTED. The match counts for nobody.")
        if ruling.disputed
        else _("NO RESULT. The match counts for nobody.")
    ]
    if ruling.agreed_score:
        signed = score(ruling.agreed_score, next(iter(outcomes.values())).names)
        lines.append(_("The last score that everyone signed was {score}.").format(score=signed))
    return _wrap(lines)


def _charter(charter: Charter) -> Iterator[str]:
    yield _("Table {fingerprint}: {rules}, version {version}.").format(
        fingerprint=charter.fingerprint, rules=with_switches(charter.rules), version=charter.version
    )
    if charter.opening.continues:
        yield _("It takes over from table {fingerprint}.").format(
            fingerprint=fingerprint(charter.opening.continues)
        )


def _deal(deal: Deal) -> list[str]:
    """The paragraph of a deal's checks."""
    return [
        _("The checks of deal {deal}").format(deal=deal.number),
        *(f"  {check}" for check in _checks(deal)),
    ]


def _checks(deal: Deal) -> Iterator[str]:
    """What was proved of one deal: its seeds, its deck, a face-down card and the cards played."""
    lineup, named = deal.lineup, Voice(deal.lineup.names).who
    for device in deal.devices:
        line = (
            _("{who} committed to {seal}; the seed matches.")
            if device in deal.seeds
            else _("{who} committed to {seal}; the seed is missing.")
        )
        yield line.format(who=device_of(lineup, device), seal=deal.commitments[device].hex()[:8])
    for device in deal.devices:
        if stood_in := set(deal.seats_run_by(device)) - set(lineup.seats_of(device)):
            yield _("The device of {who} also played for {others}.").format(
                who=device_of(lineup, device), others=named(*stood_in)
            )
    if deal.deck:
        yield _("The deck was exactly the one that those seeds give.")
    elif deal.how == "played" and deal.stacked_by is None:
        yield _("Without every seed the deck cannot be shown. The proofs hold, so the result stands.")
    if (hider := deal.state.hider) is not None:
        yield _hid(named(hider), deal)
    if played := sum(move in DECK for move in deal.state.moves):
        yield _("Cards played: {number}. Each was proved to be from that hand, and no revoke.").format(
            number=played
        )


def _hid(who: str, deal: Deal) -> str:
    """What became of the card that was laid face down."""
    if card := deal.state.shown:
        return _("{who} laid {card} face down. The card shown was proved to be that one.").format(
            who=who, card=card
        )
    if card := next(filter(None, (deal.start.split(move)[1] for move in deal.moves)), None):
        return _("{who} laid {card} face down, and it was never shown.").format(who=who, card=card)
    return _("{who} laid a card face down, and it was never shown.").format(who=who)


def _wrap(lines: Iterable[str]) -> str:
    def fill(line: str) -> str:
        indent = "    " if line.startswith(" ") else ""
        return textwrap.fill(
            line, WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
        )

    return "\n".join(map(fill, lines))
