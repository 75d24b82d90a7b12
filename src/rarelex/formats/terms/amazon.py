"""Amazon Translate takes only its own language codes.

They are listed at https://docs.aws.amazon.com/translate/latest/dg/what-is-languages.html
"""

from rarelex.core import RarelexError, warn
from rarelex.formats.terms.languages import Languages, as_tag, primary

_CODES = """
af am ar az bg bn bs ca cs cy da de el en es es-MX et fa fa-AF fi fr fr-CA ga gu ha he hi hr ht hu hy id is it
ja ka kk kn ko lt lv mk ml mn mr ms mt nl no pa pl ps pt pt-PT ro ru si sk sl so sq sr sv sw ta te th tl tr uk
ur uz vi zh zh-TW
"""
_BY_TAG = {code.lower(): code for code in _CODES.split()}
_BY_TAG |= {"nb": "no", "fil": "tl", "prs": "fa-AF", "zh-hant": "zh-TW", "zh-hk": "zh-TW", "zh-mo": "zh-TW"}


def amazon_codes(languages: Languages) -> list[str]:
    """de for de-AT, zh-TW for zh-Hant. An unknown code only warns, as Amazon adds languages."""
    codes = []
    for language in languages:
        code = _BY_TAG.get("-".join(as_tag(language).split("-")[:2])) or _BY_TAG.get(primary(language))
        if code is None:
            warn(f"Amazon Translate lists no language {language}, and will probably refuse this glossary.")
        if (code := code or language) in codes:
            raise RarelexError(f"Amazon Translate has one code, {code}, for two of {', '.join(languages)}.")
        codes.append(code)
    return codes
