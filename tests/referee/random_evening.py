"""Plays random evenings with open hands, writing the record and the oracle's verdict."""

from tests.referee import oracle

DEFAULTS = {
    "cards": "5", "need": "2", "draw": "yes", "must_beat": "no", "after_ruff": "free",
    "ace_lead": "required", "payout": "equal", "ante": "all", "short": "falls",
    "fall_cap": "none", "widow_price": "stake", "blind": "unseen",
}  # fmt: skip
CLUB = {"must_beat": "yes", "after_ruff": "overtrump", "ace_lead": "off", "ante": "dealer"}
TOMATE = CLUB | {"cards": "3", "need": "1", "draw": "no", "payout": "per_trick"}
PRESETS = {"julepe": {}, "club": CLUB, "tomate": TOMATE}
VALUES = {
    "cards": "3 5", "need": "1 2 3", "draw": "yes no", "must_beat": "yes no",
    "after_ruff": "free follow overtrump undertrump", "ace_lead": "required advised off",
    "payout": "equal per_trick", "ante": "all dealer", "short": "falls safe",
    "fall_cap": "none 7 40", "widow_price": "stake 0 5", "blind": "unseen seen",
}  # fmt: skip


class RandomEvening:
    def __init__(self, rng, hands, cheating):
        self.rng, self.cheating = rng, cheating
        preset = rng.choice(list(PRESETS))
        changes = {
            name: rng.choice(values.split())
            for name, values in VALUES.items()
            if rng.random() < 0.3
        }
        self.options = DEFAULTS | PRESETS[preset] | changes
        self.most = 39 // int(self.options["cards"])
        self.seats = [f"P{n}" for n in range(rng.randint(2, self.most))]
        self.stake, self.chips = rng.randint(1, 5), dict.fromkeys(self.seats, 50)
        self.lines = [
            f"rules {preset} " + " ".join(f"{name}={value}" for name, value in changes.items()),
            "players " + " ".join(self.seats),
            f"stake {self.stake}",
            "chips 50",
        ]
        self.pot, self.stakes_due, self.hands, self.away = 0, True, [], []
        dealer = rng.choice(self.seats)
        for _ in range(hands):
            again = not self.play_hand(dealer)
            self.come_and_go(dealer)
            dealer = dealer if again else self.round_from(dealer)[0]

    @property
    def record(self):
        return "\n".join(self.lines)

    @property
    def verdict(self):
        return {"chips": self.chips, "pot": self.pot, "hands": self.hands}

    def round_from(self, dealer):
        place = self.seats.index(dealer) + 1
        return [p for p in self.seats[place:] + self.seats[:place] if p not in self.away]

    def pay(self, player, chips):
        self.chips[player] -= chips
        self.pot += chips

    def come_and_go(self, dealer):
        luck, player = self.rng.random(), self.rng.choice([p for p in self.seats if p != dealer])
        spare = len(self.seats) - len(self.away) > 2
        if luck < 0.03:
            self.lines.append(f"buyin {player} 20")
            self.chips[player] += 20
        elif luck < 0.06 and len(self.seats) < self.most:
            newcomer = f"N{len(self.lines)}"
            self.lines.append(f"join {newcomer} 30 after {player}")
            self.seats.insert(self.seats.index(player) + 1, newcomer)
            self.chips[newcomer] = 30
        elif luck < 0.2 and player in self.away:
            self.lines.append(f"sitin {player}")
            self.away.remove(player)
        elif luck < 0.09 and spare:
            self.lines.append(f"leave {player}")
            self.seats.remove(player)
            del self.chips[player]
        elif luck < 0.12 and spare:
            self.lines.append(f"sitout {player}")
            self.away.append(player)

    def play_hand(self, dealer):
        """False for a redeal."""
        rng, options, order = self.rng, self.options, self.round_from(dealer)
        pack = rng.sample(oracle.PACK, 40)
        turn_up, blind = pack.pop(), rng.random() < 0.1
        size = 3 if blind else int(options["cards"])
        held = {player: [pack.pop() for _ in range(size)] for player in order}
        needs = dict.fromkeys(order, 1 if blind else int(options["need"]))
        self.lines.append(f"{'blind' if blind else 'deal'} {dealer} {turn_up}")
        for player in [dealer] if options["ante"] == "dealer" else order * self.stakes_due:
            self.pay(player, self.stake)
        self.stakes_due = False
        players = order if blind else self.decide(order, turn_up, held, needs)
        tricks, violations, conceder = dict.fromkeys(players, 0), [], None
        if len(players) > 1:
            duties = not blind or options["blind"] == "seen"
            violations, conceder = self.play_out(tricks, held, turn_up[-1], duties)
        else:
            needs[dealer] = 0
        offenders = sorted({found["player"] for found in violations})
        if offenders and rng.random() < 0.2:
            self.lines.append(f"waive {offenders.pop()}")
        won, fallen = (
            ({dealer: self.pot}, [])
            if players == [dealer]
            else oracle.settle(tricks, needs, offenders, conceder, self.pot, options)
        )
        fall = (
            self.pot if options["fall_cap"] == "none" else min(self.pot, int(options["fall_cap"]))
        )
        for player in players:
            self.pay(player, fall * (player in fallen) - won.get(player, 0))
        self.stakes_due = bool(won) and not fallen
        self.hands.append({"tricks": tricks, "fallen": fallen, "violations": violations})
        return bool(players)

    def decide(self, order, turn_up, held, needs):
        rng, dealer = self.rng, order[-1]
        chose = [player for player in order if rng.random() < 0.55]
        if turn_up[:-1] in ("1", "3", "10", "11", "12") and rng.random() < 0.4:
            held[dealer][0] = turn_up
            if len(turn_up) == 3:
                self.lines.append("force")
                needs[dealer] = max(2, needs[dealer])
                return order
            self.lines.append("postre")
            needs[dealer], chose = 3, [player for player in order if player in (*chose, dealer)]
        self.lines.append("in " + " ".join(rng.sample(chose, len(chose))))
        if len(chose) != 1:
            return chose
        taker = dealer
        if rng.random() < 0.5:
            taker, count = rng.choice([p for p in order if p not in chose]), rng.randint(1, 2)
            self.lines.append(f"widow {taker} {count}")
            price = self.options["widow_price"]
            self.pay(taker, count * (self.stake if price == "stake" else int(price)))
        return [player for player in order if player in (*chose, taker)]

    def play_out(self, tricks, held, trumps, duties):
        rng, players = self.rng, list(tricks)
        leader, plays, conceder = players[0], [], None
        stops = rng.randrange(len(held[leader])) if rng.random() < 0.03 else None
        if stops is None and rng.random() < 0.1:
            self.lines.append(f"hand {players[-1]} {' '.join(held[players[-1]])}")
        for number in range(1, len(held[leader]) + 1):
            if number - 1 == stops:
                conceder = rng.choice(players)
                self.lines.append(f"concede {conceder}")
                break
            trick, order = [], players[players.index(leader) :] + players[: players.index(leader)]
            for player in order:
                free = not duties or (stops is None and rng.random() < self.cheating)
                allowed = oracle.obligation(held[player], trick, trumps, number == 1, self.options)[
                    0
                ]
                card = rng.choice(held[player] if free else allowed)
                held[player].remove(card)
                plays.append((player, card, trick, number))
                trick = [*trick, card]
                self.lines.append(f"play {player} {card}")
            leader = order[trick.index(oracle.winner(trick, trumps))]
            tricks[leader] += 1
        found = []
        for place, (player, card, trick, number) in enumerate(plays if duties else []):
            later = [play[1] for play in plays[place + 1 :] if play[0] == player]
            found.append(oracle.violation(player, card, later, trick, trumps, number, self.options))
        return [violation for violation in found if violation], conceder
