"""A guest looks back over a deal, in a real Chromium."""


def test_the_score_sheet_leads_to_the_review_of_the_guests_own_moves(fourhand, phone):
    laptop = fourhand("play", "all-fours", "--seats", "easy,phone,easy,easy", "--json")
    guest = phone(laptop.event("phone")["url"])
    guest.tap("Sit down")
    guest.play_until("#hand .legal")
    while guest.has_turn():
        guest.move()
    guest.page.locator("#result-offers").get_by_role("button", name="review").tap()
    guest.sees("costly mistake")
    (reading,) = guest.heard("reading")
    assert reading["lines"][0].startswith("You: ") and not any("Mina" in line for line in reading["lines"])

    guest.page.reload()
    guest.tap("Scores")
    guest.page.locator("#sheets").get_by_role("button", name="review").last.tap()
    guest.sees("Review of deal 1")
    assert guest.heard("reading") == [reading, reading] and guest.complaints == []
