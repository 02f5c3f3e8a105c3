"""Which records are the same article."""

from hashlib import blake2b

from newstext.article import Article
from newstext.urls import url_key


def digest(*parts: str) -> bytes:
    return blake2b("\0".join(parts).encode(errors="replace"), digest_size=16).digest()


def identity(article: Article) -> bytes:
    """Sixteen bytes that an article keeps when it is sent again.

    Without an id, an address alone is not trusted: notices and live pages share one. Nor is a
    title: a daily briefing keeps its own, and often its address too.
    """
    if article.external_id is not None:
        return digest("id", article.source, article.external_id)
    day = article.published.date().isoformat() if article.published else ""
    if article.url:
        return digest("url", url_key(article.url), article.title.casefold() or article.text, day)
    return digest("words", article.source, article.title.casefold(), article.text, day)
