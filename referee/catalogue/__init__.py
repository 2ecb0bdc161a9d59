"""Each refusal by its code: in English, as it is raised, and in Spanish.

Phrases are the parts of refusals. A code is public, so it outlasts any rewording.
"""

from referee.catalogue import books, game, serving

REFUSALS = game.REFUSALS | serving.REFUSALS | books.REFUSALS
CODES = {english: code for code, (english, _) in REFUSALS.items()}
SPANISH = dict(REFUSALS.values()) | game.PHRASES | serving.PHRASES
