"""Article addresses: what is shown, what is compared, and whose they are."""

import re

MAX_URL_LENGTH = 2000

_WEB_ADDRESS = re.compile(
    r"(https?://)(?:[^/?#]*@)?([^/?#\s]++)(/[^?#]*|)(?:\?([^#]*))?(?:#(.*))?", re.I
)
_TRACKING = re.compile(
    r"(?:utm_|at_|ns_|mc_|pk_|mtm_|hsa_|_hs|wt[._]|itm_|__twitter)[\w.]*+(?:=|$)"
    r"|(?:[fgd]b?clid|msclkid|yclid|igshid|mkt_tok|_ga|_gl|ito|ocid|[cn]mpid|ncid|icid|cmp|ftag"
    r"|smid|smtyp|srcref|xtor|mbid|taid|sr_share|guccounter|ref_src|rss|traffic_source"
    r"|[gw]braid|t[wt]clid|gad_source|gclsrc|srsltid|li_fat_id|mibextid|s_cid|wtmc|wtrid"
    r"|phpsessid|jsessionid)(?:=|$)"
    r"|(?:ref|referrer|src|source|from|via|mod|partner|emc|cid|feedtype|campaign|origin)"
    r"=[\w.-]{0,30}?"
    r"(?:rss|feed|atom)",
    re.I,
)
_SESSION = re.compile(r";jsessionid=[^/;]*", re.I)
_EDITION = re.compile(r"^(?:www\d?|m|mobile|amp|edition|feeds?|rss)\.(?=[^.]+\.)")
# A private feed's key may be any value in its query, or a random-looking part of its path.
_QUERY_VALUE = re.compile(r"(?<==)[^&;]+")
_RANDOM_PART = re.compile(r"(?=[\w=~+%-]*\d)[\w=~+%-]{16,}|(?=\w*[A-Z])\w{16,}")
_ORIGIN_AND_REST = re.compile(r"(.*?//[^/?#]*|)([^#]*).*", re.DOTALL)
_CREDENTIALS = re.compile(r"^((?:\w+:/*)?)[^/]*@")
_SECRET = re.compile(
    r"([?&;][\w.-]{0,30}?(?:key|token|secret|pass|password|pwd|auth|sig|signature|code)=)[^&;]*",
    re.I,
)


def clean_url(url: str) -> str:
    """The address without tracking parameters or credentials; "" unless it is http or https."""
    if url.startswith(("//", "www.")):
        url = "https://" + url.removeprefix("//")
    parts = _WEB_ADDRESS.fullmatch(url)
    if not parts:
        return ""
    scheme, host, path, query, fragment = parts.groups()
    url = (scheme + host).lower() + (_SESSION.sub("", path) if ";" in path else path)
    if query and (kept := [p for p in query.split("&") if p and not _TRACKING.match(p)]):
        url += "?" + "&".join(kept)
    if fragment and not _TRACKING.match(fragment):
        url += "#" + fragment
    url = url.replace(" ", "%20")
    return url if len(url) <= MAX_URL_LENGTH else ""


def outlet_of(url: str) -> str:
    """The host, without a port or a prefix such as "www"."""
    parts = _WEB_ADDRESS.match(url)
    return _EDITION.sub("", re.sub(r":\d*$", "", parts[2].lower())) if parts else ""


def url_key(url: str) -> str:
    """What is equal in two cleaned addresses of one page."""
    parts = _WEB_ADDRESS.fullmatch(url)
    if not parts:
        return url
    _, host, path, query, fragment = parts.groups("")
    host = _EDITION.sub("", host).removesuffix(":80").removesuffix(":443")
    return f"{host}{path.rstrip('/')}?{'&'.join(sorted(query.split('&')))}#{fragment}"


def without_secrets(url: str) -> str:
    """An address fit for its operator: no user or password, and no key or token in its query."""
    return _SECRET.sub(r"\1***", _CREDENTIALS.sub(r"\1", url))


def masked(url: str) -> str:
    """An address fit for logs and the page, which others read: nothing that might be a key."""
    return _ORIGIN_AND_REST.sub(_mask, without_secrets(url), 1)


def _mask(address: re.Match[str]) -> str:
    origin, rest = address.groups()
    return f"{origin}{_RANDOM_PART.sub('***', _QUERY_VALUE.sub('***', rest))}"
