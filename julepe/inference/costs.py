"""How surprising each thing is, as minus the logarithm of its chance.

Set on filmed games of the calibration deck. Whether a card is legal is never among them: a
breach must be as easy to believe as a right play.
"""

# Of a play.
PASSED = 0.2  # for each player who stays out
SKIPPED = 3.5  # a turn goes by, and it is not yet known why
MISSED = 5.5  # because the camera did not see the card
LATE = 6.0  # or because it came after the next player's
ALL_BUT_TOGETHER = 2.5  # or landed only a moment after it
APART = 6.0  # it joins a trick whose cards have gone, or goes and leaves them behind
LEFT_ALONE = 4.5  # it is picked up by itself
UPSET = 0.5  # a card that is not known wins the trick
NOT_GATHERED = 1.5  # it leads while the last trick still lies there
BY_THE_STOCK = 1.5  # it touches a back, and again if it lies where the turn-up did
TAKEN = 1.0  # it is the turn-up, played by the dealer
TAKEN_UNSEEN = 2.5  # though it seems to lie there still
AFTER_A_PAUSE = 3.5  # it goes on with a hand whose cards left the table long before
AFTER_THE_END = 7.0  # and whose turn-up went with them
THROWN_IN = 9.0  # it leads long after the turn-up has gone, where turn-ups stay as a rule
DEALT_SINCE = 12.0  # backs have gone round since its hand's last card; the same for one seen again
IN_A_BUNCH = 2.5  # it came with others; the same for a turn-up
IN_THE_AIR = 1.5  # it looked raised; likewise
IN_A_RUN = 4.0  # one person laid it with others, one after another; likewise
AFIELD = 1.0  # it lies outside the play area as that was learned
SLOW = 2.5  # it follows the card before it in its trick only after long
STAYING = 2.5  # it outlasted a later trick, or went with none
WITH_THE_TURN_UP = 3.0  # it left with that before any trick did; this also comes off `STRAY`
HASTY = 3.0  # it leads a moment after a turn-up that has no stock

# Of a card that is neither a play nor a turn-up.
SEEN_AGAIN = 0.5
SEEN_AGAIN_ODDLY = 3.5  # while it still lies elsewhere, or long after
SEEN_AGAIN_ALONE = 6.0  # it stays on a table that was cleared a while before
SMUDGED_TURN_UP = 1.5  # it cannot be read, but lies where the turn-up does
TURN_UP_MOVED = 4.0  # it is the turn-up, elsewhere in mid-hand, and the dealer might have taken it
TURN_UP_BACK = 8.5  # it is the turn-up, on a bare table long after: likelier, a redeal's
TAKEN_BACK = 2.0
SLOWLY = 1.5  # more, if it lay there for a while
REPLACED = 7.0  # it was not seen to go, but its player has laid another in its place
SHOWN = 4.5  # it soon left, but with others
SMUDGE = 3.5  # it cannot be read
SMUDGE_ALONE = 6.0  # and stays on a bare table when a deal is due
AFTERWARDS = 3.0  # the hand is over, but has not been cleared away
COUNTED = 1.0  # it is one of a run
STRAY = 9.5
SPREAD = 1.5  # it begins the spreading of a hand's last cards
SPREAD_TOO, SPREAD_SINGLY = 0.3, 2.5  # or goes on with that
# Each sign of a card that was held or thrown away takes so much off `STRAY`:
BUNCHED, RAISED, OUTSIDE, OUTLASTS = 6.0, 5.0, 4.5, 5.5
DISCARDED = 2.0  # before the lead, it touches a back that is not the stock: that lies elsewhere
BEFORE_THE_LEAD = 1.5  # with any of those: it is when people pass and draw

# Of a deal.
NO_STOCK = 1.5
TURN_UP_STAYS = 6.5  # the last one still lies there
TRICK_STAYS = 3.0
OTHERS_STAY = 3.0  # so do cards that came after the last turn-up, and that hand has not ended
NO_SHUFFLE = 6.0  # there was no time to gather, shuffle and deal since that hand's last card
DRAWING = 3.0  # it comes soon after a turn-up that could be taken, when people discard
SOON_GONE = 2.5  # it left at once, as the pack's bottom card does
SAME_TURN_UP = 2.0
REDEAL = 2.5
NOT_DEALT = 2.5  # no backs have gone round since the last hand ended, where they can be seen to
LONE_PLAYER = 1.0  # more: no card was played, yet the deal has passed on
UNFINISHED = 4.0
OTHER_DEALER = 7.0
DEALT_ON_UNSEEN = 0.7  # another dealer, when hands may have been played out of sight
MISSED_TURN_UP = 7.5

# By how much every other hypothesis must be less likely, for no question to be asked.
TOSS_UP = 0.7  # two to one: until the next trick is complete
CLEAR = 2.2  # nine to one
BEYOND_DOUBT = 3.5  # thirty-three to one, for whatever an accusation rests on

# In seconds.
MOMENT = 0.3
LOOKING = 2.0  # from the turn-up to the lead, at least
LEAST_DEAL = 3.0  # between two turn-ups
SHUFFLING = 6.0  # from a card of one hand to the next turn-up, at least
REDEALING = 20.0  # from one turn-up to the next, as a rule
THINKING = 8.0  # between two cards of a trick
PAUSE = 12.0  # between two tricks
SWEEPING = 5.0  # after a hand's last card, while its cards may be seen on their way
