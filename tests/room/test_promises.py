"""A guest promises only what its people have agreed to, whatever its host says."""

import pytest

from p2p.room import agenda, fixtures, roster, seating
from p2p.room.draft import Draft, commitment_to
from p2p.room.effects import Begin
from p2p.room.messages import Entrant, LookOn, Say
from p2p.room.state import Call, Fixture
from p2p.table.secrets import nonce_of
from p2p.table.terms import Terms
from tests.room.simulation import TERMS, Simulation

OTHERS = [bytes([number]) * 32 for number in range(4)]  # the nonces of the other devices


class Scene:
    """Bo is seated, and from now on hears only the rooms that a test makes up."""

    def __init__(self, attended=True, **wishes):
        self.world = world = Simulation()
        self.asha = world.host(attended=True)
        self.asha.acts = False
        self.node = world.join(self.asha, "Bo", attended=attended, **wishes)
        world.join(self.asha, "Cy"), world.join(self.asha, "Di")
        world.run(agenda.NOTICE + 1)
        self.bo, self.state, self.me = self.node.member, self.asha.state, self.node.me.id

    def show(self, state, seconds=0):
        self.bo.receive(self.asha.key, state)
        effects = self.bo.advance(self.world.now)
        self.world.now += seconds
        return effects + self.bo.advance(self.world.now)

    def call(self, state=None, seconds=agenda.NOTICE, **commitments):
        self.show((state or self.state).with_table(1, call=Call(bytes(16), **commitments)), seconds)
        return self.bo.agenda.promises

    def reveal(self):
        """Returns the draft, and every nonce."""
        (promise,) = self.call()
        draft = Draft.of(self.state, self.state.seated(self.state.table(1)))
        commitments = dict(zip(draft.keys, map(commitment_to, OTHERS), strict=True)) | {
            self.bo.key: promise.commitment
        }
        (promise,) = self.call(commitments=commitments)
        return draft, [OTHERS[0], promise.nonce, *OTHERS[2:]]

    def begins(self, charter):
        return any(
            isinstance(each, Begin)
            for each in self.show(self.state.with_table(1, match=Fixture(charter.data, 1)))
        )


@pytest.mark.parametrize(
    "lie",
    [
        lambda state, me: state.but(terms=Terms(TERMS.game, TERMS.preset, {"target": 3}, False)),
        lambda state, me: state.but(terms=Terms(TERMS.game, TERMS.preset, {}, True)),
        lambda state, me: state.but(score=(9, 0)),
        lambda state, me: state.with_person(me, name="Mallory"),
        lambda state, me: state.with_person(me, kind="phone"),
        lambda state, me: state.with_person(me + 1, device=state.person(me).device),
    ],
)
def test_a_guest_promises_nothing_but_what_it_agreed_to(lie):
    scene = Scene()
    assert not scene.call(lie(scene.state, scene.me)) and scene.call()


def test_a_host_cannot_deal_in_someone_who_came_to_watch():
    scene = Scene(plays=False)
    state = seating.put(scene.state, *scene.state.free, scene.me)
    assert not scene.call(state)


def test_a_person_sees_a_last_moment_swap_before_their_device_promises():
    scene = Scene()
    swapped = seating.swap(scene.state, 1, 0, 1)
    assert not scene.call(swapped, seconds=agenda.NOTICE - 0.5) and scene.call(swapped)


def test_a_person_must_say_yes_to_a_seat_whose_hand_another_device_could_work_out():
    scene = Scene()
    state = scene.state
    for other in ("Cy", "Di"):
        state = state.with_person(state.named(other).id, device=scene.asha.key)
    assert not scene.call(state) and scene.bo.agenda.must_agree
    scene.bo.agree(exposed=True)
    assert scene.call(state)


def test_a_nonce_is_revealed_only_once_every_device_has_committed():
    scene = Scene()
    (promise,) = scene.call()
    assert scene.call(commitments={scene.bo.key: promise.commitment})[0].nonce is None
    assert commitment_to(scene.reveal()[1][1]) == promise.commitment


def test_only_the_charter_with_the_committed_nonces_and_the_shown_seats_is_played():
    scene = Scene()
    draft, nonces = scene.reveal()
    assert not scene.begins(draft.charter([bytes(range(32)), *nonces[1:]]))
    assert not scene.begins(draft.but(score=(1, 0)).charter(nonces))
    assert not scene.begins(draft.but(seats=draft.seats[::-1]).charter(nonces))
    assert scene.begins(draft.charter(nonces))


def test_each_match_has_its_own_secret_which_leaves_the_rooms_file_once_it_has_begun():
    world = Simulation()
    asha = world.host()
    guests = [world.join(asha, name) for name in ("Bo", "Cy", "Di")]
    secrets = set()
    while len(world.games) < 3 or guests[0].member.saved.pledges:
        world.step()
        secrets.update(pledge.secret for pledge in guests[0].member.saved.pledges.values())
    world.run(1)
    nonces = {game.fixture.charter.devices[1].nonce for game in world.games.values()}
    assert len(nonces) == 3 and nonces <= set(map(nonce_of, secrets))
    assert not any(secret in guests[0].disk for secret in secrets)


@pytest.mark.parametrize("revealed", [False, True])
def test_a_guest_who_dies_during_the_call_is_in_no_charter_that_it_cannot_play(revealed):
    world = Simulation()
    asha = world.host()
    bo, *_ = (world.join(asha, name) for name in ("Bo", "Cy", "Di"))
    world.until(lambda: any(bool(promise.nonce) == revealed for promise in bo.member.agenda.promises))
    bo.crash()
    world.run(4)
    bo.resume()
    world.until(lambda: asha.state.played)
    assert next(iter(bo.copies.values())).has_result and len(asha.state.tally) == 4


def test_a_guest_speaks_only_for_its_own_people_and_talk_is_cleaned_and_limited():
    scene = Scene()
    host, cy = scene.asha.member.host, scene.state.named("Cy").id
    assert host.hear(scene.bo.key, Say(cy, "hello")) is host.hear(scene.asha.key, Say(cy, "hello")) is None
    host.hear(scene.bo.key, LookOn(cy))
    heard = [host.hear(scene.bo.key, Say(scene.me, "hi\x1b[2J")) for _ in range(9)]
    assert host.state == scene.state and list(filter(None, heard)) == [Say(scene.me, "hi")] * 5


def test_a_guest_cannot_report_a_match_that_it_played_under_anothers_name():
    scene = Scene()
    forged = roster.take_party(
        scene.state.but(people=(), tables=(scene.state.table(1).but(seats=(None,) * 4),)),
        scene.bo.key,
        [Entrant(tag, name, "human") for tag, name in enumerate(["Bo", "Cy", "Di", "Asha"])],
    )
    fixture = Fixture(Draft.of(forged, forged.people).charter(OTHERS[:1]).data, 1)
    assert fixtures.adopt(scene.state, fixture) == scene.state
