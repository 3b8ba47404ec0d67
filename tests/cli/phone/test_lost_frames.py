"""In a real Chromium: a request or its answer is lost, yet it is done once, and the page says what is so."""

import pytest

from tests.cli.phone.browser import PAGE_TIMEOUT_MS, LossySocket, expect

NO_ANSWER, RETRY = 5000, 1000  # milliseconds, as in socket.js
WARNING = "you lose the match"
# Every sentence that the page has shown, however briefly.
KEEP_SENTENCES = """window.sentences = new Set();
new MutationObserver(() => {
    document.querySelectorAll("#words, #flash, #talk-fate").forEach(each => sentences.add(each.textContent));
}).observe(document, { subtree: true, childList: true })"""


def false_alarms(guest):
    sentences = guest.page.evaluate("[...sentences]")
    return [each for each in sentences if "not sent" in each or "hung up" in each or "not your turn" in each]


def wired(phone, link):
    wire = LossySocket()
    return phone(link, prepare=lambda page: (wire(page), page.add_init_script(KEEP_SENTENCES))), wire


def call_again(guest, wire):
    guest.run_clock(NO_ANSWER)
    guest.sees("No answer from the laptop")
    wire.carries()
    guest.run_clock(RETRY)
    guest.restart_clock()
    expect(guest.page.locator("#offline")).to_be_hidden(timeout=PAGE_TIMEOUT_MS)


@pytest.fixture
def asked_to_take_one(written_deal, phone):
    """A dealer who would lose the match by it."""
    laptop, links = written_deal("all-fours", "easy,phone,phone,easy", score=[13, 5])
    (dealer, wire), eldest = wired(phone, links[0]), phone(links[1])
    dealer.tap("Sit down")
    eldest.tap("Sit down")
    eldest.tap("beg")
    assert dealer.has_turn()
    return laptop, dealer, wire


def test_a_warning_that_was_lost_is_shown_before_take_one_can_lose_the_match(asked_to_take_one):
    laptop, dealer, wire = asked_to_take_one
    dealer.stop_clock()
    wire.carries(answers=False)
    dealer.tap("take one")
    dealer.wait_until(lambda: dealer.heard("refused"))
    call_again(dealer, wire)
    dealer.sees(WARNING)
    assert len(dealer.sent("move")) == 2 and not dealer.heard("accepted")
    dealer.tap("take one")
    assert laptop.event("match-over")["score"] == [14, 5]


def test_after_a_reload_take_one_is_warned_of_again(asked_to_take_one):
    laptop, dealer, _ = asked_to_take_one
    dealer.tap("take one")
    dealer.sees(WARNING)
    dealer.page.reload()
    dealer.tap("take one")
    dealer.sees(WARNING)
    first, second = (answer["text"] for answer in dealer.heard("refused"))
    assert first == second and not dealer.heard("accepted")
    dealer.tap("take one")
    assert laptop.event("match-over")["score"] == [14, 5]


@pytest.mark.parametrize("arrives", [True, False], ids=["answer lost", "request lost"])
def test_a_card_and_a_line_of_talk_go_through_once(written_deal, phone, arrives):
    _, (link,) = written_deal("court-piece", "easy,easy,phone,easy")
    guest, wire = wired(phone, link)
    guest.tap("Sit down")
    guest.play_until("#hand .legal")
    guest.stop_clock()
    guest.traffic.clear()
    wire.carries(requests=arrives, answers=False)
    guest.move()
    guest.tap("Talk")
    guest.run_clock(400)
    guest.page.get_by_role("textbox").fill("Hello?")
    guest.tap("Send")
    guest.wait_until(lambda: len(guest.heard("accepted")) == 2 * arrives)
    for place in ("#words", "#talk-fate"):
        expect(guest.page.locator(place)).to_have_text("Sending…")
    expect(guest.page.locator("#hand button")).to_have_count(13)

    call_again(guest, wire)
    expect(guest.page.locator("#talk")).to_be_hidden(timeout=PAGE_TIMEOUT_MS)
    expect(guest.page.locator("#hand button")).to_have_count(12, timeout=PAGE_TIMEOUT_MS)
    expect(guest.page.locator("#talk-lines p")).to_have_count(1, timeout=PAGE_TIMEOUT_MS)
    guest.sees("Your turn.")
    assert false_alarms(guest) == []


def test_what_is_asked_while_the_laptop_is_away_is_said_not_to_be_sent(written_deal, phone):
    laptop, (link,) = written_deal("court-piece", "easy,easy,phone,easy")
    guest, _ = wired(phone, link)
    guest.tap("Sit down")
    guest.tap("Talk")
    laptop.kill()
    guest.sees("No answer from the laptop")
    guest.page.get_by_role("textbox").fill("Hello?")
    guest.tap("Send")
    guest.sees("That was not sent")
    expect(guest.page.get_by_role("textbox")).to_have_value("Hello?")
    assert false_alarms(guest) == ["That was not sent, since the laptop does not answer."]


def test_leaving_is_not_said_to_have_failed(fourhand, phone):
    laptop = fourhand("host", "--seats", "easy,open,open,open", "--phones", "--port", "0", "--json")
    guest, _ = wired(phone, laptop.event("hosting")["page"])
    guest.enter("Bo")
    guest.tap("leave")
    guest.page.locator("#confirm-yes").tap()
    guest.sees("You are no longer in the room")
    assert false_alarms(guest) == []
