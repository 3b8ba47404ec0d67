"""What only records of versions 1 and 2 hold. It is read, and an unfinished match goes on past it.

| Module      | Holds                                                                       |
|-------------|-----------------------------------------------------------------------------|
| `charters`  | Their charters, who ran an absent seat, and the rules in which they differ  |
| `drops`     | A vote that carried, which is what a sequel is now                          |
| `roll_call` | The step by which a dropped device came back                                |
| `stand_ins` | A match that went on under a fresh charter, in a second record              |
| `secrets`   | What a device stored to resume one                                          |
"""
