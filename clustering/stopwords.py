"""Function words, which a stream that has only just started cannot yet tell from rare ones."""

import numpy as np

from clustering.characters import CODE_MASK, fold

ENGLISH, FOREIGN = 1, 2
HASH_SEED, HASH_PRIME, HASH_MASK = 0x811C9DC5, 0x01000193, 0xFFFFFFFF  # 32-bit FNV-1a

_ENGLISH = """
about after again against all also am amid an and any are aren as at be because been before being
between both but by can could did didn do does doesn don down during each even ever for from get
gets got had has have having he her here hers him his how if in into is isn it its just ll many may
me might more most much must my no nor not now of off on once one only or other our out over own re
said say says she should since so some still such than that the their them then there these they
this those though through to too under until up ve very via was wasn we were what when where whether
which while who whom whose why will with without would yet you your
"""
_FOREIGN = """
aber als am auch auf aus bei beim das dass dem den der des die ein eine einem einen einer eines er
es für haben hat im ist mit nach nicht noch sich sie sind über um und vom von vor werden wie wird
wurde zu zum zur
après au aux avec ce ces cette dans de du elle en est et été il la le les leur mais ne ont ou par
pas plus pour qu que qui sa se ses son sont sur un une
al como con del desde el entre este esta fue ha han las lo los más para por su sus tras una
ao com da do dos em foi na nas no nos não os pela pelo um uma
alla anche che dal dalla degli dei della delle di dopo gli nel nella non per più sono sul sulla
aan bij dat door een heeft het met naar niet om op te uit van voor wordt zijn
att av det efter ett har med och og på som till til är
jak jest nie od oraz po przez się za że
без был была для до за из как на не об от по после при что это та що від
"""


def _table() -> tuple[np.ndarray, np.ndarray]:
    """An open-addressing table: the words' hashes, and the languages in which each is ignored."""
    hashes, languages = np.zeros(2048, np.uint32), np.zeros(2048, np.uint8)
    for words, language in ((_ENGLISH, ENGLISH), (_FOREIGN, FOREIGN)):
        folded = "".join(map(chr, (fold(words) & CODE_MASK).tolist()))
        for word in folded.split():
            value = HASH_SEED
            for character in word:
                value = (value ^ ord(character)) * HASH_PRIME & HASH_MASK
            slot = value % len(hashes)
            while hashes[slot] not in (0, value):
                slot = (slot + 1) % len(hashes)
            hashes[slot] = value
            languages[slot] |= language
    return hashes, languages


STOP_HASHES, STOP_LANGUAGES = _table()
