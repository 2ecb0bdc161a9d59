"""Lets a test be written as a hand of cards."""

from referee import replay


def record_of(lines, rules="julepe", players="A B C"):
    """Lines are split at ';'. 'A 1O, B 2O' stands for plays. The stake is 3, from 50 chips."""
    record = [f"rules {rules}", f"players {players}", "stake 3", "chips 50"]
    for line in map(str.strip, lines.split(";")):
        record += [f"play {play}" for play in line.split(",")] if line[:1].isupper() else [line]
    return "\n".join(record)


def last(text):
    return list(replay(text))[-1].game


def game_of(*hand, **table):
    return last(record_of(*hand, **table))


def breaches(lines, rules="julepe", players="A B C"):
    return [" ".join(map(str, found)) for found in game_of(lines, rules, players).hand.violations]


# Oros are trumps and nobody holds one. A wins three tricks, B two and C none.
FIRST_FOUR = "A 1C, B 2C, C 4C; A 3C, B 5C, C 6C; A 12C, B 7C, C 10C; A 2E, B 1E, C 4E"
THREE_TWO_NONE = f"{FIRST_FOUR}; B 1B, C 2B, A 4B"
HAND = f"deal C 7O; in A B C; {THREE_TWO_NONE}"
