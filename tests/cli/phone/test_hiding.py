"""Hidden Rung by taps, in a real Chromium."""

import json

from cli.games.court_piece_lessons import HIDDEN_RUNG


def test_a_tap_hides_a_card_which_its_owner_still_sees_until_it_is_shown(fourhand, phone, tmp_path):
    deal = {"game": "hidden-rung", "dealer": 3, "deck": HIDDEN_RUNG.deck}
    (file := tmp_path / "deal.json").write_text(json.dumps(deal))
    laptop = fourhand("play", "--deal", str(file), "--seats", "phone,easy,easy,easy", "--json")
    guest = phone(laptop.event("phone")["url"])
    guest.tap("Sit down")
    guest.sees("Hide one card")
    assert guest.page.locator("#hand .legal").count() == 5 and guest.out_of_reach() == []
    card = guest.page.locator("#hand .legal").first
    card.tap()
    card.tap()
    guest.sees("Lead any card")
    hand, _ = guest.cards()
    assert len(hand) == 12 and "Hidden: ace of spades" in guest.labels("[aria-label^=Hidden]")
    guest.play_by_itself()
    assert laptop.event("shown")["card"] == "AS" and laptop.event("deal-over")["how"] == "played"
    assert guest.complaints == []
