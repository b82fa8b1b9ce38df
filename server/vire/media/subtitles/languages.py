"""Languages as file names, stream tags and headers spell them."""

import re
import unicodedata

# The ISO 639-1 code, then ISO 639-2 codes, withdrawn codes and names.
_LANGUAGES = """
af afr afrikaans; am amh amharic; ar ara arabic العربية; as asm assamese; az aze azerbaijani;
ba bak bashkir; be bel belarusian; bg bul bulgarian български; bn ben bengali bangla;
bo bod tib tibetan; br bre breton; bs bos bosnian; ca cat catalan català;
cs ces cze czech čeština; cy cym wel welsh; da dan danish dansk; de deu ger german deutsch;
el ell gre greek ελληνικά; en eng english; eo epo esperanto; es spa spanish español castellano;
et est estonian; eu eus baq basque; fa fas per persian farsi فارسی; fi fin finnish suomi;
fo fao faroese; fr fra fre french français; ga gle irish; gd gla gaelic; gl glg galician;
gu guj gujarati; ha hau hausa; he heb iw hebrew עברית; hi hin hindi; hr hrv croatian hrvatski;
ht hat haitian; hu hun hungarian magyar; hy hye arm armenian; id ind indonesian; ig ibo igbo;
is isl ice icelandic; it ita italian italiano; ja jpn jp japanese 日本語; jv jav javanese;
ka kat geo georgian; kk kaz kazakh; km khm khmer; kn kan kannada; ko kor korean 한국어;
ku kur kurdish; ky kir kyrgyz; la lat latin; lb ltz luxembourgish; ln lin lingala; lo lao;
lt lit lithuanian; lv lav latvian; mg mlg malagasy; mi mri mao maori; mk mkd mac macedonian;
ml mal malayalam; mn mon mongolian; mr mar marathi; ms msa may malay; mt mlt maltese;
my mya bur burmese; ne nep nepali; nl nld dut dutch nederlands flemish; nn nno nynorsk;
no nor nb nob norwegian norsk bokmål; oc oci occitan; or ori odia; pa pan punjabi;
pl pol polish polski; ps pus pashto; pt por pob portuguese português; ro ron rum romanian română;
ru rus russian русский; rw kin kinyarwanda; sa san sanskrit; sd snd sindhi; si sin sinhala;
sk slk slo slovak; sl slv slovenian slovene; sn sna shona; so som somali; sq sqi alb albanian;
sr srp serbian srpski; su sun sundanese; sv swe swedish svenska; sw swa swahili; ta tam tamil;
te tel telugu; tg tgk tajik; th tha thai ไทย; tk tuk turkmen; tl tgl fil tagalog filipino;
tr tur turkish türkçe; tt tat tatar; ug uig uyghur; uk ukr ukrainian українська; ur urd urdu;
uz uzb uzbek; vi vie vietnamese; xh xho xhosa; yi yid yiddish; yo yor yoruba; zu zul zulu;
zh zho chi chs cht chinese mandarin cantonese 中文 简体 繁體 简体中文 繁體中文
"""


def words(text: str) -> list[str]:
    """The runs of letters and digits, without case or accents."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


_CODES = {word: row.split()[0] for row in _LANGUAGES.split(";") for word in words(row)}


def language_code(tag: str) -> str | None:
    """The ISO 639-1 code for `en-US`, `eng` or `English (SDH)`; None if it is not known."""
    return next((_CODES.get(word) for word in words(tag)), None)
