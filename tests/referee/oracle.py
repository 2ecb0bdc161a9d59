"""A second referee that sees every hand. It works on plain strings and shares no code with ours."""

ORDER = ["2", "4", "5", "6", "7", "10", "11", "12", "3", "1"]
PACK = [rank + suit for suit in "OCEB" for rank in ORDER]


def suit(card, trumps):
    return trumps if card == "J" else card[-1]


def power(card, led, trumps):
    height = ORDER.index("3") + 0.5 if card == "J" else ORDER.index(card[:-1])
    return (suit(card, trumps) == trumps, suit(card, trumps) == led, height)


def winner(cards, trumps):
    return max(cards, key=lambda card: power(card, suit(cards[0], trumps), trumps))


def obligation(hand, trick, trumps, first, options):
    """The cards of `hand` that may be played, and the duty that rules out the rest."""
    if not trick:
        ace = "1" + trumps
        return (
            ([ace], "ace_lead")
            if first and ace in hand and options["ace_lead"] == "required"
            else (hand, None)
        )
    led = suit(trick[0], trumps)
    suited = [card for card in hand if suit(card, trumps) == led]
    trumping = [card for card in hand if suit(card, trumps) == trumps]
    winning = [card for card in hand if winner([*trick, card], trumps) == card]
    if led != trumps and any(suit(card, trumps) == trumps for card in trick):
        after = options["after_ruff"]
        if suited and after != "free":
            return suited, "follow_suit"
        if winning and after in ("overtrump", "undertrump"):
            return winning, "must_overtrump"
        if trumping and after == "undertrump":
            return trumping, "must_trump"
        return hand, None
    if suited:
        higher = [card for card in suited if card in winning]
        return (
            (higher, "must_beat")
            if higher and options["must_beat"] == "yes"
            else (suited, "follow_suit")
        )
    return (trumping, "must_trump") if trumping else (hand, None)


def violation(player, card, later, trick, trumps, number, options):
    """`later` is the rest of the player's hand, in the order in which it was played."""
    if card in obligation([card, *later], trick, trumps, number == 1, options)[0]:
        return None
    for proof in later:
        allowed, rule = obligation([card, proof], trick, trumps, number == 1, options)
        if card not in allowed:
            if rule == "must_beat" and suit(card, trumps) != suit(proof, trumps):
                rule = "follow_suit"
            return {"player": player, "rule": rule, "trick": number, "card": card, "proof": proof}
    raise AssertionError("an illegal card that no single card proves")


def settle(tricks, needs, offenders, conceder, pot, options):
    """What each winner gets, and who falls."""
    made = [player for player in tricks if tricks[player] >= needs[player]]
    if conceder or offenders:
        fallen = [player for player in tricks if player in offenders or player == conceder]
        others = [player for player in tricks if player not in fallen]
        sharing = others if conceder else [player for player in others if player in made] or others
        return {player: pot // len(sharing) for player in sharing}, fallen
    safe = [player for player in tricks if tricks[player] and options["short"] == "safe"]
    fallen = [player for player in tricks if player not in made + safe]
    if options["payout"] == "equal":
        return {player: pot // len(made) for player in made}, fallen
    return {player: pot * tricks[player] // sum(tricks[p] for p in made) for player in made}, fallen
