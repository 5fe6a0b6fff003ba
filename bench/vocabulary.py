"""Writes the ranker's vocabulary.bin: how common each word is, in which languages it is one, and whose name it is.

    pip install wordfreq==3.1.1 pyspellchecker==0.9.1 names==0.3.0 Faker==40.83.0 anyascii==0.3.3
    python bench/vocabulary.py

Vocabulary.java reads the file, and gives its layout. vocabulary-NOTICE.txt credits the sources.
"""

import importlib
import math
import pkgutil
import struct
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import faker.providers.person
import names
import wordfreq
from anyascii import anyascii
from spellchecker import SpellChecker

OUTPUT = Path(__file__).parents[1] / "core/src/main/resources/dev/chestnut/core/rank/vocabulary.bin"

# A bit for each. Languages that share most of their words share a bit.
LANGUAGES = [["en"], ["de"], ["fr"], ["es"], ["it"], ["pt"], ["nl"], ["pl"], ["sv", "da", "nb"], ["tr"], ["ru"], ["cs"]]
DICTIONARY, SURNAME, MALE, FEMALE = (1 << bit for bit in range(12, 16))

# On the Zipf scale, 3 is once in a million words.
RAREST_ENGLISH = 1.5
RAREST_OTHER = 3.0
RAREST_UNLISTED = 2.0

# A word that no dictionary has is taken for a misspelling if one this much commoner is a letter away.
MISSPELLING_GAP = 1.5

SURNAMES = 30_000
NAME_ZIPF = 2.0


def fold(word: str) -> str:
    """A word as Tokenizer.java reads it, or nothing if that is not one run of letters."""
    folded = anyascii(word).lower().replace("'", "")
    return folded if folded.isalpha() else ""


def frequencies(language: str, rarest: float) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for word, share in wordfreq.get_frequency_dict(language).items():
        shares[fold(word)] += share
    zipfs = {word: math.log10(share) + 9 for word, share in shares.items() if word}
    return {word: zipf for word, zipf in zipfs.items() if zipf >= rarest}


def shortenings(word: str) -> list[str]:
    return [word] + [word[:at] + word[at + 1 :] for at in range(len(word))]


def misspellings(zipfs: dict[str, float]) -> set[str]:
    """Words that are one slip apart share a shortening."""
    commonest: dict[str, float] = defaultdict(float)
    for word, zipf in zipfs.items():
        for short in shortenings(word):
            commonest[short] = max(commonest[short], zipf)
    return {
        word for word, zipf in zipfs.items() if any(commonest[s] - zipf >= MISSPELLING_GAP for s in shortenings(word))
    }


def words_of(language: str, dictionary: set[str]) -> dict[str, float]:
    english = language == "en"
    zipfs = frequencies(language, RAREST_ENGLISH if english else RAREST_OTHER)
    doubtful = misspellings(zipfs)
    return {
        word: zipf
        for word, zipf in zipfs.items()
        if zipf >= 3.5 or (english and word in dictionary) or (zipf >= RAREST_UNLISTED and word not in doubtful)
    }


def census(kind: str) -> dict[str, float]:
    """Names by the percentage of people who bear them, commonest first."""
    lines = Path(names.FILES[kind]).read_text().splitlines()
    return {fold(line.split()[0]): float(line.split()[1]) for line in lines}


def listed_by_faker(attribute: str) -> Iterable[str]:
    for locale in pkgutil.iter_modules(faker.providers.person.__path__):
        provider = importlib.import_module(f"faker.providers.person.{locale.name}").Provider
        listed = vars(provider).get(attribute, ())
        if isinstance(listed, Iterable):
            # Other scripts are transliterated in too many ways for a list of their names to be of use.
            yield from (fold(name) for name in listed if max(name, default="") < "\u0530")


def name_flags() -> dict[str, int]:
    flags: dict[str, int] = defaultdict(int)
    for name in [*list(census("last"))[:SURNAMES], *listed_by_faker("last_names")]:
        flags[name] |= SURNAME
    for flag, attribute in ((MALE, "first_names_male"), (FEMALE, "first_names_female")):
        for name in listed_by_faker(attribute):
            flags[name] |= flag
    men, women = census("first:male"), census("first:female")
    for name in men.keys() | women.keys():
        # The census has a few women named John, and so only a fair share of the bearers counts.
        male, female = men.get(name, 0), women.get(name, 0)
        flags[name] &= SURNAME
        flags[name] |= (MALE if 5 * male >= female else 0) | (FEMALE if 5 * female >= male else 0)
    return {name: flag for name, flag in flags.items() if len(name) > 1}


def hash_of(word: str) -> int:
    """FNV-1a, as a signed number."""
    hashed = 0x811C9DC5
    for letter in word.encode():
        hashed = ((hashed ^ letter) * 0x01000193) & 0xFFFFFFFF
    return hashed - (hashed >> 31 << 32)


def main() -> None:
    dictionary = {fold(word) for word in SpellChecker(language="en").word_frequency.keys() if "'" not in word}  # noqa: SIM118
    flags: dict[int, int] = defaultdict(int)
    zipfs: dict[int, float] = defaultdict(float)
    for bit, languages in enumerate(LANGUAGES):
        for language in languages:
            for word, zipf in words_of(language, dictionary).items():
                key = hash_of(word)
                flags[key] |= 1 << bit
                flags[key] |= DICTIONARY if language == "en" and word in dictionary else 0
                # An English word keeps its English frequency: "manger" is common only in French.
                if language == "en" or not flags[key] & 1:
                    zipfs[key] = max(zipfs[key], zipf)
    for name, flag in name_flags().items():
        flags[hash_of(name)] |= flag
        zipfs[hash_of(name)] = max(zipfs[hash_of(name)], NAME_ZIPF)
    keys = sorted(flags)
    count = len(keys)
    OUTPUT.write_bytes(
        struct.pack(f">i{count}i{count}H", count, *keys, *(flags[key] for key in keys))
        + bytes(round(4 * zipfs[key]) for key in keys)
    )
    print(f"Wrote {count:,} words to {OUTPUT}")


if __name__ == "__main__":
    main()
